"""Makes one series of two, where an embryo carries on under other names."""

import numpy as np

from edgecount.analysis.frames.counted import USUAL_FRAME_SECONDS
from edgecount.analysis.frames.series import Series, renumbered
from edgecount.camera.times.sources import from_file_times
from edgecount.domain.flags import Flag
from edgecount.domain.times import CaptureTimes, TimeSource

_ONLY_FILES = (None, TimeSource.FILE_TIME)


def _times(earlier: Series, later: Series) -> tuple[CaptureTimes, CaptureTimes]:
    """A single frame's name is believed where the other's names are times too."""
    one, other = (x.recorded if x.recorded.source else x.lone for x in (earlier, later))
    return (one, other) if one.source == other.source else (earlier.recorded, later.recorded)


def hours_between(earlier: Series, later: Series) -> float | None:
    """From the last frame of one to the first of the other, if one clock timed both."""
    one, other = _times(earlier, later)
    if not (one.seconds and other.seconds):
        return None
    hours = (min(other.seconds.values()) - max(one.seconds.values())) / 3600
    if one.origin == other.origin == "utc":
        return hours
    # Elapsed times that begin again say nothing.
    return hours if one.source == other.source and hours > 0 else None


def numbers_carry_on(earlier: Series, later: Series) -> bool:
    counted = earlier.counted_by_camera and later.counted_by_camera
    return counted and min(later.frames) > max(earlier.frames)


def joined(earlier: Series, later: Series) -> Series:
    """Both have frames. The later ones keep their numbers if those carry on."""
    kept = numbers_carry_on(earlier, later)
    shift = 0 if kept else max(earlier.frames) + 1 - min(later.frames)
    frames = earlier.frames | {number + shift: each for number, each in later.frames.items()}
    gap = hours_between(earlier, later)
    one, other = _times(earlier, later)
    recorded: CaptureTimes = one if one.source or gap is not None else other._replace(seconds={})
    if gap is not None or not one.source:
        seconds = {number + shift: each for number, each in other.seconds.items()}
        recorded = recorded._replace(seconds=recorded.seconds | seconds)
    if one.source in _ONLY_FILES and other.source in _ONLY_FILES and not one.flags:
        # A few files keep no beat by themselves.
        written = {n: min(x.file_time for x in each.values()) for n, each in frames.items()}
        recorded = both if (both := from_file_times(written)).source else recorded
    step = USUAL_FRAME_SECONDS / 3600 if gap is None else gap
    return Series(
        frames=frames,
        left_out=earlier.left_out + later.left_out,
        recorded=recorded._replace(
            flags=_distinct([*one.flags, *(renumbered(x, -shift) for x in other.flags)])
        ),
        hours=np.append(earlier.hours, later.hours - later.hours[0] + earlier.hours[-1] + step),
        counted_by_camera=earlier.counted_by_camera,
        flags=_distinct(earlier.flags + later.flags),
    )


def _distinct(flags: list[Flag]) -> list[Flag]:
    return [flag for at, flag in enumerate(flags) if flag not in flags[:at]]
