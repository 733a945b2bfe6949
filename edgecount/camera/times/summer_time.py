"""From a camera's local times to UTC, across a change to or from summer time."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import pairwise
from statistics import median
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from edgecount.domain.flags import Flag
from edgecount.domain.recordings import Zone

_QUARTER_HOUR = 900  # clocks change only at a multiple of it
_SAVING_SECONDS = 120  # from taking a picture to its file time


class LocalTime(NamedTuple):
    local: float  # seconds since 1970 on the camera's clock
    file_time: float
    counter: int | None  # the camera's frame number


def to_utc(frames: Sequence[LocalTime], zone: Zone) -> tuple[list[float], list[Flag]]:
    """Takes frames by counter, or else by local time."""
    utc, flags = _in_zone(frames, zone.name)
    odd = _odd_steps(frames, utc)
    suspects = [at for at in odd if _is_changing_night(frames[at].local)]
    # Pictures that were overwritten in the repeated hour leave a true gap.
    if not suspects or (frames[0].counter is None and _repeated(frames, zone.name)):
        return utc, flags
    if not zone.is_given:  # An appliance is often left on UTC while its camera is not.
        days = {frames[at].local // 86400 for at in suspects}
        others = (_in_zone(frames, each)[0] for day in sorted(days) for each in _zone_rules(day))
        best = min(others, key=lambda each: len(_odd_steps(frames, each)))
        if len(_odd_steps(frames, best)) < len(odd):
            return [each - best[0] + utc[0] for each in best], [Flag("other-summer-time")]
    steps = [later - earlier for earlier, later in pairwise(utc)]
    jumps = any(abs(abs(steps[at] - median(steps)) - 3600) <= 60 for at in suspects)
    return utc, [Flag("summer-time")] if jumps else flags


def _in_zone(frames: Sequence[LocalTime], zone: str | None) -> tuple[list[float], list[Flag]]:
    offsets = [_offsets(each.local // _QUARTER_HOUR, zone) for each in frames]
    utc = [each.local - before for each, (before, _) in zip(frames, offsets, strict=True)]
    flags = []
    if repeated := _repeated(frames, zone):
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
    return utc, flags


def unambiguous_utc(local: float, zone: str | None) -> float | None:
    """None in an hour that summer time repeats or skips."""
    before, after = _offsets(local // _QUARTER_HOUR, zone)
    return local - before if before == after else None


def _repeated(frames: Sequence[LocalTime], zone: str | None) -> list[int]:
    offsets = (_offsets(each.local // _QUARTER_HOUR, zone) for each in frames)
    return [at for at, (before, after) in enumerate(offsets) if before > after]


@lru_cache
def _zone_rules(day: float) -> list[str]:
    """One zone for each way in which the world's clocks change, or do not, around that day."""
    rules = {}
    for zone in sorted(available_timezones()):
        offsets = [_offsets(4 * (24 * day + hour), zone)[0] for hour in range(-3, 30)]
        rules[tuple(each - offsets[0] for each in offsets)] = zone
    return list(rules.values())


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
