"""Lists the files under the camera's folder. It only ever reads."""

import errno
import hashlib
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from edgecount.camera.formats import SUFFIXES, split_name
from edgecount.camera.names.parse import as_text, natural_order
from edgecount.camera.times.time_files import is_time_file
from edgecount.domain.pictures import File, Stamp

# Hidden and temporary files, and the thumbnails and bins that file servers keep beside a share.
_IGNORED_PREFIXES = (
    *(".", "~", "@eaDir", "@Recycle", "#recycle", "#snapshot", "$RECYCLE.BIN"),
    *("lost+found", "System Volume Information"),
)
_LISTINGS_TO_SETTLE = 3

LoggedPath = tuple[str, str]  # a folder and a name, as in the log
Entry = tuple[str, int, int]  # a file's name and stamp
OnError = Callable[[Path, OSError], None]  # is told of a folder that cannot be listed


@dataclass
class Listing:
    path: Path
    folder: str  # relative to the root
    entries: list[Entry] = field(default_factory=list)  # pictures and containers, in no order
    time_files: list[File] = field(default_factory=list)
    subfolders: list[Path] = field(default_factory=list)

    @property
    def pictures(self) -> list[File]:
        """In numeric order, which costs more than the listing itself."""
        return in_numeric_order(self.as_files(self.entries))

    @property
    def digest(self) -> str:
        text = "/".join([f"{name}/{size}/{time}" for name, size, time in sorted(self.entries)])
        return hashlib.sha256(os.fsencode(text)).hexdigest()[:24]

    def as_files(self, entries: Iterable[Entry]) -> list[File]:
        path = str(self.path)
        return [
            File(f"{path}/{name}", self.folder, as_text(name), Stamp(size, time))
            for name, size, time in sorted(entries)
        ]


class Root:
    """The watched folder."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = as_text(str(path))

    def ignores(self, path: Path) -> bool:
        return any(map(_is_ignored, path.relative_to(self.path).parts))

    def path_of(self, *logged: str) -> Path:
        """Logged names spell out any bytes that are not UTF-8."""
        path = self.path.joinpath(*logged)
        if "\\x" not in str(path) or os.path.lexists(path):
            return path
        spelt = re.compile(r"\\x([89a-f][0-9a-f])")
        return Path(spelt.sub(lambda byte: os.fsdecode(bytes.fromhex(byte[1])), str(path)))

    def scan(self, on_error: OnError) -> Iterator[Listing]:
        """Each folder, in numeric order."""
        waiting = [self.path]
        while waiting:
            folder = waiting.pop()
            try:
                listing = self.listing(folder)
            except OSError as error:
                on_error(folder, error)
                continue
            waiting += reversed(listing.subfolders)
            yield listing

    def time_files_outside(self, elsewhere: Path | None) -> list[File]:
        """Those beside the folder, and those under `elsewhere` as if they were under this one."""
        found = []
        with suppress(OSError):
            found += _list(self.path.parent, "..", suffixes=()).time_files
        if elsewhere:
            for listing in Root(elsewhere).scan(lambda *_: None):
                found += listing.time_files
        return found

    def settled(self, files: list[File]) -> list[File]:
        """A listing of these files' folder that a second one confirms, or none while it changes."""
        folder, files = Path(files[0].path).parent, in_numeric_order(files)
        with suppress(OSError):
            for _ in range(_LISTINGS_TO_SETTLE):
                before, files = files, self.listing(folder).pictures
                if files == before:
                    return files
        return []

    def holds(self, paths: Iterable[LoggedPath]) -> set[LoggedPath]:
        """Which of these are there now."""
        wanted = set(paths)
        names = {folder: self._names_in(folder) for folder in {folder for folder, _ in wanted}}
        return {path for path in wanted if split_name(path[1])[0] in names[path[0]]}

    def holds_any(self, paths: Sequence[LoggedPath]) -> bool:
        return os.path.lexists(self.path_of(*paths[0])) or bool(self.holds(paths))

    def _names_in(self, folder: str) -> set[str]:
        with suppress(OSError):
            return set(map(as_text, os.listdir(self.path_of(folder))))  # noqa: PTH208
        return set()

    def listing(self, folder: Path) -> Listing:
        return _list(folder, as_text(folder.relative_to(self.path).as_posix()), SUFFIXES)


def in_numeric_order(files: Iterable[File]) -> list[File]:
    return sorted(files, key=lambda file: natural_order(file.name))


def _list(folder: Path, relative: str, suffixes: tuple[str, ...]) -> Listing:
    listing, time_files = Listing(folder, relative), list[Entry]()
    with os.scandir(folder) as entries:
        for entry in entries:
            if _is_ignored(entry.name):
                continue
            name = entry.name.lower()
            picture = name.endswith(suffixes)
            try:
                if entry.is_dir():
                    if not (entry.is_symlink() and _leads_back(folder / entry.name)):
                        listing.subfolders.append(folder / entry.name)
                elif (picture or is_time_file(name)) and entry.is_file():
                    stat = entry.stat()
                    found = entry.name, stat.st_size, stat.st_mtime_ns
                    (listing.entries if picture else time_files).append(found)
            except OSError as error:
                # Gone since the listing, or a broken link. Anything else would hide a frame.
                if error.errno not in (errno.ENOENT, errno.ELOOP) and not entry.is_symlink():
                    raise
    listing.subfolders.sort(key=lambda path: natural_order(path.name))
    listing.time_files = in_numeric_order(listing.as_files(time_files))
    return listing


def _is_ignored(name: str) -> bool:
    return name.startswith(_IGNORED_PREFIXES) or ".tmp." in name.lower()


def _leads_back(link: Path) -> bool:
    target = link.resolve()
    return any(parent.resolve().is_relative_to(target) for parent in link.parents)
