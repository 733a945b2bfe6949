"""Finds dates and times in lower-case text, however they are spelled."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, timezone
from typing import Literal, NamedTuple

# `day` has no time of day. `undated` has one, but its day and month could be either way round.
Kind = Literal["day", "undated", "local", "utc"]

DAY_SECONDS = 24 * 3600
CLOCK_WAS_SET = 946_684_800  # the year 2000; a machine with no battery starts in 1970
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_MONTH = f"(?P<m>{'|'.join(_MONTHS)})[a-z]{{0,6}}"
_YEAR = r"(?P<y>(?:19|20)\d\d)"
_FULL_DATES = (
    _YEAR + r"(?P<s>[-_./]?)(?P<m>[01]\d)(?P=s)?(?P<d>[0-3]\d)",
    _YEAR + r"(?P<s>[-_./ ])(?P<m>[01]?\d)(?P=s)(?P<d>[0-3]?\d)(?!\d)",
    _YEAR + r"y(?P<m>[01]?\d)m(?P<d>[0-3]?\d)d?",
    _YEAR + r":(?P<m>[01]\d):(?P<d>[0-3]\d)",
    _YEAR + rf"[-_./ ]?{_MONTH}[-_./ ]?(?P<d>[0-3]?\d)(?!\d)",
    rf"(?P<d>[0-3]?\d)[-_./ ]{{0,2}}{_MONTH}[-_.,/ ]{{0,2}}" + _YEAR,
    rf"(?<![a-z]){_MONTH}[-_. ]?(?P<d>[0-3]?\d)[-_., ]{{1,2}}" + _YEAR,
    r"(?P<a>[0-3]?\d)(?P<s>[-_./ ])(?P<b>[0-3]?\d)(?P=s)" + _YEAR,
    r"(?P<a>[0-3]\d)(?P<b>[0-3]\d)(?P<y>20\d\d)",
)
# Only a time of day after them shows that these are dates.
_SHORT_DATES = (
    r"(?P<a>\d\d?)(?P<s>[-./])(?P<b>\d\d?)(?P=s)(?P<y>\d\d)(?=,?[-_ t]\d\d?(?:[-.:h]|\d{4}))",
    rf"(?P<d>[0-3]?\d)[- ]?{_MONTH}[- ]?(?P<y>\d\d)(?=[_ t])",
    r"(?P<a>\d\d)(?P<b>\d\d)(?P<y>\d\d)(?=[-_ t](?:\d{6}|\d{4})(?!\d))",
    r"(?P<y>2[2-9]|3\d)(?P<m>[01]\d)(?P<d>[0-3]\d)(?=(?:\d{6}|\d{4})(?!\d))",
)
_FRACTION = r"(?:[.,]\d{1,9}|\d{3,9})?(?!\d)"
_TIME = (
    r"d?(?:[-_ ]at[-_ ]|[-_ t,]{0,3})"
    r"(?P<hour>[0-2]\d|(?<!\d)\d(?=[.:h]|-\d\d?-\d))"
    r"(?P<mark>[-_.:h]?)(?P<minute>[0-5]\d|(?<=[-h])\d(?=-\d|m))"
    rf"(?:(?:(?P=mark)|m)(?P<second>[0-5]\d|(?<=[-m])(?<!\d{{4}}-)\d(?!\d)){_FRACTION})?(?!\d)"
    r"(?:[-_\s]?(?P<half>[ap])m(?![a-z]))?"
)
_ZONE = re.compile(
    r"(?:[-_ ]?(?:utc|gmt)|z(?!\d))?(?![a-z])(?: ?([-+])(0\d|1[0-4])[-_:]?(00|30|45)(?!\d))?",
    re.ASCII,
)
_TIME_FIRST = (
    r"(?P<hour>[0-2]\d)(?P<mark>[-.:])(?P<minute>[0-5]\d)(?:(?P=mark)(?P<second>[0-5]\d))?[_ ]"
)
_TIMES = [
    re.compile(rf"(?<!\d){spelling}", re.ASCII)
    for spelling in (
        *(date + _TIME for date in _FULL_DATES),
        *(_TIME_FIRST + date + r"(?!\d)" for date in _FULL_DATES),
        *(date + _TIME for date in _SHORT_DATES),
    )
]
_DAYS = [re.compile(rf"(?<!\d){date}(?!\d)", re.ASCII) for date in _FULL_DATES]
_EPOCH = re.compile(r"(?<!\d)((?:1\d|2[01])\d{8})" + _FRACTION, re.ASCII)
_ANY_DATE = re.compile(rf"(?:19|20)\d\d|\d{{6}}|\d[-./]\d\d?[-./]\d|\d[- ]?{_MONTH}", re.ASCII)


class DateMatch(NamedTuple):
    span: tuple[int, int]
    readings: tuple[float | None, ...]  # with the year, the day or the month first
    kind: Kind


class CaptureTime(NamedTuple):
    seconds: float  # since 1970, on the clock that wrote it
    kind: Kind


def find_time(text: str, minus_is_zone: bool = True) -> DateMatch | None:
    """The first date with a time of day, or else epoch time."""
    for match, readings in _matches(_TIMES, text):
        zone = _ZONE.match(text, match.end())
        if not zone or not zone[0] or (zone[1] == "-" and not minus_is_zone):
            return DateMatch(match.span(), readings, "local")
        east = int(f"{zone[1]}1") * (int(zone[2]) * 3600 + int(zone[3]) * 60) if zone[1] else 0
        readings = tuple(None if each is None else each - east for each in readings)
        return DateMatch((match.start(), zone.end()), readings, "utc")
    epoch = _EPOCH.search(text)
    return DateMatch(epoch.span(), (float(epoch[1]),) * 3, "utc") if epoch else None


def find_day(text: str) -> DateMatch | None:
    """The first date, whatever follows it."""
    found = (DateMatch(match.span(), readings, "day") for match, readings in _matches(_DAYS, text))
    return next(found, None)


def settle(written: Sequence[DateMatch]) -> list[CaptureTime]:
    """Reads a series' dates in the order that keeps them closest: days apart, and not months."""
    distinct = dict.fromkeys(written)  # Many cameras put one date in every name.
    orders = {
        tuple([seconds for seconds in order if seconds is not None])
        for order in zip(*(each.readings for each in distinct), strict=True)
    }
    possible = [order for order in orders if len(order) == len(distinct)]
    if not possible:
        return [CaptureTime(0, "day")] * len(written)
    best, *others = sorted(possible, key=lambda order: (max(order) - min(order), order))
    sure = not others or max(others[0]) - min(others[0]) > max(best) - min(best)
    moments = {
        each: CaptureTime(seconds, each.kind if sure or each.kind == "day" else "undated")
        for seconds, each in zip(best, distinct, strict=True)
    }
    return [moments[each] for each in written]


