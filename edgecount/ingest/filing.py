"""Files each picture under its recording. A name is no proof: it may be used again."""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from pathlib import Path

from edgecount.analysis.identity.recordings import has_moved, next_recording, owner_despite_name
from edgecount.camera.formats import is_container
from edgecount.camera.names.parse import as_text
from edgecount.domain.pictures import Content, File, Status
from edgecount.domain.reasons import in_words
from edgecount.domain.recordings import Interval, Recording
from edgecount.ingest.camera import Camera
from edgecount.ingest.erased_frames import ErasedFrames
from edgecount.ingest.new_pictures import NewPicture, ReadPicture
from edgecount.ingest.refiling import find_renames, follow_site, keeps_whole, name_by_well
from edgecount.ingest.refresher import Refresher
from edgecount.ingest.time_file_owners import give_up_newer_time_file
from edgecount.log import Database, moves, pictures, recordings
from edgecount.log.pictures import Origin, Version

logger = logging.getLogger(__name__)

Batch = Sequence[ReadPicture]  # of one site, from one folder
_TELLING = (Status.COUNTED, Status.BLURRED)
_FRAMES_PER_COMMIT = 500


def batches(read: Iterable[ReadPicture]) -> Iterator[Batch]:
    for _, of_site in groupby(read, key=lambda each: (each[0].site, each[0].file.folder)):
        done = 0
        # Each commit analyses the whole recording, so batches grow to keep the total linear.
        while batch := list(islice(of_site, max(_FRAMES_PER_COMMIT, done // 3))):
            done += len(batch)
            yield batch


class Filing:
    def __init__(self, db: Database, camera: Camera, refresh: Refresher, origin: Origin) -> None:
        self._db = db
        self._root, self._settings = camera.root, camera.settings
        self._refresh = refresh
        self._origin = origin
        self._erased = ErasedFrames(db, camera)
        self.failed_reads = 0
        self.logged_before = 0  # the id of the last picture before this scan

    def file(self, batch: Batch) -> None:
        """Stores the pictures, and the timelines that follow from them."""
        batch, follows_erased = self._erased.sift(batch)
        if not batch:
            return
        first, owner = batch[0][0], None if follows_erased else self._owner(batch)
        recording = owner or self._begin(first)
        if self._is_copy(recording, batch):
            moves.note_copy(self._db, recording.id)
        cleared, changed = self._was_cleared(recording, batch), set[int]()
        for new, content in batch:
            is_first = recording.id not in changed
            changed |= self._store(recording, new.file, content, cleared and is_first)
        for other in sorted(changed - {recording.id}):
            self._refresh(other)
        if recording.id in changed:
            self._split_and_refresh(recording, first.file)
        elif not owner:
            recordings.remove(self._db, recording.id)

    def follow_renames(self, files: Sequence[File], logged: Mapping[str, Version]) -> None:
        """Takes a folder's whole listing, because one file may have taken another's name."""
        identities = {name: (version.stamp, version.digest) for name, version in logged.items()}
        renames, folder = find_renames(identities, files), files[0].folder
        owners = {
            owner: {x.id: x.file for x in pictures.history(self._db, owner) if x.folder == folder}
            for owner in sorted({logged[name].recording_id for name in renames})
        }
        present = {file.name for file in files}
        if all(keeps_whole(renames, set(own.values()), present) for own in owners.values()):
            for owner, own in owners.items():
                moved = {row: renames[old] for row, old in own.items() if old in renames}
                pictures.rename(self._db, moved)
                follow_site(self._db, recordings.with_id(self._db, owner))
                self._refresh(owner)

    def _is_copy(self, recording: Recording, batch: Batch) -> bool:
        """Whether its first picture of an embryo is one that an earlier scan logged elsewhere."""
        if moves.has_counted(self._db, recording.id):
            return False
        digest = next(filter(None, (content.embryo_digest for _, content in batch)), None)
        return any(x.picture_id <= self.logged_before for x in moves.holders(self._db, digest))

    def _owner(self, batch: Batch) -> Recording | None:
        db, root, first = self._db, self._root.name, batch[0][0]
        namesakes = recordings.at_site(db, first.site)
        if here := [each for each in namesakes if each.root == root]:
            return here[-1]
        folder, arriving = first.file.folder, {new.file.name: content for new, content in batch}
        for each in reversed(namesakes):
            has_left = not os.path.lexists(Path(each.root, folder))
            history = pictures.history(db, each.id)
            if has_moved(history, folder, arriving, self._settings.pattern, has_left):
                recordings.move_well(db, each, root)
                return each._replace(root=root)
        if is_container(first.site.slide) or (first.among_wells and not first.loose):
            return None
        neighbours = recordings.in_folder(db, root, first.site.folder)
        owner = owner_despite_name(neighbours, first.site, first.loose, self._file_count)
        return owner and recordings.save(db, owner)

    def _file_count(self, recording_id: int) -> int:
        return len({file for _, file in pictures.paths(self._db, recording_id)})

    def _begin(self, new: NewPicture) -> Recording:
        db, root, site = self._db, self._root.name, new.site
        neighbours = recordings.in_folder(db, root, site.folder)
        last_slide = neighbours[-1].site.slide if neighbours else site.slide
        if last_slide != site.slide and not is_container(site.slide):
            for each in neighbours:
                if each.site.slide == last_slide and give_up_newer_time_file(db, each.id, new.file):
                    self._refresh(each.id)
        by_well = name_by_well(db, site, neighbours, new.among_wells)
        earlier = [each for each in neighbours if each.site.well.lower() == site.well.lower()]
        return self._add(Recording(0, root, site, self._settings, by_well), *earlier[-1:])

    def _add(self, recording: Recording, before: Recording | None = None) -> Recording:
        """With no interval of its own, it remembers that of the one before it in its well."""
        settings = self._settings
        if before and not settings.interval.minutes:
            settings = settings._replace(interval=Interval(before.settings.interval.minutes))
        return recordings.add(self._db, recording._replace(settings=settings))

    def _was_cleared(self, recording: Recording, batch: Batch) -> bool:
        arriving = {(new.file.folder, new.file.name) for new, _ in batch}
        others = [x for x in pictures.frame_paths(self._db, recording.id) if x not in arriving]
        return bool(others) and not self._root.holds_any(others)

    def _split_and_refresh(self, recording: Recording, any_file: File) -> None:
        """Gives the end of its history to a new recording, if one began there."""
        history = pictures.history(self._db, recording.id)
        start = next_recording(history, recording.settings.pattern, self._root.holds)
        if start is None:
            self._refresh(recording.id, history)
            return
        following = self._add(recording, recording)
        pictures.move_from(self._db, history[start].id, recording.id, following.id)
        give_up_newer_time_file(self._db, recording.id, any_file)
        # First, because an embryo that the new frames seemed to begin may give up its name.
        self._refresh(recording.id, history[:start])
        self._split_and_refresh(following, any_file)

    def _store(self, recording: Recording, file: File, content: Content, cleared: bool) -> set[int]:
        """Returns the ids of the recordings whose evidence changed. Earlier versions keep their
        rows, even bad ones, because this picture may turn out to be the next embryo's."""
        versions = pictures.versions(self._db, self._root.name, file)
        if versions and (versions[-1].stamp, versions[-1].digest) == (file.stamp, content.digest):
            return set()
        failed = []
        while versions and versions[-1].status == Status.UNREADABLE:
            failed.append(versions.pop())
        # A blank frame is logged afresh: the next embryo's may be identical.
        if versions and versions[-1].status in _TELLING and versions[-1].digest == content.digest:
            # It was only touched or copied again, or its share was away.
            pictures.restamp(self._db, versions[-1].id, file.stamp)
            for version in failed:
                pictures.delete(self._db, version.id)
            return {version.recording_id for version in failed}
        pictures.add(self._db, recording.id, file, content, self._origin, cleared)
        self.failed_reads += content.status is Status.UNREADABLE
        if content.status in (Status.UNREADABLE, Status.TOO_LARGE):
            logger.warning("Not counted: %s: %s.", as_text(file.path), in_words(content.reason))
        return {recording.id}
