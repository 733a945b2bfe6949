"""Labels as the numbers of stages. Up to nine, a stage's number is its count of cells."""

from typing import NamedTuple

from edgecount.domain.events import EVENTS, ORDER, STAGES

MANY = len(STAGES)


def _stage_at(event: str) -> int:
    return 1 + sum(bool(each.stage) for each in EVENTS[: ORDER[event] + 1])


STAGE_AT = {each.name.lower(): _stage_at(each.name) for each in EVENTS}


class Span(NamedTuple):
    """The stages that a picture may show."""

    least: int
    most: int


EMPTY, ANY_COUNT = Span(0, 0), Span(1, MANY)


class Signs(NamedTuple):
    """What a picture shows besides its stage. None is unknown."""

    pronuclei: bool | None = None
    fragmentation: int | None = None  # the index of its grade


NO_SIGNS = Signs()
