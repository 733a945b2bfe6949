"""Calibrates a network and fits its CRF, from its answers on embryos that it did not learn from."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from edgecount.analysis.frames.counted import seconds_at
from edgecount.domain.arrays import Array
from edgecount.domain.events import stages_up_to, timed_by
from edgecount.domain.timelines import CrfWeights
from edgecount.evaluation.labelled import LabelledEmbryo
from edgecount.training.fit_timeline import AnnotatedFrames, cuts, fit_weights

_TEMPERATURES = np.exp(np.linspace(math.log(0.5), math.log(3), 73))
_PRIOR_EMBRYOS = 2  # so many more are imagined, on which the network is calibrated already
_EMBRYOS_TO_SHARPEN = 10  # a few easy embryos are no reason to be surer
_MOST_RECORDINGS = 150


class Tuner:
    def __init__(self, top: int, seed: int) -> None:
        self._top = top
        self._rng = np.random.default_rng(seed)
        self._losses: list[Array] = []  # of each embryo, at each temperature
        self._cuts: list[AnnotatedFrames] = []
        self.recordings = 0

    @property
    def embryos(self) -> int:
        return len(self._losses)

    def add(self, embryo: LabelledEmbryo) -> None:
        least, most = np.minimum(embryo.spans, self._top).T
        known = [
            (found.scores, least[at] - 1)
            for at, frame in enumerate(embryo.frames)
            if (found := frame.content.central) and 0 < least[at] == most[at]
        ]
        if not known:
            return
        scores, true = map(np.array, zip(*known, strict=True))
        right = (_tempered(scores, each)[np.arange(len(true)), true] for each in _TEMPERATURES)
        self._losses.append(np.array([-each.mean() for each in right]))
        if embryo.is_recording and len(known) > 1 and self.recordings < _MOST_RECORDINGS:
            contents = {frame.number: frame.content for frame in embryo.frames}
            bounds = _event_bounds(embryo, self._top)
            self._cuts += cuts(contents, embryo.seconds, bounds, self._rng)
            self.recordings += 1

    def temperature(self) -> float:
        """What the logits are to be divided by. Each embryo has the same say."""
        if not self.embryos:
            return 1
        best = float(_TEMPERATURES[np.sum(self._losses, axis=0).argmin()])
        best = best if self.embryos >= _EMBRYOS_TO_SHARPEN else max(best, 1)
        return round(math.pow(best, self.embryos / (self.embryos + _PRIOR_EMBRYOS)), 3)

    def crf(self, prior: CrfWeights, is_overdue: Callable[[], bool]) -> CrfWeights:
        """For the calibrated network. The stage lengths are the prior's."""
        temperature, calibrated = self.temperature(), []
        for counted, events in self._cuts:
            scores = _tempered(np.log(counted.probabilities + 1e-12), temperature)
            calibrated.append(
                AnnotatedFrames(counted._replace(probabilities=np.exp(scores)), events)
            )
        if not calibrated:
            return prior
        return fit_weights(calibrated, prior, self._rng, is_overdue)


def event_seconds(embryo: LabelledEmbryo, top: int) -> Array:
    """The time of each event up to the stage `top` that was filmed, and NaN for the others."""
    events = timed_by(stages_up_to(top))
    frames = np.array([embryo.true_events.get(each, np.nan) for each in events])
    filmed = (embryo.numbers[0] < frames) & (frames <= embryo.numbers[-1])
    return np.where(
        filmed, seconds_at(np.where(filmed, frames, 0).tolist(), embryo.seconds), np.nan
    )


def _event_bounds(embryo: LabelledEmbryo, top: int) -> Sequence[tuple[float, float]]:
    """The first frame that may have each stage, and the first that surely has."""
    frames, (least, most) = np.array(embryo.numbers, float), embryo.spans.T
    return [
        (frames[most >= cells].min(initial=np.inf), frames[least >= cells].min(initial=np.inf))
        for cells in range(2, top + 1)
    ]


def _tempered(scores: Array, temperature: float) -> Array:
    scaled = scores / temperature
    return np.asarray(scaled - np.logaddexp.reduce(scaled, axis=1, keepdims=True))
