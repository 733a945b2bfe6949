"""Files each picture under its recording. A name is no proof: it may be used again."""

import logging
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from sqlite_utils import Database

from edgecount.analysis.identity.next_recording import next_recording
from edgecount.analysis.identity.reuse import carries_on
from edgecount.camera.formats.video import is_video
from edgecount.camera.listing import Root
from edgecount.camera.names.numbering import FEWEST_IN_A_SERIES
from edgecount.camera.names.parse import as_text
from edgecount.camera.names.sites import parse_path, wells_among
from edgecount.domain.pictures import Content, File, Status
from edgecount.domain.recordings import RecordingSettings
from edgecount.ingest.naming import name_newcomer, name_successor
from edgecount.ingest.new_pictures import NewPicture, is_nameless
from edgecount.ingest.refiling import follow_site
from edgecount.ingest.refresh import Solver
from edgecount.ingest.renames import find_renames, keeps_whole
from edgecount.ingest.time_file_owners import give_up_newer_time_file
from edgecount.log import embryos, observations, timelines
from edgecount.log.embryos import Embryo
from edgecount.log.observations import Version

logger = logging.getLogger(__name__)

Seen = tuple[NewPicture, Content]
_TELLING = (Status.COUNTED, Status.BLURRED)


class Filing:
    def __init__(
        self,
        db: Database,
        root: Root,
        rules: RecordingSettings,
        solver: Solver,
        origin: tuple[str, str],
    ) -> None:
        self._db = db
        self._root = root
        self._rules = rules
        self._solver = solver
        self._origin = origin
        self.failed_reads = 0

    def file(self, batch: Sequence[Seen]) -> None:
        """Stores pictures of one site from one folder, and the timelines that follow from them."""
        embryo = self._owner(batch) or self._begin(batch[0][0])
        cleared, ids = self._was_cleared(embryo, batch), set[int]()
        for arrival, seen in batch:
            ids |= self._store(embryo, arrival.file, seen, cleared and embryo.id not in ids)
        for other in sorted(ids - {embryo.id}):
            self._solver.solve(embryos.with_id(self._db, other))
        if embryo.id in ids:
            self._split_and_solve(embryo, batch[0][0].file)

    def follow_renames(self, files: Sequence[File], logged: Mapping[str, Version]) -> None:
        """Takes a folder's whole listing, because one file may have taken another's name."""
        identities = {name: (version.stamp, version.digest) for name, version in logged.items()}
        renames = find_renames(identities, files)
        owners = {
            owner: [
                row
                for row in observations.history(self._db, owner)
                if row.folder == files[0].folder
            ]
            for owner in sorted({logged[name].embryo_id for name in renames})
        }
        present = {file.name for file in files}
        if all(
            keeps_whole(renames, {row.file for row in rows}, present) for rows in owners.values()
        ):
            for owner, rows in owners.items():
                moved = {row.id: renames[row.file] for row in rows if row.file in renames}
                observations.rename(self._db, moved)
                embryo = embryos.with_id(self._db, owner)
                self._solver.solve(follow_site(self._db, embryo) or embryo)

    def _owner(self, batch: Sequence[Seen]) -> Embryo | None:
        site = batch[0][0].site
        namesakes = embryos.at_site(self._db, site)
        if here := [each for each in namesakes if each.root == self._root.name]:
            return here[-1]
        moved = (each for each in reversed(namesakes) if self._has_moved_here(each, batch))
        if embryo := next(moved, None):
            embryos.move_well(self._db, embryo, self._root.name)
            return embryo._replace(root=self._root.name)
        return None if is_video(site.slide) else self._owner_despite_name(batch[0][0])

    def _owner_despite_name(self, arrival: NewPicture) -> Embryo | None:
        """A loose picture goes with its folder's only well, whichever of them came first."""
        neighbours = embryos.in_folder(self._db, self._root.name, arrival.site.folder)
        pictured = [each for each in neighbours if not is_video(each.site.slide)]
        if not pictured or len(wells_among((each.site for each in pictured), videos=False)) > 1:
            return None
        latest = pictured[-1]
        if arrival.loose:
            return latest
        if is_nameless(latest.site) and not arrival.among_wells:
            files = {file for _, file in observations.paths(self._db, latest.id)}
            if len(files) < FEWEST_IN_A_SERIES:
                return embryos.save(self._db, latest._replace(site=arrival.site))
        return None

    def _has_moved_here(self, embryo: Embryo, batch: Sequence[Seen]) -> bool:
        """Whether the batch belongs to this recording from another root."""
        folder = batch[0][0].file.folder
        arriving = {arrival.file.name: seen.embryo_digest for arrival, seen in batch}
        history = observations.history(self._db, embryo.id)
        logged = {row.file: row.content.embryo_digest for row in history if row.folder == folder}
        if shared := [name for name in arriving if arriving[name] and logged.get(name)]:
            return all(logged[name] == arriving[name] for name in shared)
        # Its logged frames may have been purged.
        earlier, later = (
            [parse_path(folder, name, self._rules.pattern).name for name in names]
            for names in (logged, arriving)
        )
        return not os.path.lexists(Path(embryo.root, folder)) and carries_on(earlier, later)

    def _begin(self, arrival: NewPicture) -> Embryo:
        db, root, site = self._db, self._root.name, arrival.site
        neighbours = embryos.in_folder(db, root, site.folder)
        earlier = [each for each in neighbours if each.site.well.lower() == site.well.lower()]
        last_slide = neighbours[-1].site.slide if neighbours else site.slide
        for each in neighbours if last_slide != site.slide and not is_video(site.slide) else ():
            if each.site.slide == last_slide and give_up_newer_time_file(db, each, arrival.file):
                self._solver.solve(each)
        name = name_newcomer(db, root, site, arrival.among_wells)
        minutes = earlier[-1].interval_minutes if earlier else None
        return embryos.add(db, Embryo(0, name, root, site, self._rules, minutes))

    def _was_cleared(self, embryo: Embryo, batch: Sequence[Seen]) -> bool:
        arriving = {(arrival.file.folder, arrival.file.name) for arrival, _ in batch}
        members = embryos.members(self._db, embryo)
        frames = [path for each in members for path, _ in timelines.frame_files(self._db, each.id)]
        others = [path for path in frames if path not in arriving]
        return bool(others) and not self._root.holds_any(others)

    def _split_and_solve(self, embryo: Embryo, any_file: File) -> None:
        """Hands the end of the embryo's history to a successor, if it is another recording."""
        db = self._db
        history = observations.history(db, embryo.id)
        start = next_recording(history, embryo.rules.pattern, self._root)
        if start is None:
            self._solver.solve(embryo, history)
            return
        # It is named last, because a sequel that these frames made may yet give up its name.
        successor = embryos.add(db, embryo._replace(name="", rules=self._rules))
        observations.hand_over(db, history[start].id, embryo.id, successor.id)
        give_up_newer_time_file(db, embryo, any_file)
        self._solver.solve(embryo, history[:start])
        successor = embryos.save(db, successor._replace(name=name_successor(db, embryo)))
        self._split_and_solve(successor, any_file)

    def _store(self, embryo: Embryo, file: File, seen: Content, cleared: bool) -> set[int]:
        """Returns the ids of the embryos whose evidence changed. Earlier versions keep their rows,
        even bad ones, because this picture may turn out to be the next embryo's."""
        versions = observations.versions(self._db, self._root.name, file)
        if versions and (versions[-1].stamp, versions[-1].digest) == (file.stamp, seen.digest):
            return set()
        failed = []
        while versions and versions[-1].status == Status.UNREADABLE:
            failed.append(versions.pop())
        # A blank frame is logged afresh: the next embryo's may be identical.
        if versions and versions[-1].status in _TELLING and versions[-1].digest == seen.digest:
            # It was only touched or copied again, or its share was away.
            observations.restamp(self._db, versions[-1].id, file.stamp)
            for version in failed:
                observations.delete(self._db, version.id)
            return {version.embryo_id for version in failed}
        observations.add(self._db, embryo.id, file, seen, self._origin, cleared)
        self.failed_reads += seen.status is Status.UNREADABLE
        if seen.status in (Status.UNREADABLE, Status.TOO_LARGE):
            logger.warning("Not counted: %s: %s.", as_text(file.path), seen.reason)
        return {embryo.id}
