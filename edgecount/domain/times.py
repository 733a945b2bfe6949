"""When frames were taken."""

from datetime import datetime, timezone
from enum import Enum
from typing import Literal, NamedTuple

from edgecount.domain.pictures import Stamp


class TimeSource(str, Enum):
    """Where capture times come from."""

    TIME_FILE = "time file"
    NAME = "name"
    EXIF = "exif"
    INTERVAL = "interval"
    FILE_TIME = "file time"


class CaptureTimes(NamedTuple):
    source: TimeSource | None
    seconds: dict[int, float]  # by frame number; a frame may have none
    origin: Literal["utc", "instrument", "unknown"] = "unknown"
    doubts: list[str] = []  # noqa: RUF012
    insemination: float | None = None  # in UTC, where hours count from it
    lead_seconds: float = 0  # from then to the first frame that has a time

    @property
    def zero(self) -> str:
        if self.insemination is not None:
            return "insemination"
        return "instrument" if self.origin == "instrument" else "first frame"

    def hours(self) -> dict[int, float]:
        first = min(self.seconds.values(), default=0)
        zero = 0 if self.zero == "instrument" else first - self.lead_seconds
        return {number: (seconds - zero) / 3600 for number, seconds in self.seconds.items()}

    def utc(self, frame: int | None) -> float | None:
        return self.seconds[frame] if self.origin == "utc" and frame in self.seconds else None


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


def as_utc(seconds: float | None) -> str | None:
    if seconds is None:
        return None
    return datetime.fromtimestamp(seconds, timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")
