"""Engines and timing caches in the user's cache. Each file is a SHA-256, then what it sums."""

import hashlib
import logging
import os
import platform
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from edgecount.errors import BackendError
from edgecount.files import replacing

_log = logging.getLogger(__name__)

_CHECKSUM_BYTES = hashlib.sha256().digest_size


def engine_path(model_digest: str, tensorrt: str, gpu: str, batch_size: int) -> Path:
    """The name holds everything that an engine must be built again for."""
    return _in_cache(f"{model_digest[:16]}-{_target(tensorrt, gpu)}-batch{batch_size}.engine")


def timings_path(tensorrt: str, gpu: str, cuda_version: int) -> Path:
    """Timings are of layers, so a retrained model shares them. Another driver may not."""
    return _in_cache(f"{_target(tensorrt, gpu)}-cuda{cuda_version}.timings")


def read_checked(path: Path) -> bytes:
    """TensorRT trusts what it deserialises, so it must never be shown a damaged file."""
    with _file_failures("read", path):
        content = path.read_bytes()
    checksum, payload = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    if hashlib.sha256(payload).digest() != checksum:
        raise BackendError(f"{path} is damaged.")
    return payload


def exists(path: Path) -> bool:
    """Unlike Path.exists, this does not raise when the folder cannot be searched."""
    return os.path.exists(path)  # noqa: PTH110


def require_writable(path: Path) -> None:
    """Fails now, not after a long build."""
    with _file_failures("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()


def write_checked(path: Path, payload: bytes) -> None:
    """Readers see the old file or the new one, even if power fails or two processes build."""
    with _file_failures("write", path), replacing(path) as file:
        file.write(hashlib.sha256(payload).digest() + payload)


def load_timings(path: Path) -> bytes:
    """Empty if there are none to be trusted. They only save time, so no failure is fatal."""
    try:
        return read_checked(path) if exists(path) else b""
    except BackendError as error:
        _log.warning("Ignoring the saved timing cache: %s", error)
        return b""


def save_timings(path: Path, timings: bytes) -> None:
    try:
        write_checked(path, timings)
    except BackendError as error:
        _log.warning("The next engine will be slower to build: %s", error)


def _target(tensorrt: str, gpu: str) -> str:
    return f"trt{tensorrt}-{platform.system()}-{platform.machine()}-{gpu}"


def _in_cache(name: str) -> Path:
    return Path(platformdirs.user_cache_dir("edgecount")) / re.sub(r"[^\w.-]+", "_", name)


@contextmanager
def _file_failures(action: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BackendError(
            f"Cannot {action} {path}: {error.strerror}. "
            "Set XDG_CACHE_HOME to a folder that this user can write and that has room."
        ) from error
