"""One embryo's counts and divisions, as a pure function of what was seen in its pictures."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from edgecount.records import Division, FrameCount, Observation, Status, Timeline
from edgecount.timeline import crf
from edgecount.timeline.doubts import Evidence, find_doubts

RANGE_PROBABILITY = 0.95


def solve(
    observations: Sequence[Observation],
    numbers: Sequence[int | str],
    interval_minutes: float | None,
    weights: dict[str, float],
) -> Timeline:
    """`numbers` holds each picture's frame number, or the reason why it has none."""
    first = min((number for number in numbers if isinstance(number, int)), default=0)

    def hours(frame: int) -> float | None:
        return round((frame - first) * interval_minutes / 60, 4) if interval_minutes else None

    frames, counted = [], []
    for index, (seen, number) in enumerate(zip(observations, numbers, strict=True)):
        if isinstance(number, int):
            frames.append(FrameCount(seen.status, seen.reason, number, hours(number)))
            if seen.status is Status.COUNTED:
                counted.append((number, index))
        elif seen.status is Status.COUNTED:
            frames.append(FrameCount(Status.UNNUMBERED, number, None, None))
        else:
            frames.append(FrameCount(seen.status, seen.reason, None, None))
    if not counted:
        return Timeline(frames, [], [])

    order, indices = zip(*sorted(counted), strict=True)
    scores = np.array([observations[index].scores for index in indices], float)
    path, belief = _smooth(scores, weights)
    confidence = belief[np.arange(len(path)), path].round(4)
    counts = zip(scores.argmax(1).tolist(), path.tolist(), confidence.tolist(), strict=True)
    for index, number, count in zip(indices, order, counts, strict=True):
        frames[index] = FrameCount(Status.COUNTED, None, number, hours(number), *count)
    divisions = []
    for state in range(path[0] + 1, path[-1] + 1):
        at, low, high = (order[index] for index in _onset(path, belief, state))
        divisions.append(Division(state + 1, at, low, high, hours(at), hours(low), hours(high)))
    circles = np.array([observations[index].circle for index in indices])
    evidence = Evidence(np.array(order), np.exp(scores), path, circles)
    return Timeline(frames, divisions, list(find_doubts(evidence, divisions)))


def _smooth(scores: crf.Array, weights: dict[str, float]) -> tuple[NDArray[np.intp], crf.Array]:
    frames, states = scores.shape
    # The floor limits what one odd frame can do. The weight is below 1 because neighbouring frames
    # repeat each other's mistakes.
    evidence = weights["frame_weight"] * np.log(np.exp(scores) + weights["floor"])
    rises = np.full((frames, states, states), -weights["rise_cost"])
    return crf.best_path(evidence, rises), crf.probabilities(evidence, rises)


def _onset(path: NDArray[np.intp], belief: crf.Array, state: int) -> tuple[int, int, int]:
    """Indices of the first frame in `state` or above, the last that is surely before it, and the
    first that is surely not. Only counted frames are here, so a gap widens the range."""
    at = int(np.argmax(path >= state))
    reached = belief[:, state:].sum(1)
    tail = (1 - RANGE_PROBABILITY) / 2
    low = min(int((reached < tail).sum()), at) - 1
    high = max(int((reached < 1 - tail).sum()), at)
    return at, max(low, 0), min(high, len(path) - 1)
