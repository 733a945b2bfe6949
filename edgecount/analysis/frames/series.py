"""Puts a recording's pictures in order and times them, by their names and headers alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from edgecount.analysis.frames.counted import USUAL_FRAME_SECONDS, seconds_at
from edgecount.analysis.identity.absences import after_gaps
from edgecount.camera.names.numbering import (
    COPY,
    UNSET,
    Numbering,
    named_by_unset_clock,
    number_frames,
    restarts,
)
from edgecount.camera.names.planes import group_planes
from edgecount.camera.names.sites import parse_path
from edgecount.camera.times.dates import DAY_SECONDS, CaptureTime, find_time, settle
from edgecount.camera.times.pace import (
    BURSTS,
    comes_in_bursts,
    doubts_about_counting,
    doubts_about_times,
)
from edgecount.camera.times.sources import (
    Frames,
    Marks,
    file_time_breaks,
    find_clock,
    from_file_times,
    from_interval,
)
from edgecount.domain.arrays import Array
from edgecount.domain.pictures import Picture, Plane
from edgecount.domain.recordings import RecordingSettings
from edgecount.domain.times import CaptureTimes, TimeFile, TimeSource, Trust

_MOST_SKIPPED = 13  # frames that count towards a gap, where nothing says how long one is
_ORDER_WRITTEN = attrgetter("file_time", "folder", "file")
_NO_CLOCK = CaptureTimes(None, {})
_SHARED = "the setting `pattern` gives two pictures one place, so they may be of two wells"

Stack = dict[Plane, Picture]  # one frame's pictures


class Series(NamedTuple):
    """Frames that may all be one embryo's."""

    frames: dict[int, Stack]  # by number, in order
    left_out: list[tuple[Picture, str]]  # with the reason
    recorded: CaptureTimes  # what the camera says, whatever the interval
    hours: Array  # of each frame, estimated where need be: good for finding gaps only
    counted_by_camera: bool
    doubts: list[str]

    def cut(self, starts: Sequence[int]) -> list["Series"]:
        """Parts it before each of these indices."""
        if not starts:
            return [self]
        numbers, parts = list(self.frames), []
        for start, end in pairwise([0, *starts, len(numbers)]):
            shift = 0 if self.counted_by_camera else start
            own, seconds = numbers[start:end], self.recorded.seconds
            times = {number - shift: seconds[number] for number in own if number in seconds}
            clock = self.recorded._replace(seconds=times)
            if start and clock.origin == "instrument":  # Its zero is the first embryo's.
                clock = clock._replace(origin="unknown")
            frames = {number - shift: self.frames[number] for number in own}
            left_out = self.left_out if end == len(numbers) else []
            parts.append(
                self._replace(
                    frames=frames, left_out=left_out, recorded=clock, hours=self.hours[start:end]
                )
            )
        return parts

    def clock(self, given: float | None, remembered: float | None) -> CaptureTimes:
        """An interval that was given comes first, and one from an earlier run before file times."""
        recorded = self.recorded
        if not self.frames:
            return _NO_CLOCK
        minutes = given or (remembered if recorded.source in (None, TimeSource.FILE_TIME) else None)
        if recorded.source and not minutes:
            return recorded._replace(doubts=list(doubts_about_times(recorded, min(self.frames))))
        doubts = list(doubts_about_counting(list(self.frames), recorded, minutes))
        if minutes:
            return from_interval(self.frames, minutes)._replace(doubts=doubts)
        return recorded._replace(doubts=recorded.doubts + doubts)


def arrange(
    rows: Sequence[Picture],
    rules: RecordingSettings,
    minutes: float | None,
    time_files: Sequence[TimeFile],
) -> list[Series]:
    """One series for each run of the counter, parted at long gaps. Time files are oldest first."""
    by_path = {row.path: row for row in rows}
    addresses = {path: parse_path(x.folder, x.file, rules.pattern) for path, x in by_path.items()}
    stacks: dict[str, Stack] = defaultdict(dict)
    twins: dict[str, list[Picture]] = defaultdict(list)
    for path, (name, plane) in sorted(group_planes(addresses).items()):
        # Only a pattern that ignores part of a name can give two files one place.
        if stacks[name].setdefault(plane, by_path[path]) is not by_path[path]:
            twins[name].append(by_path[path])
    unset = [
        row for name in sorted(named_by_unset_clock(stacks)) for row in stacks.pop(name).values()
    ]
    runs = [{name: stacks[name] for name in run} for run in restarts(stacks)]
    all_series = []
    for run, time_file in zip(runs, _share_out(time_files, runs), strict=True):
        series = _series(run, rules, minutes, time_file)
        series = _unless_mixed(series, [row for name in run for row in twins[name]])
        for part in _parted_by_file_times(series, rules.gap_hours):
            all_series += part.cut(after_gaps(part.hours, rules.gap_hours))
    if unset:
        all_series[-1].left_out.extend((row, UNSET) for row in unset)
        all_series[-1].doubts.append(f"{unset[0].file} was left out: {UNSET}.")
    return all_series


