"""Writes a file so that nobody ever opens half of one."""

import os
import secrets
import shutil
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from edgecount.errors import OutputError

_ANSWER_SECONDS = 2


@contextmanager
def replacing(path: Path, mode: int | None = None) -> Iterator[IO[bytes]]:
    draft = path.with_name(f".edgecount-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            if mode:
                draft.chmod(mode)
            with suppress(OSError):  # It may be new, or on a share that has no modes.
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def check_destination(out: Path, option: str, db: Path, watched: Iterable[str]) -> None:
    endings = "", "-wal", "-shm", ".lock", ".turn", ".health"
    if str(out.resolve()) in (f"{db.resolve()}{end}" for end in endings):
        raise OutputError(f"{out} is part of the log. Give {option} another place.")
    if any(out.resolve().is_relative_to(_resolved(folder)) for folder in watched):
        raise OutputError(f"{out} is in the camera's folder. Give {option} a place outside it.")


def _resolved(folder: str) -> Path:
    """Or as it is written, if it is on a share that does not answer."""
    found = [Path(folder)]
    asking = threading.Thread(target=lambda: found.append(Path(os.path.realpath(folder))))
    asking.daemon = True
    asking.start()
    asking.join(_ANSWER_SECONDS)
    return found[-1]
