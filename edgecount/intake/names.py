"""What a file's name says."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timezone
from itertools import pairwise
from typing import Literal, NamedTuple

_NUMBER = re.compile(r"([0-9]+)")
_DATE = r"(?<![0-9])((?:19|20)[0-9]{2})[-_.y]?([01][0-9])[-_.m]?([0-3][0-9])"
_FRACTION = r"(?:[.,][0-9]{1,9}|[0-9]{3,9})?(?![0-9])"
_DATE_AND_TIME = re.compile(
    _DATE + r"d?(?:[-_ ]at[-_ ]|[-_ t]{0,3})"
    r"([0-2][0-9]|(?<![0-9])[0-9](?=[.:h]))[-_.:h]?([0-5][0-9])"
    r"(?:[-_.:m]?([0-5][0-9])" + _FRACTION + r")?(?![0-9])(?:[-_\s]?(?P<half>[ap])m(?![a-z]))?"
)
_EPOCH = re.compile(r"(?<![0-9])([12][0-9]{9})" + _FRACTION)
# These digits may be a counter, or the time of day after a date, or a fraction after a time.
_DATE_AND_DIGITS = re.compile(_DATE + r"(?=[-_ ]([0-9]+)(?![-_.:h]?[0-9]))")
_FRACTION_OR_COUNTER = re.compile(r"[-_]((?:[0-9]{3}){1,3})(?![0-9])")


class Name(NamedTuple):
    words: tuple[str, ...]  # the text round the numbers
    numbers: tuple[int, ...]
    moment: float | None  # seconds; good for order and spacing only, as the time zone is unknown


class _Readings(NamedTuple):
    """The ways to read a name, between which only the folder's other names can decide."""

    as_counter: Name
    as_time: Name | None = None
    digits: int = 0
    digits_follow: Literal["date", "time"] | None = None

    @property
    def pattern(self) -> tuple[tuple[str, ...], str | None]:
        return self.as_counter.words, self.digits_follow


def as_text(name: str) -> str:
    """A file name that can be stored, whatever bytes it holds."""
    return os.fsencode(name).decode("utf-8", "backslashreplace")


def natural_order(name: str) -> tuple[list[int | str], str]:
    """A sort key that puts RUN2 before RUN10."""
    parts = _NUMBER.split(name.lower())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def parse(files: Iterable[str]) -> dict[str, Name]:
    """Reads one folder's names, keeping their order. Those of a pattern are all read alike."""
    readings = {file: _read(file.rpartition(".")[0].lower()) for file in files}
    patterns = defaultdict(list)
    for each in readings.values():
        patterns[each.pattern].append(each)
    counted = {pattern for pattern, alike in patterns.items() if _is_counter(alike)}
    return {
        file: each.as_time if each.as_time and each.pattern not in counted else each.as_counter
        for file, each in readings.items()
    }


def _is_counter(alike: list[_Readings]) -> bool:
    times = [(each.as_time.moment, each.digits) for each in alike if each.as_time]
    if len(times) < len(alike):
        return True
    times = sorted(set(times))
    digits = [number for _, number in times]
    rises_of_one = sum(later - earlier == 1 for earlier, later in pairwise(digits))
    if alike[0].digits_follow == "date":
        # A counter goes on to 0060, which is no time of day.
        return rises_of_one > 0 and max(digits) < 60
    shares_a_second = len({moment for moment, _ in times}) < len(times)
    repeats_like_wells = 2 * len(set(digits)) <= len(digits)
    return shares_a_second or repeats_like_wells or 2 * rises_of_one >= max(len(digits) - 1, 1)


def _read(stem: str) -> _Readings:
    timed = None
    if (match := _DATE_AND_TIME.search(stem)) and (moment := _clock_seconds(match)) is not None:
        timed = _name(stem, match.span(), moment)
    elif match := _EPOCH.search(stem):
        timed = _name(stem, match.span(), float(match[1]))
    if match and timed and (tail := _FRACTION_OR_COUNTER.match(stem, match.end())):
        whole = _name(stem, (match.start(), tail.end()), timed.moment)
        return _Readings(timed, whole, int(tail[1]), "time")
    dated = _DATE_AND_DIGITS.search(stem)
    if dated and (day := _seconds(*map(int, dated.groups()[:3]))) is not None:
        return _Readings(_name(stem, dated.span(), day), timed, int(dated[4]), "date")
    return _Readings(timed or _name(stem, None, None))


def _name(stem: str, span_of_moment: tuple[int, int] | None, moment: float | None) -> Name:
    if span_of_moment:
        stem = f"{stem[: span_of_moment[0]]}/{stem[span_of_moment[1] :]}"
    parts = _NUMBER.split(stem)
    return Name(tuple(parts[::2]), tuple(map(int, parts[1::2])), moment)


def _clock_seconds(match: re.Match[str]) -> float | None:
    year, month, day, hour, minute, second = map(int, match.groups("0")[:6])
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"] == "p")
    return _seconds(year, month, day, hour, minute, second)


def _seconds(
    year: int, month: int, day: int, hour: int = 0, minute: int = 0, second: int = 0
) -> float | None:
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=timezone.utc).timestamp()
    except ValueError:
        return None