def _share_out(files: Sequence[TimeFile], runs: list[dict[str, Stack]]) -> list[TimeFile | None]:
    """Each run gets the last that was written well before the next run began."""
    left, shares = list(files), list[TimeFile | None]()
    for following in runs[1:]:
        begins = min(map(_file_time, following.values()))
        own = [file for file in left if file.stamp.modified_ns / 1e9 < begins - 3600]
        left = [file for file in left if file not in own]
        shares.append(own[-1] if own else None)
    last = left[-1] if left else None
    if last and None in shares and last.trust is not Trust.CONFIRMED:
        last = last._replace(trust=Trust.CONTESTED)
    return [*shares, last]


def _parted_by_file_times(series: Series, gap_hours: float) -> Iterator[Series]:
    """They can show a gap though they give no times, as when the next embryo has another beat."""
    source = series.recorded.source
    file_times = (
        []
        if source in (TimeSource.NAME, TimeSource.EXIF)
        else map(_file_time, series.frames.values())
    )
    starts = file_time_breaks(list(file_times), gap_hours * 3600)
    for part in series.cut(starts):
        if starts and source is not TimeSource.TIME_FILE and not series.recorded.doubts:
            clock = from_file_times({n: _file_time(each) for n, each in part.frames.items()})
            hours = seconds_at(list(part.frames), clock.seconds) / 3600
            part = part._replace(recorded=clock, hours=hours if clock.source else part.hours)
        yield part


def _file_time(planes: Stack) -> float:
    return min(row.file_time for row in planes.values())


def _series(
    stacks: dict[str, Stack],
    rules: RecordingSettings,
    minutes: float | None,
    time_file: TimeFile | None,
) -> Series:
    numbering = number_frames({name: _digest(planes) for name, planes in stacks.items()})
    places = numbering.numbers
    names = dict(sorted((place, name) for name, place in places.items() if isinstance(place, int)))
    left_out = [
        (row, place)
        for name, place in places.items()
        if isinstance(place, str)
        for row in stacks[name].values()
    ]
    marks = dict(zip(names, _marks(list(names.values()), stacks, numbering), strict=True))
    counted = numbering.counted_by_camera
    clock = find_clock(Frames(marks, counted), time_file, rules.timezone) if marks else _NO_CLOCK
    if not counted and len(clock.seconds) == len(names):
        # The hour that summer time repeats puts local times out of order.
        order = sorted(names, key=clock.seconds.__getitem__)
        names = {position: names[number] for position, number in enumerate(order, 1)}
        clock = clock._replace(seconds=dict(enumerate(sorted(clock.seconds.values()), 1)))
    frames = {number: stacks[name] for number, name in names.items()}
    doubts = list(numbering.doubts)
    if clock.source or not frames:
        seconds = seconds_at(list(frames), clock.seconds)
    else:
        # Dates with no time of day still show a break of days.
        days = [numbering.names[name].seconds for name in names.values()]
        breaks = np.maximum(np.diff(days, prepend=days[0]) - DAY_SECONDS, 0)
        seconds = _counted_seconds(list(frames), minutes) + breaks.cumsum()
        if ((breaks > 0) & (breaks <= rules.gap_hours * 3600)).any():
            doubts.append("The dates in the names are days apart: there may be two embryos.")
    return Series(frames, left_out, clock, seconds / 3600, counted, doubts)


def _counted_seconds(numbers: list[int], minutes: float | None) -> Array:
    """Numbers that rise by hundreds at each frame are no sign of gaps."""
    skips = np.diff(numbers) / np.median(np.diff(numbers) if len(numbers) > 1 else 1)
    steps = skips * minutes * 60 if minutes else skips.clip(0, _MOST_SKIPPED) * USUAL_FRAME_SECONDS
    return np.append(0.0, steps.cumsum())


def _unless_mixed(series: Series, twins: list[Picture]) -> Series:
    """Takes the numbers from pictures that may be of several wells."""
    used = {row.content.embryo_digest for each in series.frames.values() for row in each.values()}
    rivals = [row for row in twins if row.content.embryo_digest not in {None, *used}]
    if not rivals and not comes_in_bursts(series.recorded):
        return series._replace(left_out=[*series.left_out, *((row, COPY) for row in twins)])
    reason = _SHARED if rivals else BURSTS
    rows = [*twins, *(row for planes in series.frames.values() for row in planes.values())]
    left_out = [*series.left_out, *((row, reason) for row in rows)]
    doubt = f"{(rivals or rows)[0].file} was left out: {reason}."
    return Series({}, left_out, _NO_CLOCK, np.zeros(0), True, [doubt])


def _digest(planes: Stack) -> str | None:
    return min(filter(None, (row.content.embryo_digest for row in planes.values())), default=None)


def _marks(names: list[str], stacks: dict[str, Stack], numbering: Numbering) -> Iterator[Marks]:
    firsts = [min(stacks[name].values(), key=_ORDER_WRITTEN) for name in names]
    taken = {
        name: min(found)
        for name in names
        if (found := [row.content.taken for row in stacks[name].values() if row.content.taken])
    }
    written = {name: time for name, text in taken.items() if (time := find_time(text.lower()))}
    exif: dict[str, CaptureTime] = dict(zip(written, settle(list(written.values())), strict=True))
    for name, row in zip(names, firsts, strict=True):
        yield Marks(row.file, numbering.names[name].moment, exif.get(name), row.file_time)
