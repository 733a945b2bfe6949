"""Gives an embryo the insemination time that was entered for it, its well or its dish."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from sqlite_utils import Database

from edgecount.domain.times import CaptureTimes
from edgecount.log import starts
from edgecount.log.embryos import Embryo
from edgecount.log.starts import Start

# The most from insemination to the first frame. A dish's folder may soon hold other embryos.
OWN_HOURS, SHARED_HOURS = 168, 72
_LOADING_SECONDS = 12 * 3600  # wells that begin further apart were not loaded together


def names_that_reach(name: str) -> list[str]:
    well = PurePosixPath(re.sub("#[0-9]+$", "", name))
    return [name, str(well), *map(str, well.parents[:-1])]


def from_insemination(
    db: Database,
    embryo: Embryo,
    clock: CaptureTimes,
    recorded: CaptureTimes,
    numbers: Mapping[str, int],
) -> CaptureTimes:
    """The clock, counting from the newest start that fits. `recorded` may date an interval, and
    `numbers` has each picture's frame."""
    if not clock.seconds:
        return clock
    first, last = min(clock.seconds), max(clock.seconds)
    doubts = []
    for start in starts.named(db, names_that_reach(embryo.name)):
        began = clock.utc(first) or recorded.utc(first)
        if start.first_frame is not None:
            if (dated := numbers.get(start.first_path or "")) not in clock.seconds:
                continue
            began = start.first_frame + clock.seconds[first] - clock.seconds[dated or 0]
        if began is None:
            continue
        own, lead = start.name == embryo.name, began - start.insemination
        if 0 < -lead < clock.seconds[last] - clock.seconds[first]:
            doubts.append("The start that was set is after its first frame, and is not used.")
        fits = 0 <= lead <= 3600 * (OWN_HOURS if own else SHARED_HOURS)
        if fits and (own or not _is_an_earlier_loads(db, embryo, start, began)):
            clock = clock._replace(insemination=start.insemination, lead_seconds=lead)
            break
    return clock._replace(doubts=[*clock.doubts, *doubts[:1]])


def is_held(start: Start, embryos: Mapping[str, float | None]) -> bool:
    """Takes each embryo's insemination time, by name."""
    return any(
        time == start.insemination and start.name in names_that_reach(name)
        for name, time in embryos.items()
    )


def _is_an_earlier_loads(db: Database, embryo: Embryo, start: Start, began: float) -> bool:
    return any(
        same_well or (began - other > _LOADING_SECONDS and start.name in names_that_reach(name))
        for name, same_well, other in starts.earlier_holders(db, embryo, start)
    )
