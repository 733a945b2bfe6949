"""An embryo's stage in each frame and its events, and the weights that they are found with."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from edgecount.domain.corrections import AppliedCorrection
from edgecount.domain.flags import Flag

RECENT_FRAMES = 12  # the CRF looks this far past an event, so until then it may move


class FrameStage(NamedTuple):
    """The stage after smoothing, and the network's own answer."""

    stage: str
    confidence: float
    raw_stage: str
    raw_confidence: float


class EventTime(NamedTuple):
    """`frame` is the first to show it. It happened in (`frame_low`, `frame_high`]."""

    frame: int
    frame_low: int
    frame_high: int
    hours: float | None
    hours_low: float | None
    hours_high: float | None


class Timeline(NamedTuple):
    stages: dict[int, FrameStage]  # by frame, in order, for those that were counted
    events: dict[str, EventTime]  # by name, in order
    flags: list[Flag]
    corrections: Sequence[AppliedCorrection] = ()
    repeats: Collection[int] = ()  # frames that have no stage, as they repeat an earlier picture


@dataclass(frozen=True)
class CrfWeights:
    frames: float
    clues: dict[str, list[float]]  # each clue's weight in each unit
    units: list[float]
    stage_lengths: list[list[float]]  # [stage, band]


class TimingModel(NamedTuple):
    stages: tuple[str, ...]
    crf: CrfWeights
