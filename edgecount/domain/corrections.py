"""What people have said about an embryo's events."""

from enum import Enum
from typing import NamedTuple


class Verdict(str, Enum):
    CORRECTED = "corrected"
    CONFIRMED = "confirmed"
    ABSENT = "absent"


class Correction(NamedTuple):
    """What a person said. It is tied to a picture, whose frame number may yet change."""

    id: int
    path: str
    cells: int | None  # None for the whole embryo
    verdict: Verdict
    author: str
    made: float
    why: str | None
    cleared: list[str]  # the doubts that it answered


class Review(NamedTuple):
    """A correction as it stands, beside what was found with no corrections."""

    cells: int | None
    verdict: Verdict
    frame: int | None
    auto_frame: int | None
    auto_hours: float | None
    author: str
    made: float
    why: str | None
