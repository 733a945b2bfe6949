"""Where embryos were filmed, and with which settings."""

from typing import NamedTuple


class Site(NamedTuple):
    """Where an embryo was filmed, as far as a path tells. It may hold one embryo after another."""

    folder: str  # less any folder of a focal plane
    well: str = ""  # if the file's name gives one
    slide: str = ""  # likewise; for a video, its own name


class RecordingSettings(NamedTuple):
    """The settings that a timeline depends on. The log keeps them with each recording."""

    interval_minutes: float | None = None
    timezone: str | None = None  # None for the machine's
    gap_hours: float = 48
    pattern: str | None = None
