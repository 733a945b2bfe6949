"""Abnormal cleavage. These flags describe it, and say nothing about viability."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from edgecount.analysis.frames.counted import CountedFrames, at_least
from edgecount.analysis.timeline.uncertainty import Solution
from edgecount.domain.flags import Flag, significant
from edgecount.domain.species import HUMAN
from edgecount.domain.timelines import EventTime

_SUSTAINED_FRAMES, _SUSTAINED_SECONDS = 8, 2 * 3600
_HIDING_CELLS = 5
_CLEARLY_REACHED, _CLEARLY_NOT = 0.85, 0.2


def cleavage_flags(solution: Solution, events: Mapping[str, EventTime]) -> Iterator[Flag]:
    counted, latest = solution.counted, solution.path[-1]
    if (two := events.get("t2")) and (three := events.get("t3")):
        if two.frame == three.frame:
            yield Flag("one-to-three", frame=two.frame)
        elif two.hours is not None and three.hours is not None:  # noqa: SIM102
            if (cycle := round(three.hours - two.hours, 4)) <= HUMAN.direct_cleavage_hours:
                yield Flag("short-second-cycle", hours=significant(cycle, 3))
    if fall := _sustained_fall(counted):
        yield Flag("fewer-cells", cells=fall[0], frame=fall[1])
    # With no capture times the seconds are a guess, and past the last stage nothing shows.
    if len(solution.times) > 1 and latest < len(solution.events):
        last = events.get(solution.events[latest - 1]) if latest else None
        since = counted.frames.searchsorted(last.frame) if last else 0
        still = (counted.seconds[-1] - counted.seconds[since]) / 3600
        if still >= (HUMAN.arrest_hours if latest else HUMAN.one_cell_arrest_hours):
            yield Flag("no-division", hours=round(still))


def _sustained_fall(counted: CountedFrames) -> tuple[int, int] | None:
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
    for start, onset in np.argwhere(fallen)[:1]:
        return int(onset) + 2, int(counted.frames[start])
    return None
