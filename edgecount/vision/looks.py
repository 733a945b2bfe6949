"""Asks the network about one place in a picture."""

from collections.abc import Generator
from typing import NamedTuple, TypeVar

import numpy as np

from edgecount.domain.arrays import Floats
from edgecount.domain.events import STAGES
from edgecount.domain.pictures import Circle
from edgecount.domain.scores import has_many_cells, likeliest
from edgecount.model import Model
from edgecount.vision.crop import CLOSE_RADII, WIDE_RADII, Pyramid, corrected, normalise
from edgecount.vision.locate.lines import refine

SMALLEST_RADIUS_PX = 32  # too few pixels to tell an embryo from debris
SMALL_RADIUS_PX = 37  # a search for this radius reaches down to the smallest
SURE_ODDS = 4.3  # 99% of real embryos have more, and a clump of a few embryos has less
_LOOKS_PER_PLACE = 4
_SETTLED_ERROR = 0.1  # in radii; the network is trained on crops this far off
_EMBRYO_ODDS = np.log(4)
_CLEAR_ENOUGH = (0.7, 0.6, 0.6)  # after one look, two and three
_FULL = STAGES.index("B")
_MAYBE_ZYGOTE, _MAYBE_BLASTOCYST = np.log(0.2), 0.2

Conclusion = TypeVar("Conclusion")
# Yields crops, is sent the network's answer to each, and returns what it concluded.
Examination = Generator[Floats, Floats, Conclusion]


class Candidate(NamedTuple):
    """What the network takes for an embryo."""

    circle: Circle
    scores: Floats  # the log-probability of each stage, given that it is one
    odds: float  # the log-odds that it is one
    answer: Floats

    @property
    def has_many_cells(self) -> bool:
        return has_many_cells(self.scores)


def look(model: Model, frame: Pyramid, rough: Circle) -> Examination[Candidate | None]:
    """Follows the network's corrections until the circle settles on an embryo, if it does."""
    circle = refine(frame, rough, model.line_weights)
    for _ in range(_LOOKS_PER_PLACE):
        answer = yield normalise(frame.cut(circle, model.input_px))
        (no_embryo,), error = answer[model.outputs["no-embryo"]], answer[model.outputs["circle"]]
        odds = float(np.logaddexp.reduce(answer[model.outputs["stage"]]) - no_embryo)
        if odds < -_EMBRYO_ODDS:
            break
        circle = corrected(circle, error)
        if odds > _EMBRYO_ODDS and np.abs(error).max() < _SETTLED_ERROR:
            found = Candidate(circle, _scores(model, answer), odds, answer)
            return found if _is_countable(frame, found) else None
    return None


def look_closer(
    model: Model, frame: Pyramid, embryo: Candidate, is_alone: bool
) -> Examination[tuple[Floats, int | None]]:
    """Its scores and its grade of fragmentation. An embryo whose count is unclear is turned round,
    because the network's mistakes depend on its angle. So is one in a picture that `is_alone`,
    with no frames beside it to make up for them."""
    answers, looks = [embryo.answer], [np.exp(embryo.scores)]
    for turns, enough in enumerate(_CLEAR_ENOUGH, 1):
        if not is_alone and likeliest(np.mean(looks, axis=0))[1] >= enough:
            break
        answers.append((yield np.rot90(normalise(frame.cut(embryo.circle, model.input_px)), turns)))
        looks.append(np.exp(_scores(model, answers[-1])))
    grades = model.outputs.get("fragmentation")
    scores = np.asarray(np.log(np.mean(looks, axis=0) + 1e-12), np.float32)
    return scores, grades and int(np.sum(answers, axis=0)[grades].argmax())


def look_for_pronuclei(
    model: Model, frame: Pyramid, embryo: Candidate
) -> Examination[float | None]:
    """The log-odds that one shows. They are too small to be seen in the crop of a whole embryo."""
    if not model.sees_pronuclei or embryo.scores[0] < _MAYBE_ZYGOTE:
        return None
    answer = yield normalise(frame.cut(embryo.circle, model.input_px, CLOSE_RADII))
    return round(float(answer[model.outputs["pronuclei"]][0]), 2)


def look_for_hatching(
    model: Model, frame: Pyramid, circle: Circle, scores: Floats
) -> Examination[Floats]:
    """The scores, with a wider look deciding whether a blastocyst has come through its zona."""
    chances = np.exp(scores)
    if "hatching" not in model.outputs or len(scores) < len(STAGES):
        return scores
    if (blastocyst := chances[_FULL:].sum()) < _MAYBE_BLASTOCYST:
        return scores
    answer = yield normalise(frame.cut(circle, model.input_px, WIDE_RADII))
    hatching = 1 / (1 + np.exp(-answer[model.outputs["hatching"]][0]))
    inside = chances[_FULL:-1] + 1e-9
    chances[_FULL:] = blastocyst * np.append((1 - hatching) * inside / inside.sum(), hatching)
    return np.asarray(np.log(chances + 1e-12), np.float32)


def radii_to_edge(frame: Pyramid, circle: Circle) -> float:
    return min(circle.x, circle.y, frame.width - circle.x, frame.height - circle.y) / circle.r


def _scores(model: Model, answer: Floats) -> Floats:
    logits = answer[model.outputs["stage"]]
    return np.asarray(logits - np.logaddexp.reduce(logits))


def _is_countable(frame: Pyramid, found: Candidate) -> bool:
    """An embryo that the frame's edge cuts deeply is a neighbour, or has cells out of sight."""
    # A circle may be a little too small, but much debris is that size.
    least = 0.85 * SMALLEST_RADIUS_PX if found.odds > SURE_ODDS else SMALL_RADIUS_PX
    return found.circle.r >= least and radii_to_edge(frame, found.circle) > 0.6
