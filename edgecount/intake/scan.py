"""Lists the files under the camera's folder. It only ever reads."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from edgecount.intake import video
from edgecount.intake.names import as_text, natural_order
from edgecount.intake.time_files import is_time_file
from edgecount.records import FrameFile, Stamp

SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".bmp", *video.SUFFIXES)
# Hidden and temporary files, and the thumbnails and bins that file servers keep beside a share.
_IGNORED_PREFIXES = (".", "~", "@eaDir", "@Recycle", "#recycle", "#snapshot", "$RECYCLE.BIN")
_LISTINGS_TO_SETTLE = 3

LoggedPath = tuple[str, str]  # a folder and a name, as in the log


class Listing(NamedTuple):
    pictures: list[FrameFile]  # and videos
    time_files: list[FrameFile]
    subfolders: list[Path]


class Root:
    """The watched folder."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = as_text(str(path))
        self._undecodable: dict[str, Path] = {}  # folders that their logged names do not lead to

    def scan(self, start: Path, on_error: Callable[[Path, OSError], None]) -> Iterator[Listing]:
        """Each folder from `start` down, in numeric order."""
        if any(part.startswith(_IGNORED_PREFIXES) for part in start.relative_to(self.path).parts):
            return
        waiting = [start]
        while waiting:
            folder = waiting.pop()
            try:
                listing = self._list(folder)
            except OSError as error:
                on_error(folder, error)
                continue
            waiting += reversed(listing.subfolders)
            yield listing

    def time_files_outside(self, elsewhere: Path | None) -> list[FrameFile]:
        """Those beside the folder, and those under `elsewhere` as if they were under this one."""
        found = []
        with suppress(OSError):
            found += _list(self.path.parent, "..", suffixes=()).time_files
        if elsewhere:
            for listing in Root(elsewhere).scan(elsewhere, lambda *_: None):
                found += listing.time_files
        return found

    def settled(self, files: list[FrameFile]) -> list[FrameFile]:
        """A listing of these files' folder that a second one confirms, or none while it changes."""
        folder = Path(files[0].path).parent
        with suppress(OSError):
            for _ in range(_LISTINGS_TO_SETTLE):
                before, files = files, self._list(folder).pictures
                if files == before:
                    return files
        return []

    def holds(self, paths: Iterable[LoggedPath]) -> set[LoggedPath]:
        """Which of these are there now."""
        wanted = set(paths)
        names = {folder: self._names_in(folder) for folder in {folder for folder, _ in wanted}}
        return {path for path in wanted if video.split_page(path[1])[0] in names[path[0]]}

    def holds_any(self, paths: Sequence[LoggedPath]) -> bool:
        return os.path.lexists(self.path.joinpath(*paths[0])) or bool(self.holds(paths))

    def _names_in(self, folder: str) -> set[str]:
        with suppress(OSError):
            real = self._undecodable.get(folder, self.path / folder)
            return set(map(as_text, os.listdir(real)))  # noqa: PTH208
        return set()

    def _list(self, folder: Path) -> Listing:
        relative = folder.relative_to(self.path).as_posix()
        if (text := as_text(relative)) != relative:
            self._undecodable[text] = folder
        return _list(folder, text, SUFFIXES)


def _list(folder: Path, relative: str, suffixes: tuple[str, ...]) -> Listing:
    listing = Listing([], [], [])
    with os.scandir(folder) as entries:
        for entry in sorted(entries, key=lambda entry: natural_order(entry.name)):
            name = entry.name.lower()
            if entry.name.startswith(_IGNORED_PREFIXES) or ".tmp." in name:
                continue
            try:
                if entry.is_dir():
                    if not (entry.is_symlink() and _leads_back(folder / entry.name)):
                        listing.subfolders.append(folder / entry.name)
                elif (
                    (picture := name.endswith(suffixes)) or is_time_file(name)
                ) and entry.is_file():
                    stat = entry.stat()
                    stamp = Stamp(stat.st_size, stat.st_mtime_ns)
                    file = FrameFile(entry.path, relative, as_text(entry.name), stamp)
                    (listing.pictures if picture else listing.time_files).append(file)
            except OSError:
                continue  # Gone since the listing, or a broken link. The next scan looks again.
    return listing


def _leads_back(link: Path) -> bool:
    target = link.resolve()
    return any(parent.resolve().is_relative_to(target) for parent in link.parents)
