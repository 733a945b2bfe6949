"""Writes a file so that nobody ever opens half of one."""

import os
import secrets
import shutil
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from edgecount.errors import OutputError

_ANSWER_SECONDS = 2
_STALE_SECONDS = 12 * 3600


@contextmanager
def replacing(path: Path, mode: int | None = None, *, private: bool = False) -> Iterator[IO[bytes]]:
    """Gives a draft, which takes the place of `path` once it is whole and on the disk.

    It has the mode of the file that it replaces, or else `mode`, or else the usual one. A `private`
    draft is its owner's alone from the start, whatever it replaces.
    """
    draft = path.with_name(f".edgecount-{secrets.token_hex(6)}.tmp")
    create = partial(os.open, mode=0o600 if private else 0o666)
    try:
        with open(draft, "xb", opener=create) as file:
            if mode:
                draft.chmod(mode)
            if not private:
                with suppress(OSError):  # It may be new, or on a share that has no modes.
                    shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remove_stale_drafts(folder: Path) -> None:
    """Those of writers that were killed. It lists the folder, so it is not done for every file."""
    for draft in folder.glob(".*edgecount-*.tmp"):
        with suppress(OSError):  # It may have just taken its place, or be another user's.
            if time.time() - draft.stat().st_mtime > _STALE_SECONDS:
                draft.unlink()


def sync_folder(folder: Path) -> None:
    """Without this, a power cut may bring back the file that was replaced."""
    with suppress(OSError):  # Some shares cannot sync a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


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
