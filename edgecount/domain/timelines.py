"""An embryo's stage in each frame, and its events."""

from dataclasses import dataclass, field
from typing import NamedTuple

from edgecount.domain.corrections import Review
from edgecount.domain.pictures import Status

RECENT_FRAMES = 12  # the CRF looks this far past a division, so until then it may move


class FrameCount(NamedTuple):
    """One picture's place in its recording. Counts are indices into the model's classes."""

    status: Status
    reason: str | None
    frame: int | None
    hours: float | None
    raw_cells: int | None = None
    cells: int | None = None
    confidence: float | None = None
    raw_confidence: float | None = None


@dataclass(frozen=True)
class Division:
    """The first frame with at least `cells` cells. It happened in (`frame_low`, `frame_high`]."""

    cells: int
    frame: int
    frame_low: int
    frame_high: int
    hours: float | None
    hours_low: float | None
    hours_high: float | None


class Finding(NamedTuple):
    flag: str
    text: str


@dataclass(frozen=True)
class Timeline:
    frames: list[FrameCount]  # in the order of the observations that it was made from
    divisions: list[Division]
    doubts: list[str]  # why a person should check this embryo
    findings: list[Finding] = field(default_factory=list)
    reviews: list[Review] = field(default_factory=list)
