"""New files in, log out. Catching up, following live and the dry run all go through here."""

import os
import time
from collections.abc import Callable, Iterable
from itertools import groupby, tee

from sqlite_utils import Database

from edgecount.camera.formats import split_name
from edgecount.domain.pictures import Content, File, Status
from edgecount.ingest.filing import Batch, Filing
from edgecount.ingest.headers import assume_embryo
from edgecount.ingest.new_pictures import NewPicture
from edgecount.ingest.pending import Pending
from edgecount.log import erased
from edgecount.vision import workers
from edgecount.vision.detector import Detector

_FRAMES_PER_COMMIT = 500
_WRITING_SECONDS = 3


class Pipeline:
    def __init__(
        self, db: Database, detector: Detector | None, pending: Pending, filing: Filing
    ) -> None:
        self._db = db
        self._detector = detector
        self._pending = pending
        self._filing = filing

    def log(
        self, found: Iterable[NewPicture], on_picture: Callable[[], None], live: bool, expected: int
    ) -> None:
        """When `live`, a file that is still being written is left for a later call. `expected` is
        roughly how many there are."""
        found, ahead = tee(found)
        sources = (each.decoded or each.file.path for each in ahead)
        contents: Iterable[Content] = map(assume_embryo, sources)
        if self._detector:
            contents = workers.detect(self._detector, sources, expected > 2 * workers.BACKLOG)
        pairs = zip((each._replace(decoded=None) for each in found), contents, strict=True)
        kept = (each for each in pairs if not self._put_off(each[0].file, each[1], live))
        for _, of_site in groupby(kept, key=lambda each: (each[0].site, each[0].file.folder)):
            batch = []
            for done, each in enumerate(of_site):
                batch.append(each)
                on_picture()
                # Each commit analyses the whole recording, so batches grow to keep the sum linear.
                if len(batch) >= max(_FRAMES_PER_COMMIT, done // 4):
                    self._commit(batch)
                    batch = []
            if batch:
                self._commit(batch)

    def _put_off(self, file: File, content: Content, live: bool) -> bool:
        if later := _has_vanished(file, content) or (live and _is_being_written(file, content)):
            self._pending.put_off(file.folder)
        return later

    def _commit(self, batch: Batch) -> None:
        """Writes the pictures and the timelines that follow from them, or nothing."""
        with self._db.atomic():
            self._pending.unsettle(batch[0][0].file.folder)
            kept = []
            for new, content in batch:
                file = new.file
                if erased.has(self._db, file, content.digest):  # It was touched or copied since.
                    name = split_name(file.name)[0]
                    erased.add(self._db, [erased.mark_of(file.folder, name, file.stamp)])
                else:
                    kept.append((new, content))
            if kept:
                self._filing.file(kept)


def _has_vanished(file: File, content: Content) -> bool:
    return content.digest is None and not os.path.lexists(file.path)


def _is_being_written(file: File, content: Content) -> bool:
    # If the camera's clock differs from ours, the only harm is a passing `unreadable`.
    age = abs(time.time() - file.stamp.modified_ns / 1e9)
    return content.status is Status.UNREADABLE and age < _WRITING_SECONDS
