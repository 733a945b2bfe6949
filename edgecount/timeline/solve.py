"""One embryo's counts and divisions, as a pure function of what was seen in its pictures."""

from collections.abc import Sequence

import numpy as np

from edgecount.model import CrfWeights
from edgecount.records import Division, FrameCount, Observation, Status, Timeline
from edgecount.timeline.change import changes
from edgecount.timeline.clues import USUAL_FRAME_SECONDS, Footage, find_clues, weigh
from edgecount.timeline.crf import Array
from edgecount.timeline.doubts import Evidence, find_doubts

RANGE_PROBABILITY = 0.95


def solve(
    observations: Sequence[Observation],
    numbers: Sequence[int | str],
    interval_minutes: float | None,
    weights: CrfWeights,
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
    footage = as_footage([observations[index] for index in indices], order, interval_minutes)
    onsets = weigh(find_clues(footage), footage.seconds, weights).probabilities()
    reached = onsets.cumsum(1)[:, :-1].clip(0, 1)  # [onset, frame]
    # Each onset is its median, which has the least expected error.
    path = (reached >= 0.5).sum(0)
    belief = -np.diff(reached, axis=0, prepend=1, append=0)
    confidence = belief[path, np.arange(len(path))].clip(0, 1).round(4)
    raw = footage.probabilities.argmax(1)
    counts = zip(raw.tolist(), path.tolist(), confidence.tolist(), strict=True)
    for index, number, count in zip(indices, order, counts, strict=True):
        frames[index] = FrameCount(Status.COUNTED, None, number, hours(number), *count)
    divisions = []
    for onset in range(path[0], path[-1]):
        at, low, high = (order[index] for index in _median_and_range(reached[onset]))
        divisions.append(Division(onset + 2, at, low, high, hours(at), hours(low), hours(high)))
    circles = np.array([observations[index].circle for index in indices])
    evidence = Evidence(np.array(order), footage, reached, path, circles)
    return Timeline(frames, divisions, list(find_doubts(evidence)))


def as_footage(
    counted: Sequence[Observation], numbers: Sequence[int], interval_minutes: float | None
) -> Footage:
    frame_seconds = interval_minutes * 60 if interval_minutes else USUAL_FRAME_SECONDS
    elapsed = np.array([number - numbers[0] for number in numbers], float) * max(frame_seconds, 1)
    return Footage(
        probabilities=np.exp(np.array([seen.scores for seen in counted], float)),
        changes=changes([seen.sketch or b"" for seen in counted]),
        seconds=elapsed.clip(0, 2**53).astype(np.int64),
    )


def _median_and_range(reached: Array) -> tuple[int, int, int]:
    """Indices of the first frame that has probably reached a count, the last that surely has not,
    and the first that surely has. Only counted frames are here, so a gap widens the range."""
    tail = (1 - RANGE_PROBABILITY) / 2
    at, low, high = (int((reached < level).sum()) for level in (0.5, tail, 1 - tail))
    return at, max(low - 1, 0), min(high, len(reached) - 1)
