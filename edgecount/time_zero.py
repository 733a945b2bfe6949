"""Gives an embryo the insemination time that was entered for it, its well or its dish."""

import re
from pathlib import PurePosixPath

from sqlite_utils import Database

from edgecount.log import starts
from edgecount.log.embryos import Embryo
from edgecount.records import Clock

# The most from insemination to the first frame. A dish's folder may soon hold other embryos.
OWN_HOURS, SHARED_HOURS = 168, 72


def names_that_reach(name: str) -> list[str]:
    well = PurePosixPath(re.sub("#[0-9]+$", "", name))
    return [name, str(well), *map(str, well.parents[:-1])]


def from_insemination(db: Database, embryo: Embryo, clock: Clock, recorded: Clock) -> Clock:
    """The clock, counting from the newest start that fits. `recorded` may date an interval."""
    if not clock.seconds:
        return clock
    frame = min(clock.seconds)
    taken = clock.utc(frame) or recorded.utc(frame)
    for start in starts.named(db, names_that_reach(embryo.name)):
        own = start.name == embryo.name
        first = taken if start.first_frame is None else start.first_frame if own else None
        if first is None or (not own and starts.is_an_earlier_embryos(db, embryo, start)):
            continue
        if 0 <= (lead := first - start.insemination) <= 3600 * (OWN_HOURS if own else SHARED_HOURS):
            return clock._replace(insemination=start.insemination, lead_seconds=lead)
    return clock
