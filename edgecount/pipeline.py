"""Files in, log out. Catching up and following live both go through here."""

import logging
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby, tee
from pathlib import Path

from sqlite_utils import Database

from edgecount.counter import Counter
from edgecount.filing import Filing, Seen
from edgecount.intake.names import as_text
from edgecount.intake.numbering import number_frames
from edgecount.intake.scan import settled
from edgecount.log import embryos, observations, timelines
from edgecount.log.embryos import Embryo
from edgecount.log.observations import Logged, Version
from edgecount.mixups import in_use, signs_of_mixing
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
        self._root_path = root
        self._root = as_text(str(root))
        self._interval_minutes = interval_minutes
        origin = self._model.label, counter.runner.name
        self._filing = Filing(db, self._root, interval_minutes, origin)
        observations.register_model(db, self._model.label, self._model.classes)

    def unlogged(
        self, folders: Iterable[list[FrameFile]], retry_unreadable: bool
    ) -> Iterator[FrameFile]:
        """The files that are new, or have changed since they were logged. Renames are logged on
        the way, as they need no counting."""
        for files in folders:
            folder = files[0].folder
            logged = observations.latest_versions(self._db, self._root, folder)
            stamps = {version.stamp for version in logged.values()}
            if any(file.stamp in stamps and _differs(file, logged) for file in files):
                # A listing made during a rename can miss a file, or show it twice.
                files = settled(self._root_path, files)
                with self._db.atomic():
                    for embryo, history in self._filing.follow_renames(files, logged):
                        self._solve(embryo, history)
                logged = observations.latest_versions(self._db, self._root, folder)
            for file in files:
                if _differs(file, logged) or (
                    retry_unreadable and logged[file.name].status == Status.UNREADABLE
                ):
                    yield file

    def log(self, files: Iterable[FrameFile], on_picture: Callable[[], None], live: bool) -> None:
        """When `live`, a file that is still being written is left for a later call."""
        files, ahead = tee(files)
        pairs = zip(files, self._counter.observe(file.path for file in ahead), strict=True)
        present = (each for each in pairs if not _has_vanished(*each))
        seen = (each for each in present if not (live and _is_being_written(*each)))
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

    def apply_interval(self, any_file: FrameFile) -> None:
        """Gives the embryo that is now in a folder this run's interval, with no recounting."""
        embryo = embryos.latest_in(self._db, self._root, any_file.folder)
        minutes = self._interval_minutes
        if embryo is None or minutes is None or minutes == embryo.interval_minutes:
            return
        if not self._filing.is_present(embryo, any_file):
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
        rows = in_use(history)
        pictures = {row.file: row.observation.embryo_digest for row in rows}
        numbers, doubts = number_frames(pictures, embryo.interval_minutes)
        timeline = solve(
            [row.observation for row in rows],
            [numbers[row.file] for row in rows],
            embryo.interval_minutes,
            self._model.crf,
        )
        doubts += signs_of_mixing(history, numbers)
        if len({row.model for row in rows}) > 1:
            doubts.append("Its frames were counted by more than one model.")
        if shared := observations.shared_with_predecessor(self._db, embryo.id):
            doubts.append(f"{shared} is a picture of an earlier embryo in this folder.")
        timeline = replace(timeline, doubts=doubts + timeline.doubts)
        ids = [row.id for row in rows]
        timelines.replace(self._db, embryo.id, ids, timeline, self._model.classes)


def _differs(file: FrameFile, logged: Mapping[str, Version]) -> bool:
    """A file that still has its stamp needs no reading."""
    return file.name not in logged or logged[file.name].stamp != file.stamp


def _has_vanished(file: FrameFile, seen: Observation) -> bool:
    return seen.digest is None and not os.path.lexists(file.path)


def _is_being_written(file: FrameFile, seen: Observation) -> bool:
    # If the camera's clock differs from ours, the only harm is a passing `unreadable`.
    age = abs(time.time() - file.stamp.modified_ns / 1e9)
    return seen.status is Status.UNREADABLE and age < _WRITING_SECONDS
