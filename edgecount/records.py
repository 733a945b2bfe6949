"""The values that pass between stages."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Grey = NDArray[np.uint8]  # [y, x]
Floats = NDArray[np.float32]

SKETCH_PX = 24
# The reason for `no-embryo` that says nothing about whether the well is empty.
BLANK = "the picture is black or blank"


class Circle(NamedTuple):
    """The outside of the zona, in pixels from the picture's top left corner."""

    x: float
    y: float
    r: float


class Status(str, Enum):
    COUNTED = "counted"
    NO_EMBRYO = "no-embryo"
    BLURRED = "blurred"
    UNREADABLE = "unreadable"
    TOO_LARGE = "too-large"
    UNNUMBERED = "unnumbered"  # the name gives the picture no certain place in the recording


class Stamp(NamedTuple):
    """Changes when a file is written to."""

    size: int
    modified_ns: int


class FrameFile(NamedTuple):
    """A picture in the camera's folder. `folder` is relative to the watched one."""

    path: str
    folder: str
    name: str
    stamp: Stamp


class Plane(NamedTuple):
    """A focal plane. `depth` is the camera's number for it, and 0 where it gives none."""

    depth: int = 0
    folder: str = ""  # tells apart two that have the same depth


@dataclass(frozen=True)
class Observation:
    """What one model saw in one picture. It depends on no other picture."""

    status: Status
    reason: str | None = None
    digest: str | None = None  # of the file's bytes, if they could be read
    circle: Circle | None = None
    scores: Floats | None = None  # the log-probability of each class
    sketch: bytes | None = None  # a tiny picture of the cells, to compare with the next frame's
    taken: str | None = None  # the capture time in its EXIF, as written

    @property
    def embryo_digest(self) -> str | None:
        """Only a picture of an embryo identifies anything: blank frames can be identical."""
        return self.digest if self.status is Status.COUNTED else None


@dataclass(frozen=True)
class FrameCount:
    """One picture's place in its recording. Counts are indices into the model's classes."""

    status: Status
    reason: str | None
    frame: int | None
    hours: float | None
    raw_cells: int | None = None
    cells: int | None = None
    confidence: float | None = None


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


@dataclass(frozen=True)
class Timeline:
    frames: list[FrameCount]  # in the order of the observations that it was made from
    divisions: list[Division]
    doubts: list[str]  # why a person should check this embryo
