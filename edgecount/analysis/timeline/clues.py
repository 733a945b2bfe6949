"""The signs that a division happens at a frame."""

from typing import NamedTuple

import numpy as np

from edgecount.analysis.frames.counted import USUAL_FRAME_SECONDS, CountedFrames, at_least
from edgecount.domain.arrays import Array, Indices
from edgecount.domain.events import MOST_CELLS, PAPERS_CELLS, counts_in
from edgecount.domain.scores import by_count

_FLOOR = 0.02  # limits what one odd frame can do
STILL = 0.015  # change below this is the camera's noise
_BURST = 0.3  # change above this says no more
_SPANS = (1, 3, 12)  # in frames
_CALM_FRAMES = 8
_LEAST_WORTH = 30  # of a whole recording, in usual frames
_OVERCOUNT, _MOST_OVERCOUNT, _FEW_GRADES = 0.35, 0.4, 4


class Clues(NamedTuple):
    frames: Array  # [division, position]: how well all the frames' scores fit an onset there
    local: dict[str, Array]  # each [division, position], and zero before and after the recording


def find_clues(counted: CountedFrames) -> Clues:
    """Of the divisions. A step in the scores is better evidence of one than their level."""
    stages, seconds = counted.probabilities.shape[1], counted.seconds
    probabilities, gaps = by_count(counted.probabilities, min(stages, MOST_CELLS)), np.diff(seconds)
    grade = _usual_grade(counted)
    fits = _allowing_for_fragments(probabilities, grade)
    gains = np.diff(np.log(fits + _FLOOR), axis=1).T * worth_of(seconds)
    reached = _without_spikes(at_least(probabilities[:, 1:]).T.clip(0, 1))
    onset = np.arange(len(reached))[:, None]
    clear_before, clear_after = _means_either_side(3 * (probabilities.max(1) - 0.6), _SPANS[-1])
    inner = {
        "division": np.ones(1),
        "first division": 1.0 * (onset == 0),
        "last division": 1.0 * (onset == len(reached) - 1),
        "first of its cycle": 1.0 * np.isin(onset + 1, (2, 4, 8)),
        "fifth cell": 1.0 * (onset == PAPERS_CELLS - 2),
        "later division": 1.0 * (onset > PAPERS_CELLS - 2),
        "clarity": 5 * (by_count(probabilities, counts_in(stages)).max(1).mean() - 0.8),
        "gap": np.log((gaps / np.median([USUAL_FRAME_SECONDS, *gaps])).clip(1, 50)),
        **_count_clues(reached),
        "clarity before": clear_before,
        "clarity after": clear_after,
        "fragmentation": np.array(grade),
        **_motion_clues("change", counted.changes),
        **_motion_clues("movement", counted.movements),
    }
    local = np.zeros((len(inner), len(reached), len(seconds) + 1))
    for padded, clue in zip(local, inner.values(), strict=True):
        padded[:, 1:-1] = clue
    return Clues(by_position(gains), dict(zip(inner, local, strict=True)))


def _usual_grade(counted: CountedFrames) -> float:
    """The mean of the frames that seem to have two to six cells, where fragments show best."""
    early = np.isin(counted.probabilities.argmax(1), range(1, PAPERS_CELLS + 1))
    known = counted.grades[early & ~np.isnan(counted.grades)]
    return float(known.sum() / (len(known) + _FEW_GRADES))


def _allowing_for_fragments(probabilities: Array, grade: float) -> Array:
    """How well each frame fits each true count, if some of what was counted may be fragments."""
    counts = np.arange(probabilities.shape[1])
    extra = counts[:, None] - counts
    chances = min(_OVERCOUNT * grade, _MOST_OVERCOUNT) ** np.abs(extra) * (extra >= 0)
    chances[1:, 0] = 0  # They come with the first division.
    return np.asarray(probabilities @ chances)


def worth_of(seconds: Indices) -> Array:
    """Neighbouring frames repeat each other's mistakes, so each counts for the time it covers."""
    worth = np.minimum(np.diff(seconds, prepend=-np.inf) / USUAL_FRAME_SECONDS, 1)
    # However few they are, clear frames must outweigh the many stages that they might have had.
    return np.asarray(worth * max(_LEAST_WORTH / worth.sum(), 1))


def by_position(gains: Array) -> Array:
    """From what each frame gains by having passed an onset, the onset's score at each position."""
    return np.pad(-gains.cumsum(1), ((0, 0), (1, 0)))


def log_odds(probabilities: Array) -> Array:
    return np.asarray(np.log((probabilities + _FLOOR) / (1 - probabilities + _FLOOR)))


def _count_clues(reached: Array) -> dict[str, Array]:
    odds = log_odds(reached) / 4
    clues: dict[str, Array] = {}
    for span in _SPANS:
        before, after = _means_either_side(reached, span)
        earlier_odds, later_odds = _means_either_side(odds, span)
        step = after - before
        clues |= {
            f"reached in {span} before": 2 * before - 1,
            f"reached in {span} after": 2 * after - 1,
            f"odds over {span}": np.tanh(2 * (later_odds - earlier_odds)),
            # A fragment taken for a cell shifts every count, but each division still adds one.
            f"lower counts over {span}": step.cumsum(0) - step,
            f"higher counts over {span}": step.sum(0) - step.cumsum(0),
        }
    return clues


def _motion_clues(name: str, changes: Array) -> dict[str, Array]:
    """A division is a burst of change. Cells heave for hours after it, but seldom before."""
    motion = np.log((np.minimum(changes, _BURST) + STILL) / STILL) - 1.5
    usual = np.median(motion) if len(motion) else 0.0
    padded = np.pad(motion, 1, constant_values=usual)
    before, after = _means_either_side(padded, _CALM_FRAMES)
    return {
        name: motion,
        f"{name} before": padded[:-2],
        f"{name} after": padded[2:],
        f"{name} lately": before[:-1],
        f"{name} to come": after[1:],
        f"{name} as a rule": np.array(usual),
    }


def _without_spikes(series: Array) -> Array:
    padded = np.pad(series, ((0, 0), (1, 1)), "reflect")
    before, after = padded[:, :-2], padded[:, 2:]
    return np.asarray(series.clip(np.minimum(before, after), np.maximum(before, after)))


def _means_either_side(series: Array, span: int) -> tuple[Array, Array]:
    """Before and after each point between two values."""
    count = series.shape[-1]
    sums = np.insert(series.cumsum(-1), 0, 0, axis=-1)
    at = np.arange(1, count)
    start, end = np.maximum(at - span, 0), np.minimum(at + span, count)
    before, after = sums[..., at] - sums[..., start], sums[..., end] - sums[..., at]
    return before / (at - start), after / (end - at)
