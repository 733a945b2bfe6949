"""The events of an embryo's development, and the stages that they begin."""

from collections.abc import Sequence
from functools import cache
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
    Event("t9", "9+"),
    Event("tSC"),
    Event("tM", "M"),
    Event("tSB", "SB"),
    Event("tB", "B"),
    Event("tEB", "EB"),
    Event("tHB", "HB"),
)
# Each runs from the first of its events to the second.
DURATIONS = {"cc2": ("t2", "t3"), "s2": ("t3", "t4"), "cc3": ("t3", "t5"), "s3": ("t5", "t8")}
PRONUCLEAR = ("tPNa", "tPNf")

# A stage's number is its place here, from 1. Up to nine, that is its count of cells.
STAGES = ("1", *(each.stage for each in EVENTS if each.stage))
MOST_CELLS = STAGES.index("9+") + 1
MORULA = STAGES.index("M") + 1
PAPERS_CELLS = 5  # Both papers count to 5+.

ORDER = {each.name: place for place, each in enumerate(EVENTS)}
# An embryo has each of these before the next.
DIVISIONS = {each.name for each in EVENTS if each.stage in STAGES[:MOST_CELLS]}
LATE_DIVISIONS = {each.name for each in EVENTS if each.stage in STAGES[PAPERS_CELLS:MOST_CELLS]}
EARLY_DIVISIONS = DIVISIONS - LATE_DIVISIONS
_BY_SPELLING = {each.name.lower(): each.name for each in EVENTS}
_BY_NUMBER = {STAGES.index(each.stage) + 1: each.name for each in EVENTS if each.stage}
_NUMBERS = {stage.removesuffix("+"): number for number, stage in enumerate(STAGES, 1)}


def are_ordered(one: str, other: str) -> bool:
    """Compaction may start before any of the late divisions."""
    return not ("tSC" in (one, other) and {one, other} & LATE_DIVISIONS)


def needs(later: str, earlier: str) -> bool:
    """Whether an embryo that never has the earlier event cannot have the later."""
    if earlier in LATE_DIVISIONS:  # A morula may form from fewer cells than are counted.
        return later in DIVISIONS
    return earlier in _BY_NUMBER.values() or (earlier, later) == PRONUCLEAR


def event_named(text: str) -> str | None:
    """As a person may spell it: in any letter case, or as `t9+`."""
    return _BY_SPELLING.get(text.strip().lower().removesuffix("+"))


def number_of(stage: str) -> int:
    return _NUMBERS[stage.removesuffix("+")]


def beginning_of(stage: str | int) -> str:
    """The event that begins a stage, given by its name or its number."""
    return _BY_NUMBER[stage if isinstance(stage, int) else number_of(stage)]


def stages_up_to(top: int) -> tuple[str, ...]:
    """The last holds every later stage too, which its `+` says."""
    last = STAGES[top - 1].removesuffix("+") + "+" * (top < len(STAGES))
    return (*STAGES[: top - 1], last)


def counts_in(stages: int) -> int:
    """The classes that `cells` has, for a model with so many stages. One that goes on to the
    morula gives the papers' count."""
    return PAPERS_CELLS if stages >= MORULA else stages


@cache
def cells_by_stage(stages: tuple[str, ...]) -> dict[str | None, str | None]:
    counts = stages_up_to(counts_in(len(stages))) if stages else ()
    return {None: None} | {x: counts[min(at, len(counts) - 1)] for at, x in enumerate(stages)}


def is_cleaving(stage: str) -> bool:
    return 1 < number_of(stage) <= MOST_CELLS


def timed_by(stages: Sequence[str]) -> list[str]:
    """The events that a model with these stages can time."""
    return [beginning_of(stage) for stage in stages[1:]]
