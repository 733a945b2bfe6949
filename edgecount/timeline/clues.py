"""The signs that a count begins at a frame. The CRF scores an onset by their weighted sum."""

from collections.abc import Mapping

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from edgecount.model import CrfWeights
from edgecount.timeline.crf import Array, Chain, Indices
from edgecount.timeline.footage import USUAL_FRAME_SECONDS, Footage

_FLOOR = 0.02  # limits what one odd frame can do
_STILL = 0.015  # change below this is the camera's noise
_BURST = 0.3  # change above this says no more
_CALM_FRAMES = 8


def find_clues(footage: Footage) -> dict[str, Array]:
    """Each is [onset, position]."""
    probabilities, changes, seconds = footage.probabilities, footage.changes, footage.seconds
    onsets = probabilities.shape[1] - 1
    # Neighbouring frames repeat each other's mistakes, so a frame counts for the time that it
    # covers, and a step in the scores is better evidence than their level.
    gaps = np.diff(seconds, prepend=seconds[0] - USUAL_FRAME_SECONDS)
    worth = np.minimum(gaps / USUAL_FRAME_SECONDS, 1)
    gains = np.diff(np.log(probabilities + _FLOOR), axis=1).T * worth
    reached = _without_spikes(probabilities[:, :0:-1].cumsum(1)[:, ::-1].T.clip(0, 1))
    odds = np.log((reached + _FLOOR) / (1 - reached + _FLOOR))
    # A fragment taken for a cell shifts every count, but each division still adds one.
    cells = reached.sum(0)
    motion = np.log((np.minimum(changes, _BURST) + _STILL) / (_BURST + _STILL))
    inner = {
        "division": np.ones(len(changes)),
        "gap": np.log(np.maximum(gaps[1:] / np.median(gaps), 1)),
        **{f"odds over {frames}": _step(odds, frames) for frames in (1, 3, 12)},
        **{f"cells over {frames}": np.tanh(2 * _step(cells, frames)) for frames in (1, 3, 12)},
        **_motion_clues(motion),
    }
    clues = {
        name: np.pad(np.broadcast_to(clue, (onsets, len(changes))), ((0, 0), (1, 1)))
        for name, clue in inner.items()
    }
    return {"frames": np.pad(-gains.cumsum(1), ((0, 0), (1, 0))), **clues}


def weigh(clues: Mapping[str, Array], seconds: Indices, weights: CrfWeights) -> Chain:
    onsets = np.sum([weights.clues[name] * clue for name, clue in clues.items()], axis=0)
    return Chain(onsets, np.array(weights.stage_lengths), seconds)


def _motion_clues(motion: Array) -> dict[str, Array]:
    """A division is a burst of change. Cells heave for hours after it, but seldom before."""
    if not len(motion):
        return {}
    padded = np.pad(motion, (_CALM_FRAMES, 1), constant_values=np.median(motion))
    calm = np.median(sliding_window_view(padded[:-2], _CALM_FRAMES), axis=1)
    return {
        "change": motion,
        "change before": padded[_CALM_FRAMES - 1 : -2],
        "change after": padded[_CALM_FRAMES + 1 :],
        "change lately": calm,
    }


def _without_spikes(series: Array) -> Array:
    padded = np.pad(series, ((0, 0), (1, 1)), "reflect")
    before, after = padded[:, :-2], padded[:, 2:]
    return np.asarray(series.clip(np.minimum(before, after), np.maximum(before, after)))


def _step(series: Array, frames: int) -> Array:
    """The mean after each inner position less the mean before it, shrunk near the ends."""
    count = series.shape[-1]
    sums = np.insert(series.cumsum(-1), 0, 0, axis=-1)
    at = np.arange(1, count)
    reach = np.minimum(np.minimum(at, count - at), frames)
    return np.asarray((sums[..., at + reach] - 2 * sums[..., at] + sums[..., at - reach]) / frames)
