"""The events of an embryo's development, and the stages that they begin."""

from collections.abc import Sequence
from typing import NamedTuple


class Event(NamedTuple):
    name: str
    stage: str | None = None  # that it begins; a model that has this stage times the event


# In the order in which they happen.
EVENTS = (
    Event("tPB2"),
    Event("tPNa"),
    Event("tPNf"),
    Event("t2", "2"),
    Event("t3", "3"),
    Event("t4", "4"),
    Event("t5", "5"),
    Event("t6", "6"),
    Event("t7", "7"),
    Event("t8", "8"),
    Event("t9", "9"),
    Event("tM", "M"),
    Event("tSB", "SB"),
    Event("tB", "B"),
    Event("tEB", "EB"),
    Event("tHB", "HB"),
)
# Each runs from the first of its events to the second.
DURATIONS = {"cc2": ("t2", "t3"), "s2": ("t3", "t4"), "cc3": ("t3", "t5")}

ORDER = {each.name: place for place, each in enumerate(EVENTS)}
# An embryo has each of these before the next.
DIVISIONS = {each.name for each in EVENTS if each.stage and each.stage.isdigit()}
_BY_SPELLING = {each.name.lower(): each.name for each in EVENTS}
_BY_STAGE = {each.stage: each.name for each in EVENTS if each.stage}


def event_named(text: str) -> str | None:
    """As a person may spell it: in any letter case, or as `t9+`."""
    return _BY_SPELLING.get(text.strip().lower().removesuffix("+"))


def beginning_of(stage: str | int) -> str:
    """The event that begins a stage, or a number of cells. A `+` on a stage means "or later"."""
    return _BY_STAGE[str(stage).removesuffix("+")]


def timed_by(stages: Sequence[str]) -> list[str]:
    """The events that a model with these stages can time."""
    return [beginning_of(stage) for stage in stages[1:]]
