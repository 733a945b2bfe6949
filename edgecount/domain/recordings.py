"""Where embryos were filmed, and with which settings."""

from typing import NamedTuple

from edgecount.domain.pictures import Spot


class Site(NamedTuple):
    """Where pictures are taken, as far as a path tells. It may hold one embryo after another."""

    folder: str  # less any folder of a focal plane
    well: str = ""  # if the file's name gives one
    slide: str = ""  # likewise; for a container, its own name

    @property
    def is_nameless(self) -> bool:
        return not (self.well or self.slide)


class Interval(NamedTuple):
    """The time between frames, as a person gave it."""

    minutes: float | None = None
    is_current: bool = False  # or else it is from an earlier run, and the camera's times come first


class Zone(NamedTuple):
    name: str | None  # None for a machine whose zone has no name
    is_given: bool = False  # or else it is the machine's, and the camera's may differ


class RecordingSettings(NamedTuple):
    """The settings that a timeline depends on."""

    interval: Interval  # for the recording's next embryo; each keeps its own
    timezone: Zone
    gap_hours: float
    pattern: str | None
    species: str | None = None  # if one was given


class Recording(NamedTuple):
    """A series of frames at a site. It owns its pictures and time files."""

    id: int  # Its first embryo takes the same, so ids put recordings and embryos in one order.
    root: str  # the watched folder
    site: Site
    settings: RecordingSettings
    named_by_well: bool = False  # as where its folder holds several


class Embryo(NamedTuple):
    id: int
    recording_id: int  # in which it is first seen
    name: str
    interval: Interval
    model: str | None = None
    spot: Spot | None = None  # where it is first seen
