"""Pictures in, detections out: locating and counting, which check each other."""

import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice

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
from edgecount.vision.crop import Pyramid, corrected, normalise
from edgecount.vision.locate.cascade import Cascade
from edgecount.vision.locate.dark_field import propose_glowing
from edgecount.vision.locate.lines import refine
from edgecount.vision.locate.membrane import propose_outlined
from edgecount.vision.quality import embryo_is_blurred, field_is_blurred, is_black, is_blank
from edgecount.vision.thumbnail import detection_at, thumbnail

BATCH = 8
_SMALLEST_RADIUS_PX = 32  # too few pixels to tell an embryo from debris
_LOOKS_PER_PLACE = 4
_SETTLED_ERROR = 0.1  # in radii; the network is trained on crops this far off
_EMBRYO_PROBABILITY = 0.8
_CLEAR_ENOUGH = (0.7, 0.6, 0.6)  # after one look, two and three

# Yields crops, is sent the network's answer to each, and returns what it concluded.
Examination = Generator[Floats, Floats, Content]


@dataclass
class _Case:
    examination: Examination
    state: Floats | Content  # the crop that awaits an answer, or the conclusion


class Detector:
    def __init__(self, model: Model, runner: Runner) -> None:
        self.model = model
        self.runner = runner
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

    def _examine(self, picture: Decoded) -> Examination:
        if isinstance(picture.pixels, RejectedPictureError):
            content = Content(picture.pixels.status, picture.pixels.reason)
        else:
            frame = Pyramid(picture.pixels)
            content = yield from self._search(frame)
            content.thumbnail = None if content.detections else thumbnail(frame, None)
        content.digest, content.taken = picture.digest, picture.taken
        return content

    def _search(self, frame: Pyramid) -> Examination:
        if is_black(frame):
            return Content(Status.NO_EMBRYO, Reason.BLANK)
        for place in self._places(frame):
            if found := (yield from self._look(frame, place)):
                circle, scores = found
                if embryo_is_blurred(frame, circle):
                    return Content(Status.BLURRED, Reason.BLURRED_EMBRYO)
                scores = yield from self._look_closer(frame, circle, scores)
                return Content(Status.COUNTED, detections=(detection_at(frame, circle, scores),))
        return _why_none_was_found(frame)

    def _places(self, frame: Pyramid) -> Iterator[Circle]:
        side = min(frame.width, frame.height)
        if side >= 2 * _SMALLEST_RADIUS_PX:
            # The picture may be cropped to the embryo already, and then an outline is one cell's.
            whole = Circle(frame.width / 2, frame.height / 2, side / 2)
            for rough in chain(
                self._cascade.propose(frame),
                propose_glowing(frame),
                [whole],
                propose_outlined(frame),
            ):
                yield refine(frame, rough, self.model.line_weights)

    def _look(
        self, frame: Pyramid, circle: Circle
    ) -> Generator[Floats, Floats, tuple[Circle, Floats] | None]:
        """Follows the network's corrections until the circle settles on an embryo, if it does."""
        outputs = self.model.outputs
        for _ in range(_LOOKS_PER_PLACE):
            answer = yield normalise(frame.cut(circle, self.model.input_px))
            (no_embryo,), error = answer[outputs["no-embryo"]], answer[outputs["circle"]]
            any_embryo = np.logaddexp.reduce(answer[outputs["stage"]])
            probability = np.exp(any_embryo - np.logaddexp(any_embryo, no_embryo))
            if probability < 1 - _EMBRYO_PROBABILITY:
                break
            circle = corrected(circle, error)
            if probability > _EMBRYO_PROBABILITY and np.abs(error).max() < _SETTLED_ERROR:
                return (circle, self._scores(answer)) if _in_view(frame, circle) else None
        return None

    def _look_closer(
        self, frame: Pyramid, circle: Circle, scores: Floats
    ) -> Generator[Floats, Floats, Floats]:
        """Turns an unclear embryo round, because the network's mistakes depend on its angle."""
        looks = [np.exp(scores)]
        for turns, enough in enumerate(_CLEAR_ENOUGH, 1):
            if np.mean(looks, axis=0).max() >= enough:
                break
            answer = yield np.rot90(normalise(frame.cut(circle, self.model.input_px)), turns)
            looks.append(np.exp(self._scores(answer)))
        return np.asarray(np.log(np.mean(looks, axis=0) + 1e-12), np.float32)

    def _scores(self, answer: Floats) -> Floats:
        """The log-probability of each stage, given that there is an embryo."""
        logits = answer[self.model.outputs["stage"]]
        return np.asarray(logits - np.logaddexp.reduce(logits))


def _why_none_was_found(frame: Pyramid) -> Content:
    """Only a lit, sharp picture shows that the well is empty."""
    if is_blank(frame):
        return Content(Status.NO_EMBRYO, Reason.BLANK)
    if field_is_blurred(frame):
        return Content(Status.BLURRED, Reason.BLURRED_PICTURE)
    return Content(Status.NO_EMBRYO, Reason.EMPTY_WELL)


def _advance(examination: Examination, answer: Floats | None) -> Floats | Content:
    try:
        return next(examination) if answer is None else examination.send(answer)
    except StopIteration as finished:
        conclusion: Content = finished.value
        return conclusion


def _in_view(frame: Pyramid, circle: Circle) -> bool:
    """An embryo that the frame's edge cuts deeply is a neighbour, or has cells out of sight."""
    to_edge = min(circle.x, circle.y, frame.width - circle.x, frame.height - circle.y)
    return circle.r >= _SMALLEST_RADIUS_PX and to_edge > 0.6 * circle.r


@contextmanager
def open_detector(settings: Settings) -> Iterator[Detector]:
    model = load_model(settings.model)
    with open_runner(model, Backend(settings.backend)) as runner:
        yield Detector(model, runner)
