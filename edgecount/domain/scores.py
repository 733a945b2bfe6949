"""What follows from the network's probability of each stage, which lies on the last axis."""

import numpy as np

from edgecount.domain.arrays import Array, Floats, Indices
from edgecount.domain.events import PAPERS_CELLS, counts_in


def by_count(probabilities: Array | Floats, top: int = PAPERS_CELLS) -> Array:
    """The probability of each count, of which the last is `top` or more."""
    counts = np.zeros((*probabilities.shape[:-1], top))
    counts[..., : probabilities.shape[-1]] = probabilities[..., :top]
    counts[..., -1] += probabilities[..., top:].sum(-1)
    return counts


def likeliest(probabilities: Array | Floats) -> tuple[Indices, Array]:
    """The index of the likeliest stage, and the probability of its count."""
    stage, top = probabilities.argmax(-1), counts_in(probabilities.shape[-1])
    count = np.minimum(stage, top - 1)[..., None]
    return stage, np.take_along_axis(by_count(probabilities, top), count, -1)[..., 0]


def has_many_cells(scores: Floats) -> bool:
    """From the log-probabilities of one detection."""
    return bool(by_count(np.exp(scores)).argmax() == PAPERS_CELLS - 1)
