"""Notices that a folder has moved: its pictures are logged, and have left their old place."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from edgecount.camera.formats import is_container, split_name
from edgecount.camera.formats.container import pictures_in
from edgecount.camera.formats.decoded import RejectedPictureError, digest_of, read_file
from edgecount.camera.listing import Listing, Root
from edgecount.camera.names.parse import as_text
from edgecount.camera.names.sites import parse_path
from edgecount.camera.scanner import Folder
from edgecount.domain.pictures import File, Stamp
from edgecount.domain.recordings import Recording, Site
from edgecount.ingest.camera import Camera
from edgecount.ingest.refresher import Refresher
from edgecount.ingest.relocating import Move, relocate
from edgecount.log import Database, moves, pictures, queries, recordings

_SAMPLED_FILES, _SAMPLED_FRAMES = 4, 8  # of a site, and of a container

_Item = TypeVar("_Item")
_Shown = dict[File, list[str]]  # the digests of some files' pictures


class _Match(NamedTuple):
    """A file that holds a picture which was logged elsewhere."""

    unlikeness: tuple[bool, ...]  # decides between recordings that are copies of each other
    recording_id: int
    site: Site
    old: tuple[str, str]
    file: File


class Moves:
    def __init__(
        self, db: Database, camera: Camera, refresh: Refresher, should_stop: Callable[[], bool]
    ) -> None:
        self._db = db
        self._root, self._pattern = camera.root, camera.settings.pattern
        self._refresh = refresh
        self._should_stop = should_stop
        self._file_counts: dict[Path, int] | None = None  # at the last whole look
        self._left: dict[int, bool] = {}  # by recording, within one step

    def may_have_arrived(self, folders: Iterable[Folder]) -> list[Folder]:
        """A folder that has only grown still has its oldest file, or its last, as it was logged."""
        if not queries.last_picture_id(self._db):
            return []
        return [each for each in folders if each.files and not self._has_grown(each)]

    def is_replaced(self, folder: Folder) -> bool:
        """Whether pictures were logged from it, and its oldest file holds none of them."""
        logged = pictures.latest_versions(self._db, self._root.name, folder.name).values()
        digests = {each.digest for each in logged}
        return bool(digests) and digests.isdisjoint(_digests_in(_oldest_in(folder).path))

    def follow(self, listings: Iterable[Listing]) -> set[str]:
        """Before any of their files is logged. Returns the folders that were left."""
        self._left = {}
        matches = sorted(match for listing in listings for match in self._matches(listing))
        sites, taken = dict[int, Site](), set[Site]()
        examples: dict[int, dict[tuple[str, str], tuple[str, str]]] = defaultdict(dict)
        for match in matches:
            if match.site not in taken:
                taken.add(sites.setdefault(match.recording_id, match.site))
            if sites.get(match.recording_id) == match.site:
                examples[match.recording_id][match.old] = match.file.folder, match.file.name
        if not sites or self._should_stop():
            return set()
        with self._db.atomic():
            # One may have been erased since it was matched.
            found = [
                Move(recordings.with_id(self._db, each), self._root.name, examples[each])
                for each in sites
                if moves.has_counted(self._db, each)
            ]
            left = relocate(self._db, found)
            for each in found:
                self._refresh(each.recording.id)
        self._restamp({folder for each in found for folder, _ in each.examples.values()})
        return left

    def follow_copies(self, folders: Sequence[Folder]) -> set[str]:
        """Takes a whole look. A move between disks is a copy, and then the original goes."""
        before, now = self._file_counts, {each.path: each.files for each in folders}
        self._file_counts, db = now, self._db
        if before is not None and all(now.get(path, 0) >= count for path, count in before.items()):
            return set()
        if not (copies := moves.copies(db, self._root.name)):
            return set()
        self._left = {}
        with db.atomic():
            found: dict[int, Move] = {}
            for copy_id, digest in copies:
                taken = {*found, *(each.recording.id for each in found.values())}
                if copy_id not in taken and (move := self._original_of(copy_id, digest, taken)):
                    found[copy_id] = move
            for copy_id, move in found.items():
                recordings.link(db, move.recording.id, copy_id)
                recordings.release_names(db, copy_id)
            left = relocate(db, list(found.values()))
            for copy_id, move in found.items():
                moves.take_from_copy(db, move.recording.id, copy_id)
                recordings.remove(db, copy_id)
            for move in found.values():
                self._refresh(move.recording.id)
        return left

    def _original_of(self, copy_id: int, digest: str, taken: set[int]) -> Move | None:
        holders = moves.holders(self._db, digest)
        for own in [each for each in holders if each.recording_id == copy_id][:1]:
            copied = moves.counted_digests(self._db, copy_id)
            for other in holders:
                if other.recording_id >= copy_id or other.recording_id in taken or other.is_retired:
                    continue
                recording = recordings.with_id(self._db, other.recording_id)
                old, new = ((x.folder, split_name(x.file)[0]) for x in (other, own))
                move = Move(recording, self._root.name, {old: new})
                if (
                    move.follow(other.folder, other.file) == (own.folder, own.file)
                    and self._has_left(recording)
                    and self._root.holds(copied)
                    and moves.came_before(self._db, recording.id, copy_id)
                    and all(
                        digests & copied.get(move.follow(*path), digests)
                        for path, digests in moves.counted_digests(self._db, recording.id).items()
                    )
                ):
                    return move
        return None

    def _has_grown(self, folder: Folder) -> bool:
        db, root, oldest = self._db, self._root, _oldest_in(folder)
        if any(each.stamp == oldest.stamp for each in pictures.versions(db, root.name, oldest)):
            return True
        logged = pictures.latest_versions(db, root.name, folder.name)
        with suppress(OSError, ValueError):
            last = max(logged, key=logged.__getitem__)
            status = root.path_of(folder.name, last).stat()
            return logged[last].stamp == (status.st_size, status.st_mtime_ns)
        return False

    def _matches(self, listing: Listing) -> Iterator[_Match]:
        logged = pictures.latest_versions(self._db, self._root.name, listing.folder)
        stamps = {(split_name(name)[0], each.stamp) for name, each in logged.items()}
        by_site = defaultdict(list)
        for file in listing.pictures:
            by_site[parse_path(file.folder, file.name, self._pattern).site].append(file)
        for site, files in by_site.items():
            if not self._should_stop() and stamps.isdisjoint((x.name, x.stamp) for x in files):
                yield from self._matches_at(site, _spread(files))

    def _matches_at(self, site: Site, sample: Sequence[File]) -> list[_Match]:
        db, found = self._db, dict[tuple[int, str], _Match]()
        shown = {file: _digests_in(file.path) for file in sample}
        for file, digests in shown.items():
            for holder in (x for digest in digests for x in moves.holders(db, digest)):
                name, number = split_name(holder.file)
                if name != file.name and not (number and is_container(file.name)):
                    continue
                unlikeness = (
                    *(holder.is_retired, holder.folder != file.folder),
                    *(holder.modified_ns != file.stamp.modified_ns, name != file.name),
                    Path(holder.folder).name != Path(file.folder).name,
                )
                match = _Match(unlikeness, holder.recording_id, site, (holder.folder, name), file)
                found.setdefault((holder.recording_id, holder.folder), match)
        known = [(x, recordings.with_id(db, x.recording_id)) for x in found.values()]
        if any((each.root, each.site) == (self._root.name, site) for _, each in known):
            return []
        gone = (match for match, each in known if self._has_gone_to(each, match, shown))
        return [match for match in gone if self._agrees(match, shown)]

    def _has_gone_to(self, recording: Recording, match: _Match, shown: _Shown) -> bool:
        """Under another watched folder, the same folder is the same recording, even as a copy."""
        old = Root(Path(recording.root)).path_of(match.old[0])
        if recording.site == match.site or old / match.old[1] == Path(match.file.path):
            return True
        # Its logged files may only have been purged, while later ones come to both folders.
        both = (now and now == _digests_in(str(old / file.name)) for file, now in shown.items())
        return self._has_left(recording) and not any(both)

    def _agrees(self, match: _Match, shown: _Shown) -> bool:
        """One stray picture is no move."""
        logged = moves.counted_digests(self._db, match.recording_id)
        known = ((logged.get((match.old[0], file.name)), now) for file, now in shown.items())
        verdicts = [not old.isdisjoint(now) for old, now in known if old and now]
        return 2 * sum(verdicts) > len(verdicts) or not verdicts

    def _has_left(self, recording: Recording) -> bool:
        if recording.id not in self._left:
            self._left[recording.id] = self._is_gone(recording)
        return self._left[recording.id]

    def _is_gone(self, recording: Recording) -> bool:
        """Its files have gone, or hold other pictures now."""
        root, logged = Root(Path(recording.root)), moves.counted_digests(self._db, recording.id)
        if not logged or not _can_tell(root.path_of(min(logged)[0])):
            return False
        present = sorted({(folder, split_name(file)[0]) for folder, file in root.holds(logged)})
        own = set().union(*logged.values())
        shown = (_digests_in(str(root.path_of(*path))) for path in _spread(present))
        return all(digests and own.isdisjoint(digests) for digests in shown)

    def _restamp(self, folders: Iterable[str]) -> None:
        """A move may give files new times. Those that hold the same pictures need no counting."""
        for folder in folders:
            logged, same = pictures.latest_versions(self._db, self._root.name, folder), []
            with suppress(OSError):
                for file in self._root.listing(self._root.path_of(folder)).pictures:
                    old = logged.get(file.name)
                    if self._should_stop() or not old or old.stamp == file.stamp:
                        continue
                    if [old.digest] == _digests_in(file.path):
                        same.append((old.id, file.stamp))
            with self._db.atomic():
                for picture_id, stamp in same:
                    pictures.restamp(self._db, picture_id, stamp)


def _oldest_in(folder: Folder) -> File:
    time_files = {each.path for each in folder.time_files}
    entries = (each for each in folder.sentinels if each[0] not in time_files)
    path, *stamp = min(entries, key=lambda entry: entry[2])
    return File(path, folder.name, as_text(Path(path).name), Stamp(*stamp))


def _can_tell(folder: Path) -> bool:
    """A folder that cannot be listed may still hold its pictures."""
    try:
        os.scandir(folder).close()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return True


def _digests_in(path: str) -> list[str]:
    """Its own, or those of a container's first pictures."""
    if is_container(Path(path).name):
        return [x.digest for x, _ in islice(pictures_in(path), _SAMPLED_FRAMES) if x.digest]
    with suppress(RejectedPictureError):
        return [digest_of(read_file(path))]
    return []


def _spread(items: Sequence[_Item]) -> list[_Item]:
    """The first two, as later ones may be new, and some of the rest."""
    step = len(items) // _SAMPLED_FILES + 1
    return [*items[:2], *items[:1:-step]]
