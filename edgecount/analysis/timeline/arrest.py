"""An embryo that has stopped, at whatever stage."""

from collections.abc import Iterator, Mapping

import numpy as np

from edgecount.analysis.timeline.uncertainty import Solution
from edgecount.domain.events import MOST_CELLS, STAGES, timed_by
from edgecount.domain.flags import Flag
from edgecount.domain.species import Species
from edgecount.domain.timelines import EventTime

_STILL = 0.03  # the change from frame to frame of an embryo that does not move


def arrest_flags(
    solution: Solution, events: Mapping[str, EventTime], species: Species
) -> Iterator[Flag]:
    counted, stage = solution.counted, int(solution.path[-1]) + 1
    # With no capture times the seconds are a guess.
    if len(solution.times) < 2:
        return
    staged = [name for name in timed_by(STAGES) if name in events]
    if not set(staged) <= set(solution.events):  # A person has seen it go on, beyond the model.
        return
    last = events[staged[-1]].frame if staged else 0
    since = min(int(counted.frames.searchsorted(last)), len(counted.frames) - 1)
    hours = (counted.seconds[-1] - counted.seconds[since]) / 3600
    name, is_last = STAGES[stage - 1], stage > len(solution.events)
    if hours < species.arrest_hours.get(name, np.inf):
        return
    # No event follows a model's last stage. Hatching shows as movement, and "5+" hides too much.
    if not is_last or (stage == len(STAGES) and np.median(counted.movements[since:]) < _STILL):
        code = "no-division" if stage < MOST_CELLS else "no-progress"
        yield Flag(code, stage=name, hours=round(hours))
