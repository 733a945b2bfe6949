"""When each frame was taken, from whichever source can be believed."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, islice, pairwise
from statistics import median
from typing import NamedTuple

from edgecount.camera.tables import TableError
from edgecount.camera.times.clock_steps import steps_against_file_times
from edgecount.camera.times.dates import CLOCK_WAS_SET, CaptureTime
from edgecount.camera.times.summer_time import LocalTime, to_utc
from edgecount.camera.times.time_files import MAX_MEGABYTES
from edgecount.camera.times.time_table import TimeTable, read_table
from edgecount.domain.flags import Flag
from edgecount.domain.recordings import Zone
from edgecount.domain.times import CaptureTimes, TimeFile, TimeSource, Trust

_CONFIRM = "If it is this embryo's, run watch with --confirm-times and the embryo's name."
_SURPLUS_ROWS, _SURPLUS_SHARE = 10, 0.05
_SHORTEST_EXIF_STEP = 30  # seconds; software that exports frames stamps them faster
_FILE_STEPS = (110, 4 * 3600)  # seconds; a copy is quicker than a camera
_BEAT_RATIO = 1.7
_FEWEST_FILE_TIMES, _BELIEVED_SHARE = 4, 0.7
_ROUNDING_SECONDS, _MOST_REPEATS = 360, 3


class TimeMarks(NamedTuple):
    """What one frame's file says about its time."""

    file: str
    named: CaptureTime | None
    exif: CaptureTime | None
    file_time: float


class MarkedFrames(NamedTuple):
    marks: dict[int, TimeMarks]  # by frame number, in order
    counted_by_camera: bool  # or else numbered by position


def find_capture_times(
    frames: MarkedFrames, time_file: TimeFile | None, zone: Zone
) -> CaptureTimes:
    """With no source, its flags say why one that was offered cannot be used."""
    flags = []
    if time_file:
        try:
            return _from_time_file(frames, time_file, zone)
        except TableError as error:
            cause = str(error).rstrip(".")
            flags.append(Flag("time-file-unused", file=time_file.name, cause=cause))
    marks = frames.marks.items()
    named = _from_moments(TimeSource.NAME, {n: each.named for n, each in marks}, frames, zone)
    if named.source:
        return named
    exif = _from_moments(TimeSource.EXIF, {n: each.exif for n, each in marks}, frames, zone)
    if exif.source and beat(exif.seconds) >= _SHORTEST_EXIF_STEP:
        return exif
    if flags := [*flags, *named.flags, *(() if exif.source else exif.flags)]:
        return CaptureTimes(None, {}, flags=flags)
    return from_file_times({number: each.file_time for number, each in marks})


def from_interval(numbers: Iterable[int], minutes: float) -> CaptureTimes:
    return CaptureTimes(TimeSource.INTERVAL, {number: number * minutes * 60 for number in numbers})


def beat(seconds: Mapping[int, float]) -> float:
    """The usual time from one frame to the next."""
    return median(steps(seconds).values()) if len(seconds) > 1 else 0


def steps(seconds: Mapping[int, float]) -> dict[tuple[int, int], float]:
    """The seconds for each frame, between each two that have a time."""
    return {
        (one, other): (seconds[other] - seconds[one]) / (other - one)
        for one, other in pairwise(sorted(seconds))
    }


def _from_time_file(frames: MarkedFrames, time_file: TimeFile, zone: Zone) -> CaptureTimes:
    if len(time_file.text) > MAX_MEGABYTES * 10**6:
        raise TableError(f"it is over the limit of {MAX_MEGABYTES} MB")
    table = read_table(time_file.text)
    if time_file.trust is Trust.CONTESTED:
        raise TableError(f"it may be another embryo's, or is one of several. {_CONFIRM}")
    rows = table.elapsed.keys() | table.moments.keys()
    keys: dict[int, int | str] = {}
    for number, marks in frames.marks.items():
        if (name := marks.file.lower()) in rows or (number in rows and frames.counted_by_camera):
            keys[number] = name if name in rows else number
    if not keys:
        raise TableError("none of its rows is for one of these frames")
    if time_file.trust is not Trust.CONFIRMED:
        _check_fit(table, list(frames.marks), len(keys), time_file.trust)
    if table.elapsed:
        elapsed = {number: table.elapsed[key] for number, key in keys.items()}
        return _in_order(CaptureTimes(TimeSource.TIME_FILE, _unstuck(elapsed), "instrument"))
    moments = {number: table.moments[key] for number, key in keys.items()}
    times = _from_moments(TimeSource.TIME_FILE, moments, frames, zone)
    if not times.source:
        raise TableError("its times do not rise with the frames")
    return times


def _unstuck(seconds: dict[int, float]) -> dict[int, float]:
    """Drops a time that repeats for longer than rounding explains."""
    step = (max(seconds.values()) - min(seconds.values())) / len(seconds)
    repeats = max(_MOST_REPEATS, int(2 * _ROUNDING_SECONDS / step) if step else 0)
    runs = groupby(seconds.items(), key=lambda each: each[1])
    return dict(each for _, run in runs for each in islice(run, repeats))


