"""The CRF's score for each onset at each position."""

import numpy as np

from edgecount.analysis.frames.counted import USUAL_FRAME_SECONDS, CountedFrames, at_least
from edgecount.analysis.timeline.clues import STILL, by_position, find_clues, log_odds, worth_of
from edgecount.analysis.timeline.crf import BANDS, Chain
from edgecount.domain.arrays import Array
from edgecount.domain.events import MOST_CELLS, STAGES
from edgecount.domain.timelines import CrfWeights
from edgecount.errors import ModelError

_EXPANSION, _EXPANDED_SIZE = STAGES.index("EB") - MOST_CELLS, 1.09
_LEAST_HATCHING_ODDS = -1.5
_GRADUAL_CHANCE = np.log(1 / 35)  # that a late stage ends in a given frame, as a rule
_FRAMES_TO_MEASURE = 30  # for its size before it grows


def weigh(counted: CountedFrames, weights: CrfWeights) -> Chain:
    """Clues act through a layer of units, as a burst of change means little without a step in the
    counts, and a step little in a fragmented embryo without a burst."""
    frames, local = find_clues(counted)
    if not weights.clues or not weights.clues.keys() <= local.keys():
        raise ModelError("This model has no weights for timing divisions. Give another --model.")
    used = [name for name in local if name in weights.clues]
    inputs = np.array([weights.clues[name] for name in used])
    units = np.maximum(np.stack([local[name] for name in used], axis=-1) @ inputs, 0)
    scores = units @ np.transpose([weights.units, weights.skip_units or np.zeros(len(inputs.T))])
    gradual = gradual_onsets(counted, weights.gradual)
    frames = np.reshape(weights.frames, (-1, 1)) * frames
    return chain_of(counted, frames, scores, gradual, weights.stage_lengths)


def chain_of(
    counted: CountedFrames, frames: Array, scores: Array, gradual: Array, lengths: list[list[float]]
) -> Chain:
    """`scores` is [division, position, (onset, skip)], from the clues."""
    onsets = np.vstack([frames + scores[..., 0], gradual])
    skips = np.vstack([scores[1:, :, 1], np.zeros_like(gradual)])
    return Chain(onsets, np.reshape(lengths, (-1, BANDS)), counted.seconds, skips)


def gradual_onsets(counted: CountedFrames, weight: float) -> Array:
    """From tM on no frame stands out, so the level of the scores is all the evidence."""
    reached = at_least(counted.probabilities)[:, MOST_CELLS:].T.clip(0, 1)
    odds = log_odds(reached)
    odds[_EXPANSION : _EXPANSION + 1] += _growth_odds(counted)
    # One that has left its zona looks like any expanded blastocyst.
    odds[_EXPANSION + 1 :] = np.maximum(odds[_EXPANSION + 1 :], _LEAST_HATCHING_ODDS)
    onsets = weight * by_position(odds * worth_of(counted.seconds))
    onsets[:, 1:-1] += _GRADUAL_CHANCE + np.log(np.diff(counted.seconds) / USUAL_FRAME_SECONDS)
    # No stage begins while the picture stays the same.
    onsets[:, 1:-1] += 2 * np.log((counted.movements / STILL).clip(0.02, 1))
    return onsets


def _growth_odds(counted: CountedFrames) -> Array | float:
    """For tEB. A crop hides the embryo's size, but the zona thins as it grows."""
    radii = counted.circles[:, 2]
    cleaving = radii[counted.probabilities.argmax(1) < MOST_CELLS]
    if len(cleaving) < _FRAMES_TO_MEASURE:
        return 0
    return np.asarray(2 * np.tanh((radii / np.median(cleaving) - _EXPANDED_SIZE) / 0.04))
