"""Flags on hours, from how frame numbers keep pace with time."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from edgecount.camera.times.clock_steps import find_clock_steps
from edgecount.camera.times.sources import beat, steps
from edgecount.domain.flags import Flag, significant
from edgecount.domain.times import CaptureTimes, TimeSource

_DRIFT_MINUTES = 15  # by the last frame
_BURST_SECONDS, _FEWEST_BURSTS = 120, 3


def comes_in_bursts(times: CaptureTimes) -> bool:
    """Whether most of the time passes in pauses between pictures that are seconds apart."""
    gaps = sorted(later - earlier for earlier, later in pairwise(sorted(times.seconds.values())))
    if times.source not in (TimeSource.NAME, TimeSource.EXIF):
        return False
    if not gaps or (short := gaps[len(gaps) // 4]) > _BURST_SECONDS:
        return False
    pauses = [gap for gap in gaps if gap > 4 * short + _BURST_SECONDS]
    return len(pauses) >= _FEWEST_BURSTS and 2 * sum(pauses) > sum(gaps)


def interval_flags(
    numbers: Sequence[int], recorded: CaptureTimes, interval_minutes: float | None
) -> Iterator[Flag]:
    """Hours are frames times the interval, which holds only if numbers keep pace with time."""
    skips = [later - earlier > 1 for earlier, later in pairwise(numbers)]
    if numbers[-1] - numbers[0] > 2 * len(numbers) or (len(skips) > 2 and all(skips)):
        yield Flag("frames-missing", first=numbers[0], last=numbers[-1])
    if not recorded.source or not interval_minutes or len(recorded.seconds) < 3:
        return
    first, last = min(recorded.seconds), max(recorded.seconds, key=recorded.seconds.__getitem__)
    minutes = (recorded.seconds[last] - recorded.seconds[first]) / 60
    pace = minutes / max(last - first, 1)
    source = recorded.source.value
    if (frame := _first_uneven(recorded)) is not None:
        yield Flag("uneven-frames", frame=frame, source=source)
    elif abs(pace - interval_minutes) * (last - first) > _DRIFT_MINUTES:
        pace, given = significant(pace, 4), significant(interval_minutes, 6)
        yield Flag("other-interval", minutes=pace, interval=given, source=source)


def capture_time_flags(times: CaptureTimes, counted_by_camera: bool) -> Iterator[Flag]:
    yield from times.flags
    if times.origin != "instrument" and times.first not in (None, times.loaded):
        yield Flag("late-zero", frame=times.first)
    usual, pairs = beat(times.seconds), list(pairwise(steps(times.seconds).items()))
    between = [
        frame
        for ((frame, _), one), (_, other) in pairs
        if min(one, other) > 0 and max(one, other) < usual and abs(one + other - usual) < usual / 50
    ]
    if len(between) >= _FEWEST_BURSTS:
        yield Flag("times-interleave", frame=between[0])
    code = "file-times-jump" if times.source is TimeSource.FILE_TIME else "times-jump"
    jumps = (Flag(code, frame=each) for each in find_clock_steps(times.seconds, counted_by_camera))
    yield from (flag for flag in jumps if flag not in times.flags)


def _first_uneven(times: CaptureTimes) -> int | None:
    usual = beat(times.seconds)
    # An instrument's times are rounded, and its last ones repeat.
    rounding = 360 * (times.origin == "instrument")
    for (one, other), step in steps(times.seconds).items():
        off = abs(step - usual) * (other - one) - rounding
        if step and off > usual * (other - one) / 2:
            return one
    return None
