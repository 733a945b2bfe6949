"""Puts pictures in order and times them, by their names and headers alone."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from edgecount.analysis.frames.counted import USUAL_FRAME_SECONDS, seconds_at
from edgecount.analysis.frames.loading import first_with_embryo
from edgecount.camera.names.numbering import Numbering, number_frames
from edgecount.camera.times import sources
from edgecount.camera.times.clock_steps import CLOCK_STEP_CODES
from edgecount.camera.times.dates import DAY_SECONDS, find_time, settle
from edgecount.camera.times.pace import capture_time_flags, interval_flags
from edgecount.camera.times.sources import MarkedFrames, TimeMarks
from edgecount.domain.arrays import Array
from edgecount.domain.flags import Flag
from edgecount.domain.pictures import Picture, Planes
from edgecount.domain.reasons import Reason
from edgecount.domain.recordings import Interval, RecordingSettings
from edgecount.domain.times import CaptureTimes, TimeFile, TimeSource

NO_TIMES = CaptureTimes(None, {})
_MOST_SKIPPED = 13  # frames that count towards a gap, where nothing says how long one is
_ORDER_WRITTEN = attrgetter("file_time", "folder", "file")

_ByName = dict[str, Planes]  # frames, by the name that their planes share


class Series(NamedTuple):
    """Frames that may all be one embryo's."""

    frames: dict[int, Planes]  # by number, in order
    left_out: list[tuple[Picture, Reason]]
    recorded: CaptureTimes  # what the camera says, whatever the interval
    hours: Array  # of each frame, estimated where need be: good for finding gaps only
    counted_by_camera: bool
    flags: list[Flag]
    lone: CaptureTimes = NO_TIMES  # of a single frame, whose date may yet prove to be the slide's

    def cut(self, starts: Sequence[int]) -> list["Series"]:
        """Parts it before each of these indices."""
        if not starts:
            return [self]
        numbers, parts = list(self.frames), []
        for start, end in pairwise([0, *starts, len(numbers)]):
            shift = 0 if self.counted_by_camera else start
            own, seconds = numbers[start:end], self.recorded.seconds
            own_seconds = {number - shift: seconds[number] for number in own if number in seconds}
            flags = [renumbered(flag, shift) for flag in self.recorded.flags]
            times = self.recorded._replace(seconds=own_seconds, flags=flags)
            if start and times.origin == "instrument":  # Its zero is the first embryo's.
                times = times._replace(origin="unknown")
            frames = {number - shift: self.frames[number] for number in own}
            left_out = self.left_out if end == len(numbers) else []
            part = self._replace(frames=frames, left_out=left_out, recorded=times)
            parts.append(part._replace(hours=self.hours[start:end]))
        return parts

    def capture_times(self, interval: Interval) -> CaptureTimes:
        """A current interval comes first, and one from an earlier run before file times."""
        if not self.frames:
            return NO_TIMES
        loaded = first_with_embryo(self.frames)
        recorded = self.recorded._replace(loaded=loaded)
        applies = interval.is_current or recorded.source in (None, TimeSource.FILE_TIME)
        minutes = interval.minutes if applies else None
        if recorded.source and not minutes:
            return recorded._replace(flags=[*capture_time_flags(recorded, self.counted_by_camera)])
        flags = list(interval_flags(list(self.frames), recorded, minutes))
        if minutes:
            if not self.counted_by_camera:  # Frames that were overwritten leave no gap in numbers.
                flags += (flag for flag in recorded.flags if flag.code in CLOCK_STEP_CODES)
            return sources.from_interval(self.frames, minutes)._replace(flags=flags, loaded=loaded)
        return recorded._replace(flags=[*recorded.flags, *flags])


def arrange(by_name: _ByName, settings: RecordingSettings, time_file: TimeFile | None) -> Series:
    """Takes frames whose names are of one run of the camera's counter."""
    numbering = number_frames({name: _digest(planes) for name, planes in by_name.items()})
    places = numbering.numbers
    names = dict(sorted((place, name) for name, place in places.items() if isinstance(place, int)))
    unplaced = {name: place for name, place in places.items() if isinstance(place, Reason)}
    left_out = [(each, why) for name, why in unplaced.items() for each in by_name[name].values()]
    marks = dict(zip(names, _marks(list(names.values()), by_name, numbering), strict=True))
    counted, times = numbering.counted_by_camera, NO_TIMES
    if marks:
        marked = MarkedFrames(marks, counted)
        times = sources.find_capture_times(marked, time_file, settings.timezone)
    if not counted and len(times.seconds) == len(names):
        # The hour that summer time repeats puts local times out of order.
        order = sorted(names, key=times.seconds.__getitem__)
        names = {position: names[number] for position, number in enumerate(order, 1)}
        times = times._replace(seconds=dict(enumerate(sorted(times.seconds.values()), 1)))
    frames = {number: by_name[name] for number, name in names.items()}
    flags = list(numbering.flags)
    if times.source or not frames:
        seconds = seconds_at(list(frames), times.seconds)
    else:
        # Dates with no time of day still show a break of days.
        days = [numbering.names[name].seconds for name in names.values()]
        breaks = np.maximum(np.diff(days, prepend=days[0]) - DAY_SECONDS, 0)
        seconds = _counted_seconds(list(frames), settings.interval.minutes) + breaks.cumsum()
        if ((breaks > 0) & (breaks <= settings.gap_hours * 3600)).any():
            flags.append(Flag("days-apart"))
    lone = NO_TIMES
    if len(marks) == 1:
        lone = sources.find_capture_times(MarkedFrames(marks, False), None, settings.timezone)
    return Series(frames, left_out, times, seconds / 3600, counted, flags, lone)


def renumbered(flag: Flag, shift: int) -> Flag:
    if not isinstance(frame := flag.details.get("frame"), int):
        return flag
    return Flag(flag.code, **flag.details | {"frame": frame - shift})


def _counted_seconds(numbers: list[int], minutes: float | None) -> Array:
    """Numbers that rise by hundreds at each frame are no sign of gaps."""
    skips = np.diff(numbers) / np.median(np.diff(numbers) if len(numbers) > 1 else 1)
    steps = skips * minutes * 60 if minutes else skips.clip(0, _MOST_SKIPPED) * USUAL_FRAME_SECONDS
    return np.append(0.0, steps.cumsum())


def _digest(planes: Planes) -> str | None:
    return min(filter(None, (each.content.embryo_digest for each in planes.values())), default=None)


def _marks(names: list[str], by_name: _ByName, numbering: Numbering) -> Iterator[TimeMarks]:
    texts = ((name, [each.content.taken for each in by_name[name].values()]) for name in names)
    taken = {name: min(filter(None, own)) for name, own in texts if any(own)}
    written = {name: time for name, text in taken.items() if (time := find_time(text.lower()))}
    exif = dict(zip(written, settle(list(written.values())), strict=True))
    for name in names:
        first = min(by_name[name].values(), key=_ORDER_WRITTEN)
        yield TimeMarks(first.file, numbering.names[name].moment, exif.get(name), first.file_time)
