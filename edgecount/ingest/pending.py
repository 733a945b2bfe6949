"""Compares listings with the log, to find the files that are left to count."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from edgecount.camera.formats import is_container, name_within, split_name
from edgecount.camera.formats.decoded import Decoded
from edgecount.camera.listing import Listing, in_numeric_order
from edgecount.camera.scanner import Folder
from edgecount.domain.pictures import Content, File, Status
from edgecount.ingest.camera import Camera
from edgecount.ingest.filing import Filing
from edgecount.ingest.new_pictures import NewPicture, sort_out
from edgecount.log import Database, erased, listings, pictures
from edgecount.log.listings import Digest
from edgecount.log.pictures import Version

_WRITING_SECONDS = 3

Unpack = Callable[[str], Iterable[tuple[Decoded, bool]]]  # as `pictures_in`


class Pending:
    def __init__(self, db: Database, camera: Camera, filing: Filing) -> None:
        self._db = db
        self._root = camera.root
        self._pattern = camera.settings.pattern
        self._filing = filing
        self._settled: dict[str, Digest] = {}  # by folder, as the log has them
        self._settling: dict[str, Digest] = {}

    def estimate_unlogged(self, folder: Folder) -> int:
        """0 only if it is certain that all its files are logged."""
        if not folder.files:
            return 0
        if folder.name not in self._settled:
            self._settled[folder.name] = listings.logged(self._db, self._root.name, folder.name)
        digest, files = self._settled[folder.name]
        return 0 if digest == self._digest(folder.digest) else max(folder.files - files, 1)

    def settle(self) -> None:
        """Once all that `unlogged` gave has been logged or put off."""
        with self._db.atomic():
            for folder, contents in self._settling.items():
                listings.settle(self._db, self._root.name, folder, contents)
        self._settled |= self._settling

    def unlogged(self, folders: Iterable[Listing], retried: set[str]) -> Iterator[NewPicture]:
        """The files that are new or have changed since they were logged, and the unreadable ones
        in `retried` folders. Renames are logged on the way, as they need no counting."""
        self._settling = {}
        for listing in folders:
            if not (listed := listing.as_files(listing.entries)):
                continue
            files, logged = self._after_renames(listed)
            if files is listed or set(files) == set(listed):
                self._settling[listing.folder] = self._digest(listing.digest), len(files)
            if containers := {file.name for file in files if is_container(file.name)}:
                logged |= _whole_containers(files, containers, logged)
            wanted = [
                file
                for file in files
                if (_differs(file, logged) and not self._is_erased(file, file.name, file.stamp))
                or (file.folder in retried and _is_unreadable(file, logged))
            ]
            if wanted:
                yield from sort_out(files, self._pattern, in_numeric_order(wanted))

    def unpacked(self, files: Iterable[NewPicture], unpack: Unpack) -> Iterator[NewPicture]:
        """Puts in each container's place those of its pictures that differ from the log's. Only
        the last has the file's size, so a log with that stamp holds the whole container."""
        for each in files:
            if not is_container((file := each.file).name):
                yield each
                continue
            logged = pictures.latest_versions(self._db, self._root.name, file.folder)
            for number, (decoded, last) in enumerate(unpack(file.path), 1):
                name = name_within(file.name, number)
                is_logged = name in logged and logged[name].digest == decoded.digest
                if last or not (is_logged or self._is_erased(file, name, decoded.digest)):
                    stamp = file.stamp if last else file.stamp._replace(size=-1)
                    yield each._replace(file=file._replace(name=name, stamp=stamp), decoded=decoded)

    def puts_off(self, file: File, content: Content, live: bool) -> bool:
        """Leaves for a later scan a file that has vanished or, live, is still being written."""
        vanished = content.digest is None and not os.path.lexists(file.path)
        # If the camera's clock differs from ours, the only harm is a passing `unreadable`.
        is_fresh = abs(time.time() - file.stamp.modified_ns / 1e9) < _WRITING_SECONDS
        if later := vanished or (live and is_fresh and content.status is Status.UNREADABLE):
            self._settling.pop(file.folder, None)
        return later

    def _is_erased(self, file: File, name: str, version: object) -> bool:
        return erased.has(self._db, file.folder, name, version)

    def _digest(self, of_listing: str) -> str:
        """The pattern decides which files are wanted."""
        return f"{of_listing}{self._pattern or ''}"

    def unsettle(self, folder: str) -> None:
        """Its files could return to the state that was settled, which the log then has not."""
        listings.unsettle(self._db, self._root.name, folder)
        self._settled.pop(folder, None)

    def _after_renames(self, files: list[File]) -> tuple[list[File], dict[str, Version]]:
        folder = files[0].folder
        logged = pictures.latest_versions(self._db, self._root.name, folder)
        stamps = {version.stamp for version in logged.values()}
        known = (file for file in files if file.stamp in stamps and not is_container(file.name))
        if not any(_differs(file, logged) for file in known):
            return files, logged
        # A listing made during a rename can miss a file, or show it twice.
        files = self._root.settled(files)
        with self._db.atomic():
            self.unsettle(folder)
            self._filing.follow_renames([x for x in files if not is_container(x.name)], logged)
        return files, pictures.latest_versions(self._db, self._root.name, folder)


def _whole_containers(
    files: Sequence[File], containers: set[str], logged: Mapping[str, Version]
) -> dict[str, Version]:
    """Those whose last picture is logged. One counts as unreadable only if it did not open."""
    stamps = {file.name: file.stamp for file in files}
    whole = {}
    for name, version in logged.items():
        if (file := split_name(name)[0]) in containers and version.stamp == stamps[file]:
            whole[file] = logged.get(name_within(file, 1), version)._replace(stamp=version.stamp)
    return whole


def _differs(file: File, logged: Mapping[str, Version]) -> bool:
    """A file that still has its stamp needs no reading."""
    return file.name not in logged or logged[file.name].stamp != file.stamp


def _is_unreadable(file: File, logged: Mapping[str, Version]) -> bool:
    return file.name in logged and logged[file.name].status == Status.UNREADABLE
