"""One embryo's counts and divisions, as a pure function of what was seen in its pictures."""

from collections.abc import Mapping, Sequence

import numpy as np

from edgecount.analysis.frames.counted import counted_frames
from edgecount.analysis.timeline.cleavage import find_findings
from edgecount.analysis.timeline.clues import weigh
from edgecount.analysis.timeline.uncertainty import Evidence, find_doubts
from edgecount.domain.arrays import Array
from edgecount.domain.models import CrfWeights
from edgecount.domain.pictures import Content, Status
from edgecount.domain.timelines import Division, FrameCount, Timeline

RANGE_PROBABILITY = 0.95


def solve(
    observations: Sequence[Content],
    numbers: Sequence[int | str],
    frame_hours: Mapping[int, float],
    weights: CrfWeights,
    held: Mapping[int, int | None] | None = None,
) -> Timeline:
    """`numbers` holds each picture's frame number, or the reason why it has none. `held` has the
    frame at which a person says that each count begins, or None if it never does."""
    held = held or {}
    filmed = [number for number in numbers if isinstance(number, int)]
    times = {frame: hours * 3600 for frame, hours in frame_hours.items()}

    def hours(frame: int | None) -> float | None:
        return round(frame_hours[frame], 4) if frame is not None and frame in frame_hours else None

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
    steady = counted_frames([observations[index] for index in indices], order, times)
    chain = weigh(steady, weights)
    ends = {cells - 2: np.inf if frame is None else frame for cells, frame in held.items()}
    chain.hold({onset: int(steady.frames.searchsorted(end)) for onset, end in ends.items()})
    onsets = chain.probabilities()
    reached = onsets.cumsum(1)[:, :-1].clip(0, 1)  # [onset, frame]
    # Each onset is its median, which has the least expected error.
    path = (reached >= 0.5).sum(0)
    belief = -np.diff(reached, axis=0, prepend=1, append=0)
    confidence = belief[path, np.arange(len(path))].clip(0, 1).round(4)
    # A frame whose circle strays takes the count of the one before.
    sources = np.maximum(steady.frames.searchsorted(order, "right") - 1, 0)
    scores = np.array([observations[index].scores for index in indices])
    smoothed = path[sources]
    for cells, frame in held.items():
        if frame is not None:
            smoothed = np.maximum(smoothed, (cells - 1) * (np.array(order) >= frame))
    columns = (
        scores.argmax(1),
        smoothed,
        confidence[sources],
        np.exp(scores.max(1), dtype=float).round(3),
    )
    counts = zip(*(column.tolist() for column in columns), strict=True)
    for index, number, count in zip(indices, order, counts, strict=True):
        frames[index] = FrameCount(Status.COUNTED, None, number, hours(number), *count)
    divisions = []
    for onset in range(path[0], path[-1]):
        at, low, high = steady.frames[list(_median_and_range(reached[onset]))].tolist()
        # A person can read a frame that was not counted, and no lower count begins after it.
        if (given := held.get(onset + 2)) is not None:
            at, low, high = given, max(frame for frame in filmed if frame < given), given
        at = min([at, *(f for cells, f in held.items() if cells > onset + 2 and f is not None)])
        earliest = max((frame for frame in times if frame <= low), default=None)
        latest = min((frame for frame in times if frame >= high), default=None)
        divisions.append(Division(onset + 2, at, low, high, *map(hours, (at, earliest, latest))))
    doubts = [
        f"t{each.cells}: frame {each.frame} has no capture time."
        for each in divisions
        if times and each.hours is None
    ]
    doubts += find_doubts(Evidence(steady, reached, path, (min(filmed), max(filmed)), times))
    findings = find_findings(steady, divisions, int(path[-1]) + 1, timed=len(times) > 1)
    return Timeline(frames, divisions, doubts, list(findings))


def _median_and_range(reached: Array) -> tuple[int, int, int]:
    """Indices of the first frame that has probably reached a count, the last that surely has not,
    and the first that surely has. Only counted frames are here, so a gap widens the range."""
    tail = (1 - RANGE_PROBABILITY) / 2
    at, low, high = (int((reached < level).sum()) for level in (0.5, tail, 1 - tail))
    return at, max(low - 1, 0), min(high, len(reached) - 1)
