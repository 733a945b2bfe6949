"""A chain CRF whose state can only stay or rise, solved exactly.

A path scores the sum of `scores[frame, state]`, plus `rises[frame, from, to]` wherever it rises
on entering a frame. It may start and end in any state, and skip states. Because no state is
entered twice, each needs one running maximum (or log-sum-exp) and no loop over frames.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def best_path(scores: Array, rises: Array) -> NDArray[np.intp]:
    """The state of each frame on the path with the highest score."""
    best, entering = _forward(scores, rises, np.maximum)
    path = np.empty(len(scores), np.intp)
    end, state = len(scores), int(np.argmax(best[-1]))
    while True:
        start = int(np.argmax(entering[:end, state]))
        path[start:end] = state
        if start == 0:
            return path
        end, state = start, int(np.argmax(best[start - 1, :state] + rises[start, :state, state]))


def probabilities(scores: Array, rises: Array) -> Array:
    """[frame, state]: the share of all paths' weight that passes through each."""
    before, _ = _forward(scores, rises, np.logaddexp)
    # Backwards in time with the states reversed, a path rises too.
    mirrored = np.roll(rises[::-1, ::-1, ::-1].swapaxes(1, 2), 1, axis=0)
    after = _forward(scores[::-1, ::-1], mirrored, np.logaddexp)[0][::-1, ::-1]
    through = before + after - scores
    return np.asarray(np.exp(through - np.logaddexp.reduce(through, axis=1, keepdims=True)))


def _forward(scores: Array, rises: Array, combine: np.ufunc) -> tuple[Array, Array]:
    """The combined score of paths up to each [frame, state], and the head start of those that
    enter the state there over one that was in it all along."""
    totals = scores.cumsum(axis=0)
    reached, entering = np.empty_like(scores), np.full_like(scores, -np.inf)
    entering[0] = 0
    for state in range(scores.shape[1]):
        if state:
            arriving = combine.reduce(reached[:-1, :state] + rises[1:, :state, state], axis=1)
            entering[1:, state] = arriving - totals[:-1, state]
        reached[:, state] = combine.accumulate(entering[:, state]) + totals[:, state]
    return reached, entering