def _check_fit(table: TimeTable, numbers: list[int], timed: int, trust: Trust) -> None:
    rows = [key for key in (*table.elapsed, *table.moments) if isinstance(key, int)]
    allowed = max(_SURPLUS_ROWS, _SURPLUS_SHARE * len(numbers))
    ahead = max(rows, default=0) - numbers[-1] > allowed and trust is not Trust.GROWING
    if ahead or len(numbers) - timed > min(allowed, len(numbers) / 2):
        listed = len(table.elapsed) + len(table.moments)
        raise TableError(f"it has {listed} rows for {len(numbers)} frames. {_CONFIRM}")
    if rows and (min(rows), max(rows)) == (0, numbers[-1] - 1) and numbers[0] == 1:
        raise TableError("it counts frames from 0, and the pictures from 1. Renumber its rows")


def _from_moments(
    source: TimeSource,
    moments: Mapping[int, CaptureTime | None],
    frames: MarkedFrames,
    zone: Zone,
) -> CaptureTimes:
    timed = {number: each for number, each in moments.items() if each and each.kind != "day"}
    # A date that is the same in every name is the slide's, or the start of the series.
    if 2 * len(set(timed.values())) <= max(len(moments), 2 * frames.counted_by_camera):
        return CaptureTimes(None, {})
    seconds = {number: each.seconds for number, each in timed.items()}
    flags: list[Flag] = []
    written = {number: frames.marks[number].file_time for number in timed}
    local = {
        number: LocalTime(each.seconds, written[number], number, frames.counted_by_camera)
        for number, each in timed.items()
        if each.kind == "local"
    }
    if local:
        utc, flags = to_utc(list(local.values()), zone)
        seconds.update(zip(local, utc, strict=True))
    steps_found = steps_against_file_times(list(seconds.values()), list(written.values()))
    flags += (Flag("times-jump", frame=list(timed)[at]) for at in steps_found)
    dated = all(each.kind != "undated" for each in timed.values())
    times = CaptureTimes(source, seconds, "utc" if dated else "unknown", flags)
    return _in_order(times) if frames.counted_by_camera else times


def _in_order(times: CaptureTimes) -> CaptureTimes:
    """Drops the times of a clock that was reset, and the source if they are many."""
    kept = _longest_rise(times.seconds)
    if len(kept) == len(times.seconds):
        return times
    odd = min(times.seconds.keys() - kept.keys())
    flag = Flag("time-out-of-order", frame=odd)
    if len(kept) < _BELIEVED_SHARE * len(times.seconds):
        return CaptureTimes(None, {}, flags=[flag])
    return times._replace(seconds=kept, flags=[*times.flags, flag])


def _longest_rise(seconds: Mapping[int, float]) -> dict[int, float]:
    ends: list[int] = []
    before: dict[int, int | None] = {}
    for number in sorted(seconds):
        length = bisect_right(ends, seconds[number], key=seconds.__getitem__)
        before[number] = ends[length - 1] if length else None
        ends[length : length + 1] = [number]
    kept, at = [], ends[-1] if ends else None
    while at is not None:
        kept.append(at)
        at = before[at]
    return {number: seconds[number] for number in reversed(kept)}


def file_time_breaks(file_times: Sequence[float], gap_seconds: float) -> list[int]:
    """The indices at which a camera's beat begins after a gap, whatever the beat before it. Going
    back, a copy would look the same, so there must be a beat on both sides."""

    def keeps_beat(start: int) -> bool:
        some = dict(enumerate(file_times[max(start, 0) : start + _FEWEST_FILE_TIMES]))
        return bool(from_file_times(some).source)

    return [
        at
        for at, (earlier, later) in enumerate(pairwise(file_times), 1)
        if abs(later - earlier) > gap_seconds
        and keeps_beat(at)
        and (CLOCK_WAS_SET < earlier < later or keeps_beat(at - _FEWEST_FILE_TIMES))
    ]


def from_file_times(file_times: Mapping[int, float]) -> CaptureTimes:
    """Believes those that keep a camera's beat. A file that came late keeps none."""
    usual = beat(file_times)
    if not _FILE_STEPS[0] <= usual <= _FILE_STEPS[1]:
        return CaptureTimes(None, {})
    on_beat = {
        number: file_times[number]
        for pair, step in steps(file_times).items()
        for number in pair
        if usual / _BEAT_RATIO < step < usual * _BEAT_RATIO and file_times[number] > CLOCK_WAS_SET
    }
    kept = _longest_rise(on_beat)
    if len(kept) < max(_FEWEST_FILE_TIMES, _BELIEVED_SHARE * len(file_times)):
        return CaptureTimes(None, {})
    return CaptureTimes(TimeSource.FILE_TIME, kept, "utc")
