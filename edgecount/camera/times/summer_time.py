"""From a camera's local times to UTC, across a change to or from summer time."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import pairwise
from statistics import median
from typing import NamedTuple
from zoneinfo import ZoneInfo

from edgecount.domain.flags import Flag

_QUARTER_HOUR = 900  # clocks change only at a multiple of it
_SAVING_SECONDS = 120  # from taking a picture to its file time


class LocalTime(NamedTuple):
    local: float  # seconds since 1970 on the camera's clock
    file_time: float
    counter: int | None  # the camera's frame number


def to_utc(frames: Sequence[LocalTime], zone: str | None) -> tuple[list[float], list[Flag]]:
    """Takes frames by counter, or else by local time. With no zone, they are in the machine's."""
    offsets = [_offsets(each.local // _QUARTER_HOUR, zone) for each in frames]
    utc = [each.local - before for each, (before, _) in zip(frames, offsets, strict=True)]
    flags = []
    if repeated := [at for at, (before, after) in enumerate(offsets) if before > after]:
        before, after = offsets[repeated[0]]
        firsts = utc.copy()
        for at in repeated:
            second = _is_second_pass(frames, firsts, repeated, at, before - after)
            if second is None:
                flags = [Flag("repeated-hour")]
                second = _is_likely_second_pass(frames, repeated, at)
            utc[at] += second * (before - after)
    elif any(before < after for before, after in offsets):
        flags = [Flag("skipped-hour")]
    # Pictures that were overwritten in the repeated hour leave a true gap.
    overwritten = repeated and frames[0].counter is None
    if not overwritten and _jumps_like_summer_time(frames, utc):
        flags = [Flag("summer-time")]
    return utc, flags


def unambiguous_utc(local: float, zone: str | None) -> float | None:
    """None in an hour that summer time repeats or skips."""
    before, after = _offsets(local // _QUARTER_HOUR, zone)
    return local - before if before == after else None


def _jumps_like_summer_time(frames: Sequence[LocalTime], utc: list[float]) -> bool:
    """As when the camera's clock changes on another night than the zone's."""
    steps = [later - earlier for earlier, later in pairwise(utc)]
    suspects = (at for at in _odd_steps(frames, utc) if _is_changing_night(frames[at].local))
    return any(abs(abs(steps[at] - median(steps)) - 3600) <= 60 for at in suspects)


def _is_second_pass(
    frames: Sequence[LocalTime], firsts: list[float], repeated: list[int], at: int, shift: float
) -> bool | None:
    """Which of a repeated hour's two passes a frame is from, if anything shows it."""
    if frames[at].counter is not None:
        for earlier, later in pairwise(repeated):
            if frames[later].local <= frames[earlier].local:
                return at >= later
        if repeated[-1] == len(frames) - 1:
            return False
    for second in (False, True):
        if abs(firsts[at] + second * shift - frames[at].file_time) < _SAVING_SECONDS:
            return second
    # The camera's beat may fit only one of them.
    earlier_times = firsts[: repeated[0]]
    steps = [later - earlier for earlier, later in pairwise(earlier_times)][-20:]
    if not steps or not (beat := median(steps)):
        return None
    since = firsts[at] - earlier_times[-1]
    first, other = (abs((late + beat / 2) % beat - beat / 2) for late in (since, since + shift))
    jitter = max((abs(step - beat) for step in steps if abs(step - beat) < beat / 2), default=beat)
    return other < first if abs(first - other) > 4 * jitter + 1 else None


def _is_likely_second_pass(frames: Sequence[LocalTime], repeated: list[int], at: int) -> bool:
    """Of two pictures with nearly one time, either; of one, the later, which overwrote."""
    twins = [each for each in repeated if abs(frames[each].local - frames[at].local) < 30]
    return at > twins[0] if len(twins) > 1 else repeated[-1] < len(frames) - 1


def _odd_steps(frames: Sequence[LocalTime], utc: list[float]) -> list[int]:
    """The frames after which the camera's beat is broken."""
    if frames[0].counter is None:
        steps = [later - earlier for earlier, later in pairwise(sorted(utc))]
    else:
        numbered = pairwise(zip(utc, (each.counter or 0 for each in frames), strict=True))
        steps = [(later - earlier) / (two - one) for (earlier, one), (later, two) in numbered]
    beat = median(steps) if steps else 0
    return [at for at, step in enumerate(steps) if abs(step - beat) > beat / 4]


def _is_changing_night(local: float) -> bool:
    """Clocks change in spring or autumn, in the small hours of a Friday, Saturday or Sunday."""
    time = datetime(1970, 1, 1) + timedelta(seconds=local, hours=1)
    return time.month in (3, 4, 9, 10, 11) and time.weekday() >= 4 and time.hour < 5


@lru_cache(maxsize=2**13)
def _offsets(quarter: float, zone: str | None) -> tuple[float, float]:
    """Seconds east of UTC before and after the clocks change. As a rule they are the same."""
    seconds = quarter * _QUARTER_HOUR
    local = datetime(1970, 1, 1, tzinfo=ZoneInfo(zone) if zone else None)
    local += timedelta(seconds=seconds)
    return seconds - local.timestamp(), seconds - local.replace(fold=1).timestamp()
