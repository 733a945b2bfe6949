"""Engine files in the user's cache. Each holds a SHA-256, then the plan that it is the sum of."""

import hashlib
import os
import platform
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from edgecount.errors import BackendError

_CHECKSUM_BYTES = hashlib.sha256().digest_size


def engine_path(model_digest: str, tensorrt_version: str, gpu: str, batch_size: int) -> Path:
    """The name holds everything that an engine must be built again for."""
    name = (
        f"{model_digest[:16]}-trt{tensorrt_version}-{platform.system()}-{platform.machine()}"
        f"-{gpu}-batch{batch_size}.engine"
    )
    return Path(platformdirs.user_cache_dir("edgecount")) / re.sub(r"[^\w.-]+", "_", name)


def read_plan(path: Path) -> bytes:
    """TensorRT trusts a plan's contents, so it must never be shown a damaged one."""
    with _file_failures("read", path):
        content = path.read_bytes()
    checksum, plan = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    if hashlib.sha256(plan).digest() != checksum:
        raise BackendError(f"{path} is damaged. Build it again with build-engine.")
    return plan


def require_writable(path: Path) -> None:
    """Fails now, not after a long build."""
    with _file_failures("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()


def write_plan(path: Path, plan: bytes) -> None:
    """Readers see the old file or the new one, even if power fails or two processes build."""
    with _file_failures("write", path), tempfile.TemporaryDirectory(dir=path.parent) as folder:
        partial = Path(folder) / "partial"
        with partial.open("wb") as file:
            file.write(hashlib.sha256(plan).digest() + plan)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)


@contextmanager
def _file_failures(action: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BackendError(
            f"Cannot {action} {path}: {error.strerror}. "
            "Set XDG_CACHE_HOME to a folder that this user can write and that has room."
        ) from error
