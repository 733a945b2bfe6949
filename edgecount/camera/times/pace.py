"""Reasons to doubt hours, from how frame numbers keep pace with time."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from edgecount.camera.times.sources import beat, steps
from edgecount.domain.times import CaptureTimes, TimeSource

BURSTS = (
    "the pictures were taken in bursts, as those of several wells or planes are; "
    "give each a folder, or describe the names with the setting `pattern`"
)
_DRIFT_MINUTES = 15  # by the last frame
_JUMP_SECONDS = 1800
_CLOCK_CHANGE_SECONDS = 3000  # a smaller change is within the spread between embryologists
_BURST_SECONDS, _FEWEST_BURSTS = 120, 3


def comes_in_bursts(clock: CaptureTimes) -> bool:
    """Whether most of the time passes in pauses between pictures that are seconds apart."""
    gaps = sorted(later - earlier for earlier, later in pairwise(sorted(clock.seconds.values())))
    if clock.source not in (TimeSource.NAME, TimeSource.EXIF):
        return False
    if not gaps or (short := gaps[len(gaps) // 4]) > _BURST_SECONDS:
        return False
    pauses = [gap for gap in gaps if gap > 4 * short + _BURST_SECONDS]
    return len(pauses) >= _FEWEST_BURSTS and 2 * sum(pauses) > sum(gaps)


def doubts_about_counting(
    numbers: Sequence[int], recorded: CaptureTimes, interval_minutes: float | None
) -> Iterator[str]:
    """Hours are frames times the interval, which holds only if numbers keep pace with time."""
    skips = [later - earlier > 1 for earlier, later in pairwise(numbers)]
    if numbers[-1] - numbers[0] > 2 * len(numbers) or (len(skips) > 2 and all(skips)):
        yield f"Most frames from {numbers[0]} to {numbers[-1]} are missing, so hours may be wrong."
    if not recorded.source or not interval_minutes or len(recorded.seconds) < 3:
        return
    first, last = min(recorded.seconds), max(recorded.seconds, key=recorded.seconds.__getitem__)
    minutes = (recorded.seconds[last] - recorded.seconds[first]) / 60
    pace = minutes / max(last - first, 1)
    remedy = f"Compare --interval with the times from the {recorded.source.value}."
    if (frame := _first_jump(recorded, 0)) is not None:
        yield f"Frames are unevenly spaced after frame {frame}, so hours may be wrong. {remedy}"
    elif abs(pace - interval_minutes) * (last - first) > _DRIFT_MINUTES:
        yield f"Frames are {pace:.4g} minutes apart, and not {interval_minutes:g}. {remedy}"


def doubts_about_times(clock: CaptureTimes, first_frame: int) -> Iterator[str]:
    yield from clock.doubts
    zero = min(clock.seconds, default=first_frame)
    if clock.origin != "instrument" and zero != first_frame:
        yield f"Hours count from frame {zero}, because earlier frames have no capture time."
    if (
        clock.source is TimeSource.FILE_TIME
        and (frame := _first_jump(clock, _JUMP_SECONDS)) is not None
    ):
        yield f"File times jump after frame {frame}: the camera paused, or a clock was changed."
    if (
        clock.source in (TimeSource.NAME, TimeSource.EXIF)
        and (frame := _first_jump(clock, _CLOCK_CHANGE_SECONDS)) is not None
    ):
        yield f"Capture times jump after frame {frame}: frames are missing, or a clock was changed."
    usual, pairs = beat(clock.seconds), list(pairwise(steps(clock.seconds).items()))
    between = [
        frame
        for ((frame, _), one), (_, other) in pairs
        if min(one, other) > 0 and max(one, other) < usual and abs(one + other - usual) < usual / 50
    ]
    if len(between) >= _FEWEST_BURSTS:
        yield f"Two series of times interleave from frame {between[0]}: a clock was set back."


def _first_jump(clock: CaptureTimes, least_seconds: float) -> int | None:
    usual = beat(clock.seconds)
    # An instrument's times are rounded, and its last ones repeat.
    rounding = 360 * (clock.origin == "instrument")
    for (one, other), step in steps(clock.seconds).items():
        off = abs(step - usual) * (other - one) - rounding
        if step and off > max(least_seconds, usual * (other - one) / 2):
            return one
    return None
