"""Counts logged pictures again, with another model."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import tee
from pathlib import Path

from sqlite_utils import Database

from edgecount.camera.formats.still import Decoded
from edgecount.camera.formats.video import page_name, pages, split_page
from edgecount.camera.listing import Root
from edgecount.domain.pictures import Content, Picture
from edgecount.log import models, observations
from edgecount.vision import workers
from edgecount.vision.backends.cpu import CpuRunner
from edgecount.vision.detector import Detector


class Recounter:
    """With the running model, or on the CPU with any of which the log holds a copy."""

    def __init__(self, db: Database, detector: Detector, on_picture: Callable[[], None]) -> None:
        self._db = db
        self._on_picture = on_picture
        self._detectors: dict[str, Detector | None] = {detector.model.id: detector}

    def __call__(self, root: str, label: str, rows: Sequence[Picture]) -> bool:
        """Whether any of them could be counted."""
        if label not in self._detectors:
            with tempfile.TemporaryDirectory() as folder:
                model = models.unpack(self._db, label, Path(folder))
                self._detectors[label] = Detector(model, CpuRunner(model)) if model else None
        if not (detector := self._detectors[label]):
            return False
        found = False
        for row, seen in look_again(detector, Root(Path(root)), rows, with_helpers=False):
            observations.revise(self._db, row.id, seen, detector.origin)
            self._on_picture()
            found = True
        return found


def look_again(
    detector: Detector, root: Root, rows: Sequence[Picture], with_helpers: bool
) -> Iterator[tuple[Picture, Content]]:
    """Leaves out those whose file has gone, or holds another picture now."""
    pairs, ahead = tee(_sources(root, rows))
    sources = (source for _, source in ahead)
    observed = workers.detect(detector, sources) if with_helpers else detector.detect(sources)
    for row, seen in zip((row for row, _ in pairs), observed, strict=True):
        if seen.digest == row.content.digest:
            yield row, seen


def _sources(root: Root, rows: Sequence[Picture]) -> Iterator[tuple[Picture, str | Decoded]]:
    videos: dict[tuple[str, str], dict[str, Picture]] = defaultdict(dict)
    for row in rows:
        file, page = split_page(row.file)
        if page is None:
            yield row, str(root.path_of(row.folder, file))
        else:
            videos[row.folder, file][row.file] = row
    for (folder, file), wanted in videos.items():
        for number, (picture, _) in enumerate(pages(str(root.path_of(folder, file))), 1):
            if (name := page_name(file, number)) in wanted:
                yield wanted[name], picture
