"""When frames were taken, and what hours count from."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime, timezone
from enum import Enum
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from edgecount.domain.flags import Flag
from edgecount.domain.pictures import Stamp

TimeZero = Literal["insemination", "instrument", "first frame"]
# The most from insemination to a first frame. A dish's folder may soon hold other embryos.
_OWN_START_HOURS, _DISH_START_HOURS = 168, 72


class TimeSource(str, Enum):
    TIME_FILE = "time file"
    NAME = "name"
    EXIF = "exif"
    INTERVAL = "interval"
    FILE_TIME = "file time"


class CaptureTimes(NamedTuple):
    source: TimeSource | None
    seconds: dict[int, float]  # by frame number; a frame may have none
    origin: Literal["utc", "instrument", "unknown"] = "unknown"
    flags: Sequence[Flag] = ()
    insemination: float | None = None  # in UTC, where hours count from it
    lead_seconds: float = 0  # from then to the first frame
    loaded: int = 0  # frames with lower numbers were taken before the embryo was there

    @property
    def first(self) -> int | None:
        """The first frame with an embryo and a time."""
        return min((frame for frame in self.seconds if frame >= self.loaded), default=None)

    @property
    def zero(self) -> TimeZero:
        if self.insemination is not None:
            return "insemination"
        return "instrument" if self.origin == "instrument" else "first frame"

    @property
    def began(self) -> float | None:
        """The time of the first frame in UTC, if hours count from insemination."""
        return None if self.insemination is None else self.insemination + self.lead_seconds

    def hours(self) -> dict[int, float]:
        """Frames from before the zero have negative ones."""
        if self.zero == "instrument":
            zero = 0.0
        elif (first := self.first) is not None:
            zero = self.seconds[first] - self.lead_seconds
        else:
            return {}
        return {number: (seconds - zero) / 3600 for number, seconds in self.seconds.items()}

    def utc(self, frame: int) -> float | None:
        return self.seconds.get(frame) if self.origin == "utc" else None


class Trust(str, Enum):
    """What is known of a time file, beyond whether its rows fit the frames."""

    NONE = "none"
    GROWING = "growing"  # the camera adds to it, so it may run ahead of the frames
    CONFIRMED = "confirmed"
    CONTESTED = "contested"


class TimeFile(NamedTuple):
    name: str
    stamp: Stamp
    text: str
    trust: Trust


class Start(NamedTuple):
    """An insemination time, as a person entered it for an embryo or a dish."""

    name: str
    insemination: float
    first_frame: float | None = None  # where nothing records when that was taken
    first_path: str | None = None  # its picture

    def __str__(self) -> str:
        return f"{self.name}, {utc_text(as_utc(self.insemination))}"

    def reaches(self, embryo: str) -> bool:
        return self.name in names_that_reach(embryo)

    def longest_lead_hours(self, embryo: str) -> float:
        return _OWN_START_HOURS if self.name == embryo else _DISH_START_HOURS

    def is_held(self, times: Mapping[str, float | None]) -> bool:
        """Whether any embryo counts from it, given each one's insemination by its name."""
        return any(time == self.insemination and self.reaches(name) for name, time in times.items())


def names_that_reach(embryo: str) -> list[str]:
    """Its own, its well's and its dishes'."""
    well = PurePosixPath(re.sub("(#[0-9]+)?(@[0-9]+)?$", "", embryo))
    first = re.sub("@[0-9]+$", "", embryo)  # of those in view together
    return [embryo, str(well), first, *map(str, well.parents[:-1])]


def as_utc(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, timezone.utc)


def utc_text(time: datetime | None) -> str | None:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ") if time else None
