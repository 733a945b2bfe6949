"""Holds an embryo's capture times against its timeline."""

from collections.abc import Iterator, Mapping

from edgecount.camera.times.clock_steps import CLOCK_STEP_CODES
from edgecount.domain.events import ORDER, beginning_of
from edgecount.domain.flags import Flag
from edgecount.domain.species import Ranges, Species
from edgecount.domain.timelines import Timeline
from edgecount.domain.times import CaptureTimes

_UNSEEN_HOURS = 3  # of bad pictures, which may as well be of an empty well


def check_times(timeline: Timeline, times: CaptureTimes, species: Species) -> Timeline:
    """Drops the flags of clock steps that move no event, and adds those of a doubtful zero."""
    last = max((each.frame_high for each in timeline.events.values()), default=times.loaded)
    flags = [
        flag
        for flag in timeline.flags
        if flag.code not in CLOCK_STEP_CODES or flag.details["frame"] in range(times.loaded, last)
    ]
    hours = times.hours()
    seen = next((frame for frame in timeline.stages if frame in hours), None)
    if seen is not None and times.zero == "insemination":
        flags += _implausible(timeline, hours, seen, species.plausible)
    elif seen is not None and times.zero == "first frame" and hours[seen] > _UNSEEN_HOURS:
        flags.append(Flag("unseen-zero", frame=times.first, last=seen))
    return timeline._replace(flags=flags)


def _implausible(
    timeline: Timeline, hours: Mapping[int, float], seen: int, limits: Ranges
) -> Iterator[Flag]:
    """The first count and the first division judge the start. Later ones vary too much."""
    stage = timeline.stages[seen].stage
    passed = [x for x in limits if stage != "1" and ORDER[x] <= ORDER[beginning_of(stage)]]
    name = next((name for name in timeline.events if name in limits), None)
    time = timeline.events[name].hours if name else None
    if passed and limits[passed[-1]].side_of(hours[seen]) == "below":
        yield Flag("implausible-start", seen=f"Stage {stage}", hours=round(hours[seen]))
    elif name and time is not None and limits[name].side_of(time):
        yield Flag("implausible-start", seen=name, hours=round(time))
