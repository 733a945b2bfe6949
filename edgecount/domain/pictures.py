"""Pictures, and what a model sees in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # Reading a log needs no NumPy.
    from edgecount.domain.arrays import Floats

FRAGMENTATION = ("<10%", "10-25%", ">25%")  # of the embryo's volume, as ESHRE grades it
SKETCH_PX, SKETCH_RADII = 24, 0.92  # leaves out most of the zona and the well, which never change
NOISE_PX = 8
APPEARANCE_PX, APPEARANCE_RADII = 44, 1.3  # the side of its square, and half of that in radii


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
    OTHER_MODEL = "other-model"
    REPEATED = "repeated"  # a frame whose picture an earlier frame has too
    UNNUMBERED = "unnumbered"  # the name gives the picture no certain place in the recording


# A model has looked at these pictures.
JUDGED = (Status.COUNTED, Status.NO_EMBRYO, Status.BLURRED)


class Stamp(NamedTuple):
    """Changes when a file is written to."""

    size: int
    modified_ns: int


class File(NamedTuple):
    """A file in the camera's folder. `folder` is relative to the watched one."""

    path: str
    folder: str
    name: str
    stamp: Stamp


class Plane(NamedTuple):
    """A focal plane. `depth` is the camera's number for it, and 0 where it gives none."""

    depth: int = 0
    folder: str = ""  # or its label; tells apart two that have the same depth


class Detection(NamedTuple):
    """One embryo in one picture."""

    circle: Circle
    scores: "Floats"  # the log-probability of each of the model's stages
    sketch: bytes  # a tiny picture of the cells, to compare with the next frame's
    thumbnail: bytes | None = None  # a JPEG for reports; it is not read back with the rest
    appearance: bytes = b""  # fine detail, zona and surroundings included; 0.3.0 logged none
    number: int = 0  # among its picture's, once it is logged
    # These two are None if its model does not look for them.
    pronuclei: float | None = None  # the log-odds that one shows, if it may be a zygote
    fragmentation: int | None = None  # the index of its grade
    noise: bytes = b""  # the very pixels in the middle of its picture; 0.3.0 logged none


class Spot(NamedTuple):
    """Points at one embryo in one picture, whatever model looks at it."""

    picture_id: int
    x: float | None = None  # None means the picture's first embryo
    y: float | None = None


@dataclass(slots=True)  # Each commit makes thousands, and frozen ones are slow to make.
class Content:
    """What one model saw in one picture. It depends on no other picture."""

    status: Status
    reason: str | None = None  # a `Reason`, or a reader's own words for a bad file
    digest: str | None = None  # of the file's bytes, if they could be read
    detections: tuple[Detection, ...] = ()  # the one nearest the middle first
    taken: str | None = None  # the capture time in its EXIF, as written
    thumbnail: bytes | None = None  # of the whole picture, if it has no detection

    @property
    def central(self) -> Detection | None:
        return self.detections[0] if self.detections else None

    @property
    def embryo_digest(self) -> str | None:
        """Only a picture of an embryo identifies anything: blank frames can be identical."""
        return self.digest if self.status is Status.COUNTED else None


class Picture(NamedTuple):
    """One version of one picture, as the log has it."""

    id: int
    folder: str
    file: str
    file_time: float  # when the file was first seen to have been written
    content: Content
    model: str | None = None
    after_clearing: bool = False  # it is the first since the recording's frames left the folder
    recording_id: int = 0

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.file}"


Planes = dict[Plane, Picture]  # one frame's pictures
History = Sequence[Picture]  # a recording's, in the order logged, with those since overwritten
