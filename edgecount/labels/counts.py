"""Labels as numbers of cells, with one number for all the later stages."""

import re
from typing import NamedTuple

from edgecount.domain.events import EVENTS, ORDER, Event, beginning_of

MOST_CELLS = 9  # embryologists count to t9+
LATE = 12  # stands for a morula or blastocyst, which is past every count
MANY = 99


def _cells_at(event: Event) -> int:
    if event.stage and event.stage.isdigit():
        return int(event.stage)
    return 1 if ORDER[event.name] < ORDER[beginning_of(2)] else LATE


CELLS_AT = {each.name.lower(): _cells_at(each) for each in EVENTS}


class Span(NamedTuple):
    """The counts that a picture may show."""

    least: int
    most: int


EMPTY, ANY_COUNT = Span(0, 0), Span(1, MANY)


def cells_in_phase(name: str) -> int | None:
    """The Nantes paper calls its phases pPB2 and p2, and its files tPB2 and t2."""
    return CELLS_AT.get(re.sub("^p", "t", name))


def event_name(cells: int) -> str:
    return "tM or later" if cells == LATE else beginning_of(cells)
