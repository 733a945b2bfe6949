"""Lists the pictures under the camera's folder. It only ever reads."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from edgecount.intake.names import as_text, natural_order
from edgecount.records import FrameFile, Stamp

SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".bmp")
# Hidden and temporary files, and the thumbnails and bins that file servers keep beside a share.
_IGNORED_PREFIXES = (".", "~", "@eaDir", "@Recycle", "#recycle", "#snapshot", "$RECYCLE.BIN")
_LISTINGS_TO_SETTLE = 3


def scan(
    root: Path, start: Path, on_error: Callable[[Path, OSError], None]
) -> Iterator[list[FrameFile]]:
    """The pictures of each folder from `start` down, a folder at a time, in numeric order."""
    if any(part.startswith(_IGNORED_PREFIXES) for part in start.relative_to(root).parts):
        return
    waiting = [start]
    while waiting:
        folder = waiting.pop()
        try:
            pictures, subfolders = _list(root, folder)
        except OSError as error:
            on_error(folder, error)
            continue
        waiting += reversed(subfolders)
        if pictures:
            yield pictures


def settled(root: Path, files: list[FrameFile]) -> list[FrameFile]:
    """A listing of these files' folder that a second one confirms, or none while it changes."""
    folder = Path(files[0].path).parent
    with suppress(OSError):
        for _ in range(_LISTINGS_TO_SETTLE):
            before, files = files, _list(root, folder)[0]
            if files == before:
                return files
    return []


def names_beside(file: FrameFile) -> set[str]:
    """What the file's folder holds now, named as in the log."""
    with suppress(OSError):
        return {as_text(path.name) for path in Path(file.path).parent.iterdir()}
    return set()


def _list(root: Path, folder: Path) -> tuple[list[FrameFile], list[Path]]:
    relative = as_text(folder.relative_to(root).as_posix())
    pictures, subfolders = [], []
    with os.scandir(folder) as entries:
        for entry in sorted(entries, key=lambda entry: natural_order(entry.name)):
            if entry.name.startswith(_IGNORED_PREFIXES) or ".tmp." in entry.name.lower():
                continue
            try:
                if entry.is_dir():
                    if not (entry.is_symlink() and _leads_back(folder / entry.name)):
                        subfolders.append(folder / entry.name)
                elif entry.name.lower().endswith(SUFFIXES) and entry.is_file():
                    stat = entry.stat()
                    stamp = Stamp(stat.st_size, stat.st_mtime_ns)
                    pictures.append(FrameFile(entry.path, relative, as_text(entry.name), stamp))
            except OSError:
                continue  # Gone since the listing, or a broken link. The next scan looks again.
    return pictures, subfolders


def _leads_back(link: Path) -> bool:
    target = link.resolve()
    return any(parent.resolve().is_relative_to(target) for parent in link.parents)
