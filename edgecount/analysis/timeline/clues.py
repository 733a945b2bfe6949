"""The signs that a count begins at a frame, and the score that the CRF gives them together."""

from typing import NamedTuple

import numpy as np

from edgecount.analysis.frames.counted import USUAL_FRAME_SECONDS, CountedFrames, at_least
from edgecount.analysis.timeline.crf import Chain
from edgecount.domain.arrays import Array
from edgecount.domain.timelines import CrfWeights
from edgecount.errors import ModelError

_FLOOR = 0.02  # limits what one odd frame can do
_STILL = 0.015  # change below this is the camera's noise
_BURST = 0.3  # change above this says no more
_SPANS = (1, 3, 12)  # in frames
_CALM_FRAMES = 8
_LEAST_WORTH = 30  # of a whole recording, in usual frames


class Clues(NamedTuple):
    frames: Array  # [onset, position]: how well all the frames' scores fit an onset there
    local: dict[str, Array]  # each [onset, position], and zero before and after the recording


def find_clues(counted: CountedFrames) -> Clues:
    probabilities, seconds = counted.probabilities, counted.seconds
    # Neighbouring frames repeat each other's mistakes, so a frame counts for the time that it
    # covers, and a step in the scores is better evidence than their level.
    gaps = np.diff(seconds, prepend=seconds[0] - USUAL_FRAME_SECONDS)
    worth = np.minimum(gaps / USUAL_FRAME_SECONDS, 1)
    # However few they are, clear frames must outweigh the many counts that they might have had.
    worth *= max(_LEAST_WORTH / worth.sum(), 1)
    gains = np.diff(np.log(probabilities + _FLOOR), axis=1).T * worth
    reached = _without_spikes(at_least(probabilities[:, 1:]).T.clip(0, 1))
    onset = np.arange(len(reached))[:, None]
    inner = {
        "division": np.ones(1),
        "first division": 1.0 * (onset == 0),
        "last division": 1.0 * (onset == len(reached) - 1),
        "clarity": 5 * (probabilities.max(1).mean() - 0.8),
        "gap": np.log((gaps[1:] / np.median(gaps)).clip(1, 50)),
        **_count_clues(reached),
        **_motion_clues(counted.changes),
    }
    local = np.zeros((len(inner), len(reached), len(seconds) + 1))
    for padded, clue in zip(local, inner.values(), strict=True):
        padded[:, 1:-1] = clue
    return Clues(np.pad(-gains.cumsum(1), ((0, 0), (1, 0))), dict(zip(inner, local, strict=True)))


def weigh(counted: CountedFrames, weights: CrfWeights) -> Chain:
    """Clues act through a layer of units, as a burst of change means little without a step in the
    counts, and a step little in a fragmented embryo without a burst."""
    frames, local = find_clues(counted)
    if weights.clues.keys() != local.keys():
        raise ModelError("This model has no weights for timing divisions. Give another --model.")
    inputs = np.array([weights.clues[name] for name in local])
    units = np.maximum(np.stack(list(local.values()), axis=-1) @ inputs, 0)
    onsets = weights.frames * frames + units @ weights.units
    return Chain(onsets, np.array(weights.stage_lengths), counted.seconds)


def _count_clues(reached: Array) -> dict[str, Array]:
    odds = np.log((reached + _FLOOR) / (1 - reached + _FLOOR)) / 4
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


def _motion_clues(changes: Array) -> dict[str, Array]:
    """A division is a burst of change. Cells heave for hours after it, but seldom before."""
    motion = np.log((np.minimum(changes, _BURST) + _STILL) / _STILL) - 1.5
    usual = np.median(motion) if len(motion) else 0.0
    padded = np.pad(motion, 1, constant_values=usual)
    before, after = _means_either_side(padded, _CALM_FRAMES)
    return {
        "change": motion,
        "change before": padded[:-2],
        "change after": padded[2:],
        "change lately": before[:-1],
        "change to come": after[1:],
        "change as a rule": np.array(usual),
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
