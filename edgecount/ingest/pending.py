"""Compares listings with the log, to find the files that are left to count."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from sqlite_utils import Database

from edgecount.camera.formats.video import is_video, page_name, split_page
from edgecount.camera.listing import Listing, Root, in_numeric_order
from edgecount.camera.scanner import Folder
from edgecount.domain.pictures import File, Status
from edgecount.ingest.filing import Filing
from edgecount.ingest.new_pictures import NewPicture, page_arrivals, sort_out
from edgecount.log import erased, listings, observations
from edgecount.log.listings import Contents
from edgecount.log.observations import Version


class Pending:
    def __init__(self, db: Database, root: Root, pattern: str | None, filing: Filing) -> None:
        self._db = db
        self._root = root
        self._pattern = pattern
        self._filing = filing
        self._settled: dict[str, Contents] = {}  # by folder, as the log has them
        self._settling: dict[str, Contents] = {}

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

    def unlogged(
        self, folders: Iterable[Listing], retried: Collection[str]
    ) -> Iterator[NewPicture]:
        """The files that are new or have changed since they were logged, and the unreadable ones
        in `retried` folders. Renames are logged on the way, as they need no counting."""
        self._settling = {}
        for listing in folders:
            if not (listed := listing.as_files(listing.entries)):
                continue
            files, logged = self._after_renames(listed)
            if files is listed or set(files) == set(listed):
                self._settling[listing.folder] = Contents(self._digest(listing.digest), len(files))
            if videos := {file.name for file in files if is_video(file.name)}:
                logged |= _whole_videos(files, videos, logged)
            wanted = [
                file
                for file in files
                if (_differs(file, logged) and not erased.has(self._db, file, file.stamp))
                or (file.folder in retried and _is_unreadable(file, logged))
            ]
            if wanted:
                yield from sort_out(files, self._pattern, in_numeric_order(wanted))

    def with_pages(self, arrivals: Iterable[NewPicture]) -> Iterator[NewPicture]:
        """Puts each video's new pages in its place."""
        for each in arrivals:
            if is_video(each.file.name):
                logged = observations.latest_versions(self._db, self._root.name, each.file.folder)
                yield from page_arrivals(each, {name: one.digest for name, one in logged.items()})
            else:
                yield each

    def put_off(self, folder: str) -> None:
        """One of its files has been left for later."""
        self._settling.pop(folder, None)

    def _digest(self, of_listing: str) -> str:
        """The pattern decides which files are wanted."""
        return f"{of_listing}{self._pattern or ''}"

    def unsettle(self, folder: str) -> None:
        """Its files could return to the state that was settled, which the log then has not."""
        listings.unsettle(self._db, self._root.name, folder)
        self._settled.pop(folder, None)

    def _after_renames(self, files: list[File]) -> tuple[list[File], dict[str, Version]]:
        folder = files[0].folder
        logged = observations.latest_versions(self._db, self._root.name, folder)
        stamps = {version.stamp for version in logged.values()}
        known = (file for file in files if file.stamp in stamps and not is_video(file.name))
        if not any(_differs(file, logged) for file in known):
            return files, logged
        # A listing made during a rename can miss a file, or show it twice.
        files = self._root.settled(files)
        with self._db.atomic():
            self.unsettle(folder)
            self._filing.follow_renames([file for file in files if not is_video(file.name)], logged)
        return files, observations.latest_versions(self._db, self._root.name, folder)


def _whole_videos(
    files: Sequence[File], videos: set[str], logged: Mapping[str, Version]
) -> dict[str, Version]:
    """Those whose last page is logged. One counts as unreadable only if it did not open."""
    stamps = {file.name: file.stamp for file in files}
    whole = {}
    for name, version in logged.items():
        if (video := split_page(name)[0]) in videos and version.stamp == stamps[video]:
            whole[video] = logged.get(page_name(video, 1), version)._replace(stamp=version.stamp)
    return whole


def _differs(file: File, logged: Mapping[str, Version]) -> bool:
    """A file that still has its stamp needs no reading."""
    return file.name not in logged or logged[file.name].stamp != file.stamp


def _is_unreadable(file: File, logged: Mapping[str, Version]) -> bool:
    return file.name in logged and logged[file.name].status == Status.UNREADABLE
