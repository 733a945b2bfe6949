"""Puts a recording's pictures in order and times them, by their names and headers alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from edgecount.intake.clocks import Frames, Marks, find_clock, from_interval
from edgecount.intake.dates import Moment, find_time, settle
from edgecount.intake.numbering import COPY, Numbering, number_frames, restarts
from edgecount.intake.pace import BURSTS, comes_in_bursts, doubts_about_counting, doubts_about_times
from edgecount.intake.sites import address_of
from edgecount.intake.stacks import stack
from edgecount.records import Clock, Logged, Plane, Rules, Source, TimeFile, Trust
from edgecount.timeline.crf import Array
from edgecount.timeline.footage import seconds_at
from edgecount.timeline.successions import after_gaps

_DAY_SECONDS = 24 * 3600
_NO_CLOCK = Clock(None, {})
_SHARED = "the setting `pattern` gives two pictures one place, so they may be of two wells"

Stack = dict[Plane, Logged]  # one frame's pictures


class Reel(NamedTuple):
    """Frames that may all be one embryo's."""

    frames: dict[int, Stack]  # by number, in order
    left_out: list[tuple[Logged, str]]  # with the reason
    recorded: Clock  # what the camera says, whatever the interval
    hours: Array  # of each frame, estimated where need be: good for finding gaps only
    counted_by_camera: bool
    doubts: list[str]

    def cut(self, starts: Sequence[int]) -> list["Reel"]:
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

    def clock(self, given: float | None, remembered: float | None) -> Clock:
        """An interval that was given comes first, and one from an earlier run before file times."""
        recorded = self.recorded
        if not self.frames:
            return _NO_CLOCK
        minutes = given or (remembered if recorded.source in (None, Source.FILE_TIME) else None)
        if recorded.source and not minutes:
            return recorded._replace(doubts=list(doubts_about_times(recorded, min(self.frames))))
        doubts = list(doubts_about_counting(list(self.frames), recorded, minutes))
        if minutes:
            return from_interval(self.frames, minutes)._replace(doubts=doubts)
        return recorded._replace(doubts=recorded.doubts + doubts)


def wind(
    rows: Sequence[Logged], rules: Rules, interval_minutes: float | None, time_file: TimeFile | None
) -> list[Reel]:
    """One reel for each run of the counter, parted at long gaps."""
    by_path = {row.path: row for row in rows}
    addresses = {row.path: address_of(row.folder, row.file, rules.pattern) for row in rows}
    stacks: dict[str, Stack] = defaultdict(dict)
    twins: dict[str, list[Logged]] = defaultdict(list)
    for path, (name, plane) in sorted(stack(addresses).items()):
        # Only a pattern that ignores part of a name can give two files one place.
        if stacks[name].setdefault(plane, by_path[path]).path != path:
            twins[name].append(by_path[path])
    runs = restarts(stacks)
    if time_file and len(runs) > 1 and time_file.trust is not Trust.CONFIRMED:
        time_file = time_file._replace(trust=Trust.CONTESTED)
    reels = []
    for run in runs:
        own = {name: stacks[name] for name in run}
        reel = _reel(own, rules, interval_minutes, time_file if run is runs[-1] else None)
        reel = _unless_mixed(reel, [row for name in run for row in twins[name]])
        reels += reel.cut(after_gaps(reel.hours, rules.gap_hours))
    return reels


def _reel(
    stacks: dict[str, Stack], rules: Rules, minutes: float | None, time_file: TimeFile | None
) -> Reel:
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
    estimate = clock if clock.source or not minutes else from_interval(frames, minutes)
    seconds = seconds_at(list(frames), estimate.seconds)
    doubts = list(numbering.doubts)
    if not clock.source and frames:
        # Dates with no time of day still show a break of days.
        days = [numbering.names[name].seconds for name in names.values()]
        breaks = np.maximum(np.diff(days, prepend=days[0]) - _DAY_SECONDS, 0)
        seconds = seconds + breaks.cumsum()
        if ((breaks > 0) & (breaks <= rules.gap_hours * 3600)).any():
            doubts.append("The dates in the names are days apart: there may be two embryos.")
    return Reel(frames, left_out, clock, seconds / 3600, counted, doubts)


def _unless_mixed(reel: Reel, twins: list[Logged]) -> Reel:
    """Takes the numbers from pictures that may be of several wells."""
    used = {row.observation.embryo_digest for each in reel.frames.values() for row in each.values()}
    rivals = [row for row in twins if row.observation.embryo_digest not in {None, *used}]
    if not rivals and not comes_in_bursts(reel.recorded):
        return reel._replace(left_out=[*reel.left_out, *((row, COPY) for row in twins)])
    reason = _SHARED if rivals else BURSTS
    rows = [*twins, *(row for planes in reel.frames.values() for row in planes.values())]
    left_out = [*reel.left_out, *((row, reason) for row in rows)]
    doubt = f"{(rivals or rows)[0].file} was left out: {reason}."
    return Reel({}, left_out, _NO_CLOCK, np.zeros(0), True, [doubt])


def _digest(planes: Stack) -> str | None:
    return min(
        filter(None, (row.observation.embryo_digest for row in planes.values())), default=None
    )


def _marks(names: list[str], stacks: dict[str, Stack], numbering: Numbering) -> Iterator[Marks]:
    firsts = [
        min(stacks[name].values(), key=lambda row: (row.file_time, row.path)) for name in names
    ]
    taken = {
        name: min(found)
        for name in names
        if (
            found := [
                row.observation.taken for row in stacks[name].values() if row.observation.taken
            ]
        )
    }
    written = {name: time for name, text in taken.items() if (time := find_time(text.lower()))}
    exif: dict[str, Moment] = dict(zip(written, settle(list(written.values())), strict=True))
    for name, row in zip(names, firsts, strict=True):
        yield Marks(row.file, numbering.names[name].moment, exif.get(name), row.file_time)
