"""Abnormal cleavage. These flags describe it, and say nothing about viability."""

from collections.abc import Collection, Iterator, Mapping

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from edgecount.analysis.frames.counted import CountedFrames, at_least
from edgecount.analysis.timeline.uncertainty import Solution
from edgecount.domain.arrays import Indices
from edgecount.domain.flags import Flag, significant
from edgecount.domain.species import Species
from edgecount.domain.timelines import EventTime

_SUSTAINED_FRAMES, _SUSTAINED_SECONDS = 8, 2 * 3600
_HIDING_CELLS = 5
_CLEARLY_REACHED, _CLEARLY_NOT = 0.85, 0.2
# The first cells of each cycle are born at one event, and the first of them divides at the other.
_LATER_CYCLES = ("t3", "t5"), ("t5", "t9")


def cleavage_flags(
    solution: Solution,
    events: Mapping[str, EventTime],
    species: Species,
    doubted: Collection[object],
) -> Iterator[Flag]:
    """Nothing is said on the strength of an event that is `doubted`."""
    sure = {name: each for name, each in events.items() if name not in doubted}
    yield from _direct_cleavage(sure, species.direct_cleavage_hours or -1)
    if fall := _sustained_fall(solution.counted, solution.path):
        yield Flag("fewer-cells", cells=fall[0], frame=fall[1])


def _direct_cleavage(events: Mapping[str, EventTime], limit: float) -> Iterator[Flag]:
    if (two := events.get("t2")) and (three := events.get("t3")):
        if two.frame == three.frame:
            yield Flag("one-to-three", frame=two.frame)
        elif two.hours is not None and three.hours is not None:  # noqa: SIM102
            if (cycle := round(three.hours - two.hours, 4)) <= limit:
                yield Flag("short-second-cycle", hours=significant(cycle, 3))
    for born, divides in _LATER_CYCLES:
        if (start := events.get(born)) and (end := events.get(divides)):
            times = [start.hours_low, start.hours, end.hours, end.hours_high]
            # These counts are less sure, so the whole of both ranges must agree.
            earliest, first, second, latest = np.array(times, float).tolist()
            if latest - earliest <= limit:
                hours = significant(second - first, 3)
                yield Flag("short-later-cycle", event=divides, earlier=born, hours=hours)


def _sustained_fall(counted: CountedFrames, path: Indices) -> tuple[int, int] | None:
    """The count and frame, from the network's own scores: the CRF's count cannot fall.

    From five on, cells hide behind each other, so nothing after that counts."""
    if len(counted.frames) < 2:
        return None
    span = max(_SUSTAINED_FRAMES, int(_SUSTAINED_SECONDS / np.median(np.diff(counted.seconds))))
    if len(counted.frames) < 2 * span:
        return None
    reached = at_least(counted.probabilities[:, 1:])[:, : _HIDING_CELLS - 1]
    means = sliding_window_view(reached, span, axis=0).mean(2)
    was_reached = np.maximum.accumulate(means > _CLEARLY_REACHED)
    fallen = was_reached[:, :-1] & ~was_reached[:, -1:] & (means[:, :-1] < _CLEARLY_NOT)
    # A count that the timeline has not accepted was of lobes or fragments, which come and go.
    fallen &= path[: len(fallen), None] > np.arange(fallen.shape[1])
    for start, onset in np.argwhere(fallen)[:1]:
        return int(onset) + 2, int(counted.frames[start])
    return None
