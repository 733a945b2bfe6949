"""One score for each count, from the scores of several focal planes."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from edgecount.analysis.frames.counted import at_least
from edgecount.domain.arrays import Array, Floats

_CLEAR = 0.7
_LASTING_FRAMES = 5
_PLANES_PER_WITNESS = 3  # the more planes there are, the likelier that one of them is wrong


def pooled_scores(scores: Floats, used: NDArray[np.bool_]) -> Floats:
    """[frame, class] from [frame, plane, class]. Each frame must have a plane that is `used`.

    It is the planes' mean, unless some of them go on showing a cell that is hidden in the rest."""
    probabilities = np.exp(scores, dtype=float) * used[..., None]
    planes = used.sum(1)
    mean = probabilities.sum(1) / planes[:, None]
    # A plane far above the rest has not found a cell: it is too blurred, and looks like a morula.
    credible = probabilities.argmax(2) <= mean.argmax(1)[:, None] + 1
    lasting = np.sort(_lasting(at_least(probabilities) * credible[..., None]), axis=1)
    witnesses = np.ceil(planes / _PLANES_PER_WITNESS).astype(int)
    witnessed = lasting[np.arange(len(lasting)), -witnesses]
    reached = np.maximum(at_least(mean), witnessed * (witnessed > _CLEAR))
    pooled = -np.diff(reached, axis=1, append=0).clip(None, -1e-12)
    return np.asarray(np.log(pooled / pooled.sum(1, keepdims=True)), np.float32)


def _lasting(series: Array) -> Array:
    """Cuts down peaks that are too short, and leaves the start of a longer one where it is."""
    padded = np.pad(series, ((_LASTING_FRAMES - 1,) * 2, (0, 0), (0, 0)))
    lows = np.minimum.reduce(list(_shifts(padded)))
    return np.asarray(np.maximum.reduce(list(_shifts(lows))))


def _shifts(series: Array) -> Array:
    return np.moveaxis(sliding_window_view(series, _LASTING_FRAMES, axis=0), -1, 0)