def _matches(
    patterns: list[re.Pattern[str]], text: str
) -> Iterator[tuple[re.Match[str], tuple[float | None, ...]]]:
    for pattern in patterns if _ANY_DATE.search(text) else ():
        for match in pattern.finditer(text):
            if (readings := _readings(match.groupdict("0"))) != (None,) * 3:
                yield match, readings


def _readings(parts: dict[str, str]) -> tuple[float | None, ...]:
    hour, minute, second = (int(parts.get(unit, 0)) for unit in ("hour", "minute", "second"))
    if parts.get("half") in ("a", "p"):
        hour = hour % 12 + 12 * (parts["half"] == "p")

    def seconds(year: int, month: int, day: int) -> float | None:
        year += 2000 * (year < 100)
        try:
            return datetime(year, month, day, hour, minute, second, 0, timezone.utc).timestamp()
        except ValueError:
            return None

    year = int(parts["y"])
    if "m" in parts:
        month = _MONTHS.index(parts["m"]) + 1 if parts["m"] in _MONTHS else int(parts["m"])
        return (seconds(year, month, int(parts["d"])),) * 3
    first, middle = int(parts["a"]), int(parts["b"])
    year_first = seconds(first, middle, year) if year < 100 and len(parts["a"]) == 2 else None
    return year_first, seconds(year, middle, first), seconds(year, first, middle)
