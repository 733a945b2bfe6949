"""Files in, log out. Catching up and following live both go through here."""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby, tee
from pathlib import Path

from sqlite_utils import Database

from edgecount.counter import Counter
from edgecount.intake.names import as_text, number_frames
from edgecount.log import embryos, observations, timelines
from edgecount.log.embryos import Embryo
from edgecount.records import FrameFile, Observation, Status
from edgecount.timeline.solve import solve

logger = logging.getLogger(__name__)

_FRAMES_PER_COMMIT = 500

Seen = tuple[FrameFile, Observation]


class Pipeline:
    def __init__(
        self, db: Database, counter: Counter, root: Path, interval_minutes: float | None
    ) -> None:
        self._db = db
        self._counter = counter
        self._model = counter.model
        self._root = as_text(str(root))
        self._interval_minutes = interval_minutes
        observations.register_model(db, self._model.label, self._model.classes)

    def unlogged(
        self, folders: Iterable[list[FrameFile]], retry_unreadable: bool
    ) -> Iterator[FrameFile]:
        """The files that are new, or have changed since they were logged."""
        for files in folders:
            known = observations.stamps(self._db, self._root, files[0].folder, retry_unreadable)
            yield from (file for file in files if (file.name, file.stamp) not in known)

    def apply_interval(self, folder: str) -> None:
        """Gives a folder's embryo this run's interval, without counting it again."""
        embryo = embryos.latest_in(self._db, self._root, folder)
        if embryo and self._interval_minutes not in (None, embryo.interval_minutes):
            with self._db.atomic():
                self._solve(embryo)

    def log(self, files: Iterable[FrameFile], on_picture: Callable[[], None]) -> None:
        files, ahead = tee(files)
        seen = zip(files, self._counter.observe(file.path for file in ahead), strict=True)
        for _, of_folder in groupby(seen, key=lambda each: each[0].folder):
            batch: list[Seen] = []
            logged = 0
            for each in of_folder:
                batch.append(each)
                on_picture()
                # Each commit solves the whole recording, so batches grow to keep the total linear.
                if len(batch) >= max(_FRAMES_PER_COMMIT, logged // 4):
                    logged, batch = self._commit(batch), []
            if batch:
                self._commit(batch)

    def _commit(self, batch: list[Seen]) -> int:
        """Writes one folder's observations and the timeline that follows from them, or nothing.
        Returns the length of the recording."""
        with self._db.atomic():
            embryo = self._embryo_of(batch)
            changed = False
            for file, seen in batch:
                if observations.restamp(self._db, self._root, file, seen):
                    continue
                origin = self._model.label, self._counter.runner.name
                if observations.record(self._db, embryo.id, file, seen, *origin):
                    changed = True
                    if seen.status in (Status.UNREADABLE, Status.TOO_LARGE):
                        logger.warning("Not counted: %s: %s.", as_text(file.path), seen.reason)
            return self._solve(embryo) if changed else embryo.frames

    def _embryo_of(self, batch: list[Seen]) -> Embryo:
        """A folder's name is not proof: it may be reused, or be in another camera's folder too."""
        db, root, folder = self._db, self._root, batch[0][0].folder
        digests = {file.name: seen.digest for file, seen in batch if seen.status is Status.COUNTED}
        embryo = embryos.latest_in(db, root, folder)
        if embryo is None and digests:
            embryo = embryos.adopt(db, root, folder, *next(iter(digests.items())))
        if embryo is None:
            return embryos.add(db, root, folder, self._interval_minutes)
        first = embryos.first_counted(db, embryo)
        if first and digests.get(first[0], first[1]) != first[1]:
            successor = embryos.add(db, root, folder, embryo.interval_minutes)
            logger.warning(
                "%s has started again with new pictures. They are logged as %s.",
                *(embryo.name, successor.name),
            )
            return successor
        return embryo

    def _solve(self, embryo: Embryo) -> int:
        if self._interval_minutes:
            embryo = embryos.change_interval(self._db, embryo, self._interval_minutes)
        logged = observations.of_embryo(self._db, embryo.id)
        timeline = solve(
            [each.observation for each in logged],
            number_frames([each.file for each in logged]),
            embryo.interval_minutes,
            self._model.crf,
        )
        doubts = list(timeline.doubts)
        if replaced := observations.replaced_files(self._db, embryo.id):
            doubts.append(f"A counted picture was overwritten with another: {replaced[0]}.")
        if len({each.model for each in logged}) > 1:
            doubts.append("Its frames were counted by more than one model.")
        ids = [each.id for each in logged]
        timelines.replace(
            self._db, embryo.id, ids, replace(timeline, doubts=doubts), self._model.classes
        )
        return len(logged)
