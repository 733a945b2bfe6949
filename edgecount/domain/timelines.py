"""An embryo's stage in each frame and its events, and the weights that they are found with."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from edgecount.domain.corrections import AppliedCorrection
from edgecount.domain.flags import Flag

RECENT_FRAMES = 12  # the CRF looks this far past an event, so until then it may move

State = Literal["reached", "not-reached", "before-recording", "not-assessed"]


class FrameStage(NamedTuple):
    """The stage after smoothing, and the network's own answer. Each confidence is in the count."""

    stage: str
    confidence: float
    raw_stage: str
    raw_confidence: float
    fragmentation: str | None = None


class EventTime(NamedTuple):
    """`frame` is the first to show it. It happened in (`frame_low`, `frame_high`]."""

    frame: int
    frame_low: int
    frame_high: int
    hours: float | None
    hours_low: float | None
    hours_high: float | None
    provisional: bool = False  # Later frames may still move it.


class Timeline(NamedTuple):
    stages: dict[int, FrameStage]  # by frame, in order, for those that were counted
    events: dict[str, EventTime]  # by name, in order
    flags: list[Flag]
    corrections: Sequence[AppliedCorrection] = ()
    repeats: Collection[int] = ()  # frames that have no stage, as they repeat an earlier picture
    states: Mapping[str, State] = {}  # of events with no frame, where the stages do not say
    fragmentation: str | None = None


@dataclass(frozen=True)
class CrfWeights:
    frames: float | list[float]  # for every division, or for each
    clues: dict[str, list[float]]  # each clue's weight in each unit
    units: list[float]
    stage_lengths: list[list[float]]  # [stage, band]
    gradual: float = 0  # what `frames` is for a division, for the events from tM on
    # For a division in the same frame as the one before, which has used up that frame's signs.
    skip_units: Sequence[float] = ()


class TimingModel(NamedTuple):
    stages: tuple[str, ...]
    crf: CrfWeights
