"""Files in, log out. Catching up and following live both go through here."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby, tee
from pathlib import Path

from sqlite_utils import Database

from edgecount.counter import Counter
from edgecount.filing import Filing, Seen
from edgecount.intake.names import as_text
from edgecount.intake.numbering import number_frames
from edgecount.log import embryos, observations, timelines
from edgecount.log.embryos import Embryo
from edgecount.log.observations import Logged
from edgecount.records import FrameFile, Observation, Status
from edgecount.timeline.solve import solve

logger = logging.getLogger(__name__)

_FRAMES_PER_COMMIT = 500
_WRITING_SECONDS = 3


class Pipeline:
    def __init__(
        self, db: Database, counter: Counter, root: Path, interval_minutes: float | None
    ) -> None:
        self._db = db
        self._counter = counter
        self._model = counter.model
        self._root = as_text(str(root))
        self._interval_minutes = interval_minutes
        origin = self._model.label, counter.runner.name
        self._filing = Filing(db, self._root, interval_minutes, origin)
        observations.register_model(db, self._model.label, self._model.classes)

    def unlogged(
        self, folders: Iterable[list[FrameFile]], retry_unreadable: bool
    ) -> Iterator[FrameFile]:
        """The files that are new, or have changed since they were logged."""
        for files in folders:
            known = observations.stamps(self._db, self._root, files[0].folder, retry_unreadable)
            yield from (file for file in files if known.get(file.name) != file.stamp)

    def log(self, files: Iterable[FrameFile], on_picture: Callable[[], None], live: bool) -> None:
        """When `live`, a file that is still being written is left for a later call."""
        files, ahead = tee(files)
        pairs = zip(files, self._counter.observe(file.path for file in ahead), strict=True)
        seen = (each for each in pairs if not (live and _is_being_written(*each)))
        for _, of_folder in groupby(seen, key=lambda each: each[0].folder):
            batch: list[Seen] = []
            for done, each in enumerate(of_folder):
                batch.append(each)
                on_picture()
                # Each commit solves the whole recording, so batches grow to keep the total linear.
                if len(batch) >= max(_FRAMES_PER_COMMIT, done // 4):
                    self._commit(batch)
                    batch = []
            if batch:
                self._commit(batch)

    def apply_interval(self, folder: str) -> None:
        """Gives the embryo that is now in a folder this run's interval, with no recounting."""
        embryo, minutes = embryos.latest_in(self._db, self._root, folder), self._interval_minutes
        if embryo is None or minutes is None or minutes == embryo.interval_minutes:
            return
        with self._db.atomic():
            history = observations.history(self._db, embryo.id)
            self._solve(embryos.change_interval(self._db, embryo, minutes), history)
        if embryo.interval_minutes:
            logger.warning(
                "The hours of %s have changed: its interval was %g minutes, and is now %g.",
                *(embryo.name, embryo.interval_minutes, minutes),
            )

    def _commit(self, batch: list[Seen]) -> None:
        """Writes one folder's observations and the timelines that follow from them, or nothing."""
        with self._db.atomic():
            for embryo, history in self._filing.file(batch):
                self._solve(embryo, history)

    def _solve(self, embryo: Embryo, history: list[Logged]) -> None:
        latest = {row.file: row for row in history}
        rows = list(latest.values())
        numbers, doubts = number_frames({row.file: row.observation.embryo_digest for row in rows})
        timeline = solve(
            [row.observation for row in rows],
            [numbers[row.file] for row in rows],
            embryo.interval_minutes,
            self._model.crf,
        )
        lost = [row for row in history if row is not latest[row.file] and row.observation.circle]
        if lost:
            doubts.append(f"{lost[0].file} was counted, and then overwritten.")
        if len({row.model for row in rows}) > 1:
            doubts.append("Its frames were counted by more than one model.")
        timeline = replace(timeline, doubts=doubts + timeline.doubts)
        ids = [row.id for row in rows]
        timelines.replace(self._db, embryo.id, ids, timeline, self._model.classes)


def _is_being_written(file: FrameFile, seen: Observation) -> bool:
    # If the camera's clock differs from ours, the only harm is a passing `unreadable`.
    age = abs(time.time() - file.stamp.modified_ns / 1e9)
    return seen.status is Status.UNREADABLE and age < _WRITING_SECONDS
