"""Which events later frames may still move, and why a range is wide."""

from collections.abc import Iterator, Mapping

import numpy as np

from edgecount.analysis.timeline.uncertainty import Solution, chance_within_spread
from edgecount.domain.events import DIVISIONS, LATE_DIVISIONS, ORDER, PRONUCLEAR
from edgecount.domain.flags import Flag
from edgecount.domain.species import tolerance_hours
from edgecount.domain.timelines import RECENT_FRAMES, EventTime

_SURE = 0.99
_SETTLING_HOURS = 24  # after the end of its range, no event is seen to move


def is_provisional(solution: Solution, event: str, time: EventTime) -> bool:
    counted = solution.counted
    if solution.filmed[1] - time.frame < RECENT_FRAMES:
        return True
    since = min(int(counted.frames.searchsorted(time.frame_high)), len(counted.frames) - 1)
    if counted.seconds[-1] - counted.seconds[since] >= _SETTLING_HOURS * 3600:
        return False
    # Which division a burst of change was, and whether a late stage lasts, show only in time.
    if event in LATE_DIVISIONS or ORDER[event] > ORDER["t9"]:
        return True
    return chance_within_spread(solution, event) < _SURE


def range_notes(solution: Solution, events: Mapping[str, EventTime]) -> Iterator[Flag]:
    """A range is wide if it is more than the spread on both sides, and the frame's own interval."""
    counted, reasons = solution.counted, dict[str, list[str]]()
    steps = np.diff(counted.seconds) / 3600
    for name, time in events.items():
        low, high = counted.frames.searchsorted([time.frame_low, time.frame_high])
        within, allowed = steps[low:high], 2 * tolerance_hours(name)
        if len(within) and within.sum() > allowed + np.median(steps):
            if within.max() > 1.5 * np.median(steps) + within.sum() / 4:
                code = "range-spans-gap"
            elif name in PRONUCLEAR:
                code = "range-faint"
            else:
                code = "range-unclear" if name in DIVISIONS else "range-gradual"
            reasons.setdefault(code, []).append(name)
    for code, names in reasons.items():
        yield Flag(code, events=", ".join(names))
