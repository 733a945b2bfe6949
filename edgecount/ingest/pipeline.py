"""Files in, log out. Catching up and following live both go through here."""

import os
import time
from collections.abc import Callable, Collection, Iterable
from itertools import groupby, tee

from sqlite_utils import Database

from edgecount.camera.formats.video import split_page
from edgecount.camera.listing import Root
from edgecount.domain.pictures import Content, File, Status
from edgecount.domain.recordings import RecordingSettings
from edgecount.ingest.filing import Filing, Seen
from edgecount.ingest.new_pictures import NewPicture
from edgecount.ingest.pending import Pending
from edgecount.ingest.recounting import Recounter
from edgecount.ingest.refiling import apply_pattern, upgrade_sites
from edgecount.ingest.refresh import Solver
from edgecount.ingest.time_updates import TimeUpdates
from edgecount.log import erased, models
from edgecount.vision import workers
from edgecount.vision.detector import Detector

_FRAMES_PER_COMMIT = 500
_WRITING_SECONDS = 3


class Pipeline:
    def __init__(
        self,
        db: Database,
        detector: Detector,
        root: Root,
        rules: RecordingSettings,
        confirmed: Collection[str],
        beat: Callable[[], None],
    ) -> None:
        self._db = db
        self._detector = detector
        self._root = root
        self._pattern = rules.pattern
        self._solver = Solver(db, detector.model, Recounter(db, detector, beat))
        self._filing = Filing(db, root, rules, self._solver, detector.origin)
        self.sieve = Pending(db, root, rules.pattern, self._filing)
        self.timekeeper = TimeUpdates(db, root, rules, confirmed, self._solver)
        models.register(db, detector.model)
        with db.atomic():
            upgrade_sites(db, root)

    def apply_pattern(self) -> None:
        with self._db.atomic():
            apply_pattern(self._db, self._root, self._pattern, self._solver)

    @property
    def failed_reads(self) -> int:
        return self._filing.failed_reads

    def log(
        self,
        arrivals: Iterable[NewPicture],
        on_picture: Callable[[], None],
        live: bool,
        expected: int,
    ) -> None:
        """When `live`, a file that is still being written is left for a later call. `expected` is
        roughly how many there are."""
        self._solver.announces = live
        arrivals, ahead = tee(arrivals)
        sources = (each.page or each.file.path for each in ahead)
        observed = workers.detect(
            self._detector, sources, is_backlog=expected > 2 * workers.BACKLOG
        )
        pairs = zip((each._replace(page=None) for each in arrivals), observed, strict=True)
        kept = (each for each in pairs if not self._put_off(each[0].file, each[1], live))
        for _, of_site in groupby(kept, key=lambda each: (each[0].site, each[0].file.folder)):
            batch: list[Seen] = []
            for done, each in enumerate(of_site):
                batch.append(each)
                on_picture()
                # Each commit solves the whole recording, so batches grow to keep the total linear.
                if len(batch) >= max(_FRAMES_PER_COMMIT, done // 4):
                    self._commit(batch)
                    batch = []
            if batch:
                self._commit(batch)

    def _put_off(self, file: File, seen: Content, live: bool) -> bool:
        if later := _has_vanished(file, seen) or (live and _is_being_written(file, seen)):
            self.sieve.put_off(file.folder)
        return later

    def _commit(self, batch: list[Seen]) -> None:
        """Writes the observations and the timelines that follow from them, or nothing."""
        with self._db.atomic():
            self.sieve.unsettle(batch[0][0].file.folder)
            kept = []
            for arrival, seen in batch:
                file = arrival.file
                if erased.has(self._db, file, seen.digest):  # It was touched or copied since.
                    name = split_page(file.name)[0]
                    erased.add(self._db, [erased.mark_of(file.folder, name, file.stamp)])
                else:
                    kept.append((arrival, seen))
            if kept:
                self._filing.file(kept)


def _has_vanished(file: File, seen: Content) -> bool:
    return seen.digest is None and not os.path.lexists(file.path)


def _is_being_written(file: File, seen: Content) -> bool:
    # If the camera's clock differs from ours, the only harm is a passing `unreadable`.
    age = abs(time.time() - file.stamp.modified_ns / 1e9)
    return seen.status is Status.UNREADABLE and age < _WRITING_SECONDS
