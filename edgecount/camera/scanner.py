"""Finds what has changed under the camera's folder, without listing every file each time.

A new file changes its folder's own stamp. One that is rewritten in place does not, so the likely
ones are checked each time, and a slow sweep lists all the rest.
"""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from edgecount.camera.formats import is_container
from edgecount.camera.listing import Entry, Listing, OnError, Root
from edgecount.domain.pictures import File

SWEPT_FILES = 5000  # in each look
_FOLDER_AS_FILES = 10  # what it costs to open one
# A second change within a coarse clock's tick leaves the stamp as it was.
_TICK_SECONDS, _SKEW_SECONDS = 3, 60

_FolderStamp = tuple[int, int, int, int]


@dataclass(slots=True)
class Folder:
    """What is kept of a listing."""

    path: Path
    name: str  # relative to the root
    digest: str
    files: int
    newest_ns: int
    time_files: list[File]
    subfolders: list[Path]
    stamp: _FolderStamp
    stamped_at: float  # when that was first seen
    settled: bool  # a further change would alter the stamp
    sentinels: list[Entry]  # by their whole paths


class Scanner:
    def __init__(self, root: Root) -> None:
        self._root = root
        self._known: dict[Path, Folder] = {}  # the longest unlisted first
        self._fresh: Listing | None = None
        self._sweep_credit = 0
        self._stamps_are_kept = True
        self._has_looked = False
        self._last_picture_at: float | None = None
        self._began = time.monotonic()

    @property
    def quiet_seconds(self) -> float:
        """Since the last picture came."""
        return time.monotonic() - (self._last_picture_at or self._began)

    def look(self, on_error: OnError, whole: bool) -> Iterator[Folder]:
        """Every folder, in numeric order. If `whole`, each is listed afresh."""
        due = set(self._known) if whole or not self._stamps_are_kept else self._sweep()
        reached = set()
        for folder in self._walk(self._root.path, due, on_error):
            reached.add(folder.path)
            yield folder
        if any(folder.files for folder in map(self._known.__getitem__, reached)):
            self._known = {path: each for path, each in self._known.items() if path in reached}
        self._has_looked = True

    def look_at(self, path: Path) -> Iterator[Folder]:
        """The folder that an event named, and those beneath it. Errors wait for the next look."""
        return iter(()) if self._root.ignores(path) else self._walk(path, {path}, lambda *_: None)

    def listing(self, path: Path) -> Listing:
        """The one that the look has just made, or else a new one."""
        fresh, self._fresh = self._fresh, None
        return fresh if fresh and fresh.path == path else self._list(path)

    def _list(self, path: Path) -> Listing:
        stamp, now, before = _stamp_of(path), time.monotonic(), self._known.get(path)
        listing = self._root.listing(path)
        since = before.stamped_at if before and before.stamp == stamp else now
        settled = now - since > _TICK_SECONDS or time.time() - stamp[-1] / 1e9 > _SKEW_SECONDS
        folder = Folder(
            path=path,
            name=listing.folder,
            digest=listing.digest,
            files=len(listing.entries),
            newest_ns=max((modified for _, _, modified in listing.entries), default=0),
            time_files=listing.time_files,
            subfolders=listing.subfolders,
            stamp=stamp,
            stamped_at=since,
            settled=settled,
            sentinels=_sentinels(listing),
        )
        grown = before and (before.files, before.subfolders) != (folder.files, folder.subfolders)
        if grown and before and before.settled and before.stamp == _stamp_of(path):
            self._stamps_are_kept = False  # as on some file servers
        self._note_arrivals(before, folder)
        self._known.pop(path, None)
        self._known[path] = folder
        return listing

    def _walk(self, start: Path, due: set[Path], on_error: OnError) -> Iterator[Folder]:
        waiting, self._fresh = [start], None
        while waiting:
            folder = self._known.get(path := waiting.pop())
            if not folder or path in due or not _is_unchanged(folder):
                try:
                    self._fresh = self._list(path)
                except OSError as error:
                    on_error(path, error)
                    continue
                folder = self._known[path]
            waiting += reversed(folder.subfolders)
            yield folder

    def _sweep(self) -> set[Path]:
        due = set()
        self._sweep_credit = min(self._sweep_credit, 0) + SWEPT_FILES
        for path, folder in self._known.items():
            if self._sweep_credit <= 0:
                break
            self._sweep_credit -= folder.files + _FOLDER_AS_FILES
            due.add(path)
        return due

    def _note_arrivals(self, before: Folder | None, folder: Folder) -> None:
        """By our own clock, once there is an earlier look to compare with."""
        if not folder.files:
            return
        came = time.monotonic()
        if not self._has_looked:
            came -= max(time.time() - folder.newest_ns / 1e9, 0)
        elif before and folder.files <= before.files and folder.newest_ns <= before.newest_ns:
            return
        self._last_picture_at = max(came, self._last_picture_at or came)


def _sentinels(listing: Listing) -> list[Entry]:
    """The newest file may be half written, a reused well overwrites the oldest next, and
    containers and time files grow."""
    by_age = sorted(listing.entries, key=lambda entry: entry[2])
    chosen = {*by_age[:1], *by_age[-1:], *(each for each in by_age if is_container(each[0]))}
    return [
        *((f"{listing.path}/{name}", size, modified) for name, size, modified in chosen),
        *((file.path, *file.stamp) for file in listing.time_files),
    ]


def _is_unchanged(folder: Folder) -> bool:
    with suppress(OSError):
        if folder.settled and _stamp_of(folder.path) == folder.stamp:
            for path, size, modified in folder.sentinels:
                status = os.stat(path)  # noqa: PTH116
                if (status.st_size, status.st_mtime_ns) != (size, modified):
                    return False
            return True
    return False


def _stamp_of(path: Path) -> _FolderStamp:
    status = path.stat()
    return status.st_dev, status.st_ino, status.st_mtime_ns, status.st_ctime_ns
