"""Counts logged pictures again, with another model."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import tee
from pathlib import Path

from edgecount.analysis.recording import EmbryoAnalysis
from edgecount.camera.formats import split_name
from edgecount.camera.formats.container import pictures_in
from edgecount.camera.formats.decoded import Decoded
from edgecount.camera.listing import Root
from edgecount.domain.pictures import JUDGED, Content, Picture
from edgecount.ingest.refresh import refresh
from edgecount.log import Database, models, pictures
from edgecount.vision import workers
from edgecount.vision.backends.cpu import CpuRunner
from edgecount.vision.detector import Detector

_MOST_ROUNDS = 2  # New counts may part the recording differently.


class Recounter:
    """Has each embryo's own model look at the pictures that another has counted. The running
    model counts every new picture first, because only then is its embryo known."""

    def __init__(self, db: Database, detector: Detector, on_picture: Callable[[], object]) -> None:
        self._db = db
        self._on_picture = on_picture
        self._running = detector.model.id
        self._detectors: dict[str, Detector | None] = {detector.model.id: detector}

    def settle(self, root: Root, analysis: list[EmbryoAnalysis]) -> list[EmbryoAnalysis]:
        """Refreshes the recording if any picture was counted again."""
        for _ in range(_MOST_ROUNDS):
            if not sum(self._recount(root, each) for each in analysis):
                break
            analysis = refresh(self._db, analysis[0].embryo.recording_id)
        return analysis

    def _recount(self, root: Root, analysis: EmbryoAnalysis) -> int:
        own, counted = analysis.embryo.model, 0
        # An empty well from before its model's time may stay as it is.
        judged = (each for each in analysis.track.pictures if each.content.status in JUDGED)
        foreign = (each for each in judged if each.model != own)
        wanted = [each for each in foreign if each.content.central or each.model == self._running]
        if own and wanted and (detector := self._detector(own)):
            for picture, content in look_again(detector, root, wanted, with_workers=False):
                pictures.revise(self._db, picture.id, content, detector.origin)
                self._on_picture()
                counted += 1
        return counted

    def _detector(self, model_id: str) -> Detector | None:
        """The log's copy of a model runs on the CPU."""
        if model_id not in self._detectors:
            with tempfile.TemporaryDirectory() as folder:
                model = models.unpack(self._db, model_id, Path(folder))
                self._detectors[model_id] = Detector(model, CpuRunner(model)) if model else None
        return self._detectors[model_id]


def look_again(
    detector: Detector, root: Root, wanted: Sequence[Picture], with_workers: bool
) -> Iterator[tuple[Picture, Content]]:
    """Leaves out those whose file has gone, or holds another picture now."""
    pairs, ahead = tee(_sources(root, wanted))
    sources = (source for _, source in ahead)
    contents = workers.detect(detector, sources) if with_workers else detector.detect(sources)
    for picture, content in zip((picture for picture, _ in pairs), contents, strict=True):
        if content.digest == picture.content.digest:
            yield picture, content


def _sources(root: Root, wanted: Sequence[Picture]) -> Iterator[tuple[Picture, str | Decoded]]:
    containers: dict[Path, dict[int, Picture]] = defaultdict(dict)
    for picture in wanted:
        file, number = split_name(picture.file)
        if number is None:
            yield picture, str(root.path_of(picture.folder, file))
        else:
            containers[root.path_of(picture.folder, file)][number] = picture
    for path, by_number in containers.items():
        for number, (decoded, _) in enumerate(pictures_in(str(path)), 1):
            if number in by_number:
                yield by_number[number], decoded
