"""Files each picture under its embryo. A folder's name is no proof: it may be reused."""

import logging
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from sqlite_utils import Database

from edgecount.intake.names import as_text
from edgecount.intake.renames import find_renames, keeps_whole
from edgecount.intake.reuse import PICTURES_IN_A_NEW_RECORDING, carries_on, next_recording_start
from edgecount.intake.scan import names_beside
from edgecount.log import embryos, observations, timelines
from edgecount.log.embryos import Embryo
from edgecount.log.observations import Logged, Version
from edgecount.records import FrameFile, Observation, Status

logger = logging.getLogger(__name__)

Seen = tuple[FrameFile, Observation]
Changed = list[tuple[Embryo, list[Logged]]]  # each embryo with its history


class Filing:
    def __init__(
        self, db: Database, root: str, interval_minutes: float | None, origin: tuple[str, str]
    ) -> None:
        self._db = db
        self._root = root
        self._interval_minutes = interval_minutes
        self._origin = origin

    def file(self, batch: Sequence[Seen]) -> Changed:
        """Stores pictures from one folder."""
        first = batch[0][0]
        embryo = (
            embryos.latest_in(self._db, self._root, first.folder)
            or self._moved_here(batch)
            or self._begin(first.folder, None)
        )
        cleared, ids = self._was_cleared(embryo, batch), set[int]()
        for file, seen in batch:
            ids |= self._store(embryo, file, seen, cleared and embryo.id not in ids)
        earlier = self._histories(ids - {embryo.id})
        return earlier + self._split(embryo, first) if embryo.id in ids else earlier

    def follow_renames(self, files: Sequence[FrameFile], logged: Mapping[str, Version]) -> Changed:
        """Takes a folder's whole listing, because one file may have taken another's name."""
        identities = {name: (version.stamp, version.digest) for name, version in logged.items()}
        renames = find_renames(identities, files)
        owners = self._histories({logged[name].embryo_id for name in renames})
        present = {file.name for file in files}
        if not all(keeps_whole(renames, {row.file for row in rows}, present) for _, rows in owners):
            return []
        moved = (row for _, rows in owners for row in rows if row.file in renames)
        observations.rename(self._db, {row.id: renames[row.file] for row in moved})
        return self._histories({embryo.id for embryo, _ in owners})

    def is_present(self, embryo: Embryo, any_file: FrameFile) -> bool:
        """Whether the folder holds this embryo, and not just the next one's first pictures."""
        frames = timelines.frame_files(self._db, embryo.id)
        logged = observations.latest_versions(self._db, self._root, any_file.folder)
        spoiled = {name for name, version in logged.items() if version.status == Status.UNREADABLE}
        names = names_beside(any_file) - spoiled
        here = [(file, counted) for file, counted in frames if file in names]
        enough = sum(counted for _, counted in here) >= PICTURES_IN_A_NEW_RECORDING
        return bool(here) and (enough or here[0] == frames[0])

    def _was_cleared(self, embryo: Embryo, batch: Sequence[Seen]) -> bool:
        arriving = {file.name for file, _ in batch}
        frames = timelines.frame_files(self._db, embryo.id)
        others = [file for file, _ in frames if file not in arriving]
        return bool(others) and names_beside(batch[0][0]).isdisjoint(others)

    def _histories(self, ids: set[int]) -> Changed:
        db = self._db
        return [(embryos.with_id(db, each), observations.history(db, each)) for each in sorted(ids)]

    def _split(self, embryo: Embryo, any_file: FrameFile) -> Changed:
        """Hands the end of the embryo's history to a successor, if it is another recording."""
        history = observations.history(self._db, embryo.id)
        start = next_recording_start(
            [(row.file, row.observation) for row in history],
            clearings=[index for index, row in enumerate(history) if row.after_clearing],
            present=lambda: names_beside(any_file),
        )
        if start is None:
            return [(embryo, history)]
        successor = self._begin(any_file.folder, embryo)
        observations.hand_over(self._db, history[start].id, embryo.id, successor.id)
        return [(embryo, history[:start]), *self._split(successor, any_file)]

    def _begin(self, folder: str, predecessor: Embryo | None) -> Embryo:
        interval = self._interval_minutes or (predecessor.interval_minutes if predecessor else None)
        embryo = embryos.add(self._db, self._root, folder, interval)
        if embryo.name != embryos.plain_name(self._root, folder):
            logger.warning("Another recording has begun under a used name. It is %s.", embryo.name)
        return embryo

    def _moved_here(self, batch: Sequence[Seen]) -> Embryo | None:
        """The embryo from another root whose recording the batch belongs to, if there is one."""
        folder = batch[0][0].folder
        arriving = {file.name: seen.embryo_digest for file, seen in batch}
        for embryo, root in embryos.elsewhere(self._db, self._root, folder):
            history = observations.history(self._db, embryo.id)
            logged = {row.file: row.observation.embryo_digest for row in history}
            if shared := [name for name in arriving if arriving[name] and logged.get(name)]:
                same = all(logged[name] == arriving[name] for name in shared)
            else:  # Its logged frames may have been purged.
                same = not os.path.lexists(Path(root, folder)) and carries_on(logged, arriving)
            if same:
                embryos.move_folder(self._db, embryo, self._root)
                return embryo
        return None

    def _store(self, embryo: Embryo, file: FrameFile, seen: Observation, cleared: bool) -> set[int]:
        """Returns the ids of the embryos whose evidence changed. Earlier versions keep their rows,
        even bad ones, because this picture may turn out to be the next embryo's."""
        versions = observations.versions(self._db, self._root, file)
        if versions and (versions[-1].stamp, versions[-1].digest) == (file.stamp, seen.digest):
            return set()
        failed = []
        while versions and versions[-1].status == Status.UNREADABLE:
            failed.append(versions.pop())
        # A blank frame is logged afresh: the next embryo's may be identical.
        if versions and (versions[-1].status, versions[-1].digest) == (Status.COUNTED, seen.digest):
            # It was only touched or copied again, or its share was away.
            observations.restamp(self._db, versions[-1].id, file.stamp)
            for version in failed:
                observations.delete(self._db, version.id)
            return {version.embryo_id for version in failed}
        observations.add(self._db, embryo.id, file, seen, self._origin, cleared)
        if seen.status in (Status.UNREADABLE, Status.TOO_LARGE):
            logger.warning("Not counted: %s: %s.", as_text(file.path), seen.reason)
        return {embryo.id}
