"""Files each picture under its embryo. A folder's name is no proof: it may be reused."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path

from sqlite_utils import Database

from edgecount.intake.names import as_text
from edgecount.intake.reuse import continues, restart_index
from edgecount.log import embryos, observations
from edgecount.log.embryos import Embryo
from edgecount.log.observations import Logged
from edgecount.records import FrameFile, Observation, Status

logger = logging.getLogger(__name__)

Seen = tuple[FrameFile, Observation]


class Filing:
    def __init__(
        self, db: Database, root: str, interval_minutes: float | None, origin: tuple[str, str]
    ) -> None:
        self._db = db
        self._root = root
        self._interval_minutes = interval_minutes
        self._origin = origin

    def file(self, batch: Sequence[Seen]) -> list[tuple[Embryo, list[Logged]]]:
        """Stores pictures from one folder. Returns each embryo that changed, with its history."""
        folder = batch[0][0].folder
        embryo = embryos.latest_in(self._db, self._root, folder) or self._moved_here(batch)
        if embryo is None or self._made_way(embryo, batch):
            embryo = self._begin(folder, embryo)
        if not sum(self._store(embryo, file, seen) for file, seen in batch):
            return []
        history = observations.history(self._db, embryo.id)
        restart = restart_index(
            [(row.file, bool(row.observation.embryo_digest)) for row in history]
        )
        if restart is None:
            return [(embryo, history)]
        successor = self._begin(folder, embryo)
        observations.hand_over(self._db, history[restart].id, embryo.id, successor.id)
        return [(embryo, history[:restart]), (successor, history[restart:])]

    def _begin(self, folder: str, predecessor: Embryo | None) -> Embryo:
        interval = self._interval_minutes or (predecessor.interval_minutes if predecessor else None)
        embryo = embryos.add(self._db, self._root, folder, interval)
        if embryo.name != embryos.plain_name(self._root, folder):
            logger.warning("Another recording has begun under a used name. It is %s.", embryo.name)
        return embryo

    def _moved_here(self, batch: Sequence[Seen]) -> Embryo | None:
        """An embryo from another root that shares pictures with the batch, and differs in none."""
        arriving = {file.name: seen.embryo_digest for file, seen in batch if seen.embryo_digest}
        for embryo in embryos.elsewhere(self._db, self._root, batch[0][0].folder):
            logged = {
                row.file: row.observation for row in observations.history(self._db, embryo.id)
            }
            shared = [name for name in arriving if name in logged and logged[name].embryo_digest]
            if shared and all(logged[name].digest == arriving[name] for name in shared):
                embryos.move_folder(self._db, embryo, self._root)
                return embryo
        return None

    def _made_way(self, embryo: Embryo, batch: Sequence[Seen]) -> bool:
        """Whether the embryo's files were cleared away, and others with other names have come."""
        file, seen = batch[0]
        history = observations.history(self._db, embryo.id)
        counted = {row.file: row.observation.digest for row in history if row.observation.circle}
        return (
            len(counted) > 1
            and not any(_exists_beside(file, name) for name in reversed(counted))
            and seen.digest not in counted.values()
            and not continues(counted, file.name)
        )

    def _store(self, embryo: Embryo, file: FrameFile, seen: Observation) -> bool:
        """Says whether the evidence changed. An overwritten picture keeps its row."""
        db, row_id = self._db, None
        versions = observations.versions(db, self._root, file)
        if versions and versions[-1].digest == seen.digest:
            observations.point_at(db, versions[-1].id, file)
            return False
        if versions and versions[-1].status == Status.UNREADABLE:
            failed = versions.pop()
            if versions and versions[-1].digest == seen.digest:
                # It was only being copied again, or its share was away.
                observations.delete(db, failed.id)
                observations.point_at(db, versions[-1].id, file)
                return True
            row_id = failed.id if failed.embryo_id == embryo.id else None
        elif not versions:
            for twin_id, name in observations.twins(db, embryo.id, seen.digest, file.stamp):
                if not _exists_beside(file, name):
                    observations.point_at(db, twin_id, file)  # It was renamed.
                    return True
        observations.write(db, row_id, embryo.id, file, seen, self._origin)
        if seen.status in (Status.UNREADABLE, Status.TOO_LARGE):
            logger.warning("Not counted: %s: %s.", as_text(file.path), seen.reason)
        return True


def _exists_beside(file: FrameFile, name: str) -> bool:
    return os.path.lexists(Path(file.path).with_name(name))
