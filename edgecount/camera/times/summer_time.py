"""From a camera's local times to UTC, across a change to or from summer time."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import pairwise
from math import copysign
from statistics import median
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from edgecount.camera.times.clock_steps import (
    SAVING_SECONDS,
    lag_changes,
    steps_against_file_times,
)
from edgecount.domain.flags import Flag
from edgecount.domain.recordings import Zone

_QUARTER_HOUR = 900  # clocks change only at a multiple of it
# One for each hour that is repeated in many labs.
_COMMON_ZONES = (
    *("Europe/London", "Europe/Paris", "Europe/Athens"),
    *("America/New_York", "Australia/Sydney"),
)


class LocalTime(NamedTuple):
    local: float  # seconds since 1970 on the camera's clock
    file_time: float
    frame: int
    is_counted: bool  # `frame` is the camera's own number


def to_utc(frames: Sequence[LocalTime], zone: Zone) -> tuple[list[float], list[Flag]]:
    """Takes frames by counter, or else by local time."""
    utc, flags = _by_beat(frames, zone)
    if zone.is_given:
        return utc, flags
    # Where an hour was overwritten the names run straight on, and only file times show it.
    file_times = [each.file_time for each in frames]
    for at, step in steps_against_file_times(utc, file_times).items():
        if abs(abs(step) - 3600) < SAVING_SECONDS and _is_changing_night(frames[at].local):
            utc[at + 1 :] = [each + copysign(3600, step) for each in utc[at + 1 :]]
            flags = [Flag("other-summer-time")]
    return utc, flags or _maybe_overwritten(frames, zone)


def _maybe_overwritten(frames: Sequence[LocalTime], zone: Zone) -> list[Flag]:
    """With file times that a copy has spoilt, only the date is left to go by. A machine whose zone
    somebody has set is taken to share it with the camera."""
    quarters = ((frames[0].local - days * 86400) // _QUARTER_HOUR for days in (0, 90, 180))
    is_on_utc_all_year = not any(_offsets(each, zone.name)[0] for each in quarters)
    if frames[0].is_counted or not is_on_utc_all_year:
        return []
    night = [each for each in frames if _is_changing_night(each.local)]
    for common in _COMMON_ZONES:
        if not (repeated := _repeated(night, common)):
            continue
        start = frames.index(night[repeated[0]])
        around = frames[max(start - 1, 0) : start + len(repeated) + 1]
        times = [each.local for each in around]
        # Names are used twice only on an exact beat that divides the hour.
        beats = [later - earlier for earlier, later in pairwise(times)]
        collides = start and min(beats) and not any(3600 % beat for beat in beats)
        lags = lag_changes(times, [each.file_time for each in around])
        if collides and max(map(abs, lags)) >= min(SAVING_SECONDS, min(beats) / 2):
            return [Flag("maybe-repeated-hour", frame=around[0].frame)]
    return []


def _by_beat(frames: Sequence[LocalTime], zone: Zone) -> tuple[list[float], list[Flag]]:
    """In the zone that is given, or else in the one that best keeps the camera's beat."""
    utc, flags = _in_zone(frames, zone.name)
    odd = _odd_steps(frames, utc)
    suspects = [at for at in odd if _is_changing_night(frames[at].local)]
    # Pictures that were overwritten in the repeated hour leave a true gap.
    if not suspects or (not frames[0].is_counted and _repeated(frames, zone.name)):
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
    if frames[at].is_counted:
        for earlier, later in pairwise(repeated):
            if frames[later].local <= frames[earlier].local:
                return at >= later
        if repeated[-1] == len(frames) - 1:
            return False
    for second in (False, True):
        if abs(firsts[at] + second * shift - frames[at].file_time) < SAVING_SECONDS:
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
    if not frames[0].is_counted:
        steps = [later - earlier for earlier, later in pairwise(sorted(utc))]
    else:
        numbered = pairwise(zip(utc, (each.frame for each in frames), strict=True))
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
