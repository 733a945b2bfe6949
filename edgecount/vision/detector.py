"""Pictures in, detections out: locating and counting, which check each other."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

import numpy as np

from edgecount.camera.formats.decoded import Decoded, RejectedPictureError
from edgecount.camera.formats.still import load
from edgecount.domain.arrays import Floats
from edgecount.domain.pictures import Circle, Content, Status
from edgecount.domain.reasons import Reason
from edgecount.model import CASCADE, Model, load_model
from edgecount.settings import Settings
from edgecount.vision.backends.backend import Backend, open_runner
from edgecount.vision.backends.runner import Runner
from edgecount.vision.crop import Pyramid
from edgecount.vision.group import embryos_with
from edgecount.vision.locate.cascade import Cascade, WindowSearch
from edgecount.vision.locate.dark_field import propose_glowing
from edgecount.vision.locate.membrane import propose_outlined
from edgecount.vision.looks import (
    SMALL_RADIUS_PX,
    SMALLEST_RADIUS_PX,
    Candidate,
    Examination,
    look,
    look_closer,
    look_for_hatching,
    look_for_pronuclei,
)
from edgecount.vision.quality import embryo_is_blurred, field_is_blurred, is_black, is_blank
from edgecount.vision.thumbnail import detection_at, thumbnail

BATCH = 8
_LAST_PLACES = 3


@dataclass
class _Case:
    examination: Examination[Content]
    state: Floats | Content  # the crop that awaits an answer, or the conclusion


class Detector:
    def __init__(self, model: Model, runner: Runner, of_stills: bool = False) -> None:
        self.model = model
        self.runner = runner
        self._of_stills = of_stills
        self.origin = model.id, runner.name
        self._cascade = Cascade(model.folder / CASCADE)

    def detect(self, sources: Iterable[str | Decoded]) -> Iterator[Content]:
        """One for each path or picture, in order. Only the calling thread runs the network."""
        with ThreadPoolExecutor(min(os.cpu_count() or 1, BATCH)) as pool:
            started = (pool.submit(self._open_case, source) for source in sources)
            ahead = deque(islice(started, BATCH))
            while ahead:
                cases = [ahead.popleft().result() for _ in range(len(ahead))]
                ahead.extend(islice(started, BATCH))
                yield from self._conclude(cases)

    def detect_here(self, sources: Iterable[str | Decoded]) -> list[Content]:
        """The same on one core, for when other processes have the rest."""
        return self._conclude([self._open_case(source) for source in sources])

    def _open_case(self, source: str | Decoded) -> _Case:
        examination = self._examine(load(source) if isinstance(source, str) else source)
        return _Case(examination, _advance(examination, None))

    def _conclude(self, cases: list[_Case]) -> list[Content]:
        while waiting := [case for case in cases if not isinstance(case.state, Content)]:
            answers = self.runner.run(np.array([case.state for case in waiting])[:, None])
            for case, answer in zip(waiting, answers, strict=True):
                case.state = _advance(case.examination, answer)
        return [case.state for case in cases if isinstance(case.state, Content)]

    def _examine(self, picture: Decoded) -> Examination[Content]:
        if isinstance(picture.pixels, RejectedPictureError):
            content = Content(picture.pixels.status, picture.pixels.reason)
        else:
            frame = Pyramid(picture.pixels)
            content = yield from self._search(frame)
            content.thumbnail = None if content.detections else thumbnail(frame, None)
        content.digest, content.taken = picture.digest, picture.taken
        return content

    def _search(self, frame: Pyramid) -> Examination[Content]:
        if is_black(frame):
            return Content(Status.NO_EMBRYO, Reason.BLANK)
        search = WindowSearch(self._cascade, frame)
        for place in _places(search):
            first = yield from look(self.model, frame, place)
            if first and (embryos := (yield from embryos_with(self.model, search, first))):
                return (yield from self._count(frame, embryos))
        return _why_none_was_found(frame)

    def _count(self, frame: Pyramid, embryos: list[Candidate]) -> Examination[Content]:
        detections = []
        for embryo in embryos:
            if not embryo_is_blurred(frame, embryo.circle):
                scores, grade = yield from look_closer(self.model, frame, embryo, self._of_stills)
                scores = yield from look_for_hatching(self.model, frame, embryo.circle, scores)
                pronuclei = yield from look_for_pronuclei(self.model, frame, embryo)
                found = detection_at(frame, embryo.circle, scores)
                detections.append(found._replace(pronuclei=pronuclei, fragmentation=grade))
        if not detections:
            return Content(Status.BLURRED, Reason.BLURRED_EMBRYO)
        return Content(Status.COUNTED, detections=tuple(detections))


def _places(search: WindowSearch) -> Iterator[Circle]:
    frame = search.frame
    side = min(frame.width, frame.height)
    if side >= 2 * SMALLEST_RADIUS_PX:
        yield from search.propose()
        yield from propose_glowing(frame)
        # The picture may be cropped to the embryo already, and then an outline is one cell's.
        yield Circle(frame.width / 2, frame.height / 2, side / 2)
        yield from propose_outlined(frame)
        if not search.has_covered(SMALL_RADIUS_PX):
            yield from search.places(search.scan_for(SMALL_RADIUS_PX))[:_LAST_PLACES]


def _why_none_was_found(frame: Pyramid) -> Content:
    """Only a lit, sharp picture shows that the well is empty."""
    if is_blank(frame):
        return Content(Status.NO_EMBRYO, Reason.BLANK)
    if field_is_blurred(frame):
        return Content(Status.BLURRED, Reason.BLURRED_PICTURE)
    return Content(Status.NO_EMBRYO, Reason.EMPTY_WELL)


def _advance(examination: Examination[Content], answer: Floats | None) -> Floats | Content:
    try:
        return next(examination) if answer is None else examination.send(answer)
    except StopIteration as finished:
        conclusion: Content = finished.value
        return conclusion


@contextmanager
def open_detector(settings: Settings, of_stills: bool = False) -> Iterator[Detector]:
    model = load_model(settings.model)
    with open_runner(model, Backend(settings.backend)) as runner:
        yield Detector(model, runner, of_stills)
