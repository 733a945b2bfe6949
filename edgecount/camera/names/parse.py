"""What a file's name says about its place in time."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from edgecount.camera.times.dates import CaptureTime, DateMatch, find_day, find_time, settle

_NUMBER = re.compile(r"([0-9]+)")
# Each of these may be part of a time, or a counter.
_AFTER_SHORT_DATE = re.compile(r"(?<![0-9])[0-9]{6}[-_ t]([0-9]{6}|[0-9]{4})(?![0-9])")
_AFTER_DATE = re.compile(r"[-_ ]([0-9]+)(?![-_.:h]?[0-9])")
_FRACTION = re.compile(r"[-_]((?:[0-9]{3}){1,3})(?![0-9])")
_WESTERN_ZONE = re.compile(r"[0-9]t[-_.:0-9]{6,15}?-[0-9]{2}[-_:]?[0-9]{2}(?![0-9])")


class Name(NamedTuple):
    words: tuple[str, ...]  # the text round the numbers
    numbers: tuple[int, ...]
    moment: CaptureTime | None

    @property
    def seconds(self) -> float:
        return self.moment.seconds if self.moment else 0


class _Reading(NamedTuple):
    words: tuple[str, ...]
    numbers: tuple[int, ...]
    written: DateMatch | None


class _Readings(NamedTuple):
    """The ways to read a name, between which only the folder's other names can decide."""

    as_counter: _Reading
    as_time: _Reading | None = None
    digits: int = 0
    digits_may_be: Literal["time of day", "fraction", "zone"] | None = None

    @property
    def pattern(self) -> tuple[tuple[str, ...], str | None]:
        return self.as_counter.words, self.digits_may_be


def as_text(name: str) -> str:
    """A file name that can be stored, whatever bytes it holds."""
    return name if name.isascii() else os.fsencode(name).decode("utf-8", "backslashreplace")


def natural_order(name: str) -> tuple[list[int | str], str]:
    """A sort key that puts RUN2 before RUN10."""
    parts = _NUMBER.split(name.lower())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def parse(files: Iterable[str]) -> dict[str, Name]:
    """Reads one folder's names, keeping their order. Those of a pattern are all read alike."""
    in_order = list(files)
    names = _parse(frozenset(in_order))
    return {file: names[file] for file in in_order}


@lru_cache(maxsize=2)  # Several stages of one commit ask for the same names.
def _parse(files: frozenset[str]) -> dict[str, Name]:
    readings = {file: _read(file) for file in sorted(files)}
    patterns = defaultdict(list)
    for each in readings.values():
        patterns[each.pattern].append(each)
    counted = {pattern for pattern, alike in patterns.items() if _is_counter(alike)}
    chosen = {
        file: each.as_time if each.as_time and each.pattern not in counted else each.as_counter
        for file, each in readings.items()
    }
    dates: dict[tuple[str, ...], dict[str, DateMatch]] = defaultdict(dict)
    for file, reading in chosen.items():
        if reading.written:
            dates[reading.words][file] = reading.written
    moments: dict[str, CaptureTime] = {}
    for series in dates.values():
        moments.update(zip(series, settle(list(series.values())), strict=True))
    return {file: Name(one.words, one.numbers, moments.get(file)) for file, one in chosen.items()}


def _is_counter(alike: list[_Readings]) -> bool:
    if not all(each.as_time for each in alike):
        return True
    written = [each.as_time.written for each in alike if each.as_time and each.as_time.written]
    times = sorted(set(zip(settle(written), (each.digits for each in alike), strict=True)))
    digits = [number for _, number in times]
    rises_of_one = sum(later - earlier == 1 for earlier, later in pairwise(digits))
    if alike[0].digits_may_be == "zone":
        return False
    if alike[0].digits_may_be == "time of day":
        # A counter goes on to 0060, which is no time of day.
        return rises_of_one > 0 and max(digits) < 60
    shares_a_second = len({moment for moment, _ in times}) < len(times)
    repeats_like_wells = 2 * len(set(digits)) <= len(digits)
    return shares_a_second or repeats_like_wells or 2 * rises_of_one >= max(len(digits) - 1, 1)


@lru_cache(maxsize=2**13)  # Each new frame has its recording's names read again.
def _read(file: str) -> _Readings:
    stem = file.rpartition(".")[0].lower()
    time = find_time(stem, minus_is_zone=False)
    timed = _reading(stem, time) if time else None
    if timed and _WESTERN_ZONE.search(stem):
        zoned = find_time(stem)
        return _Readings(timed, _reading(stem, zoned) if zoned != time else None, 0, "zone")
    if time and timed and (tail := _FRACTION.match(stem, time.span[1])):
        whole = _reading(stem, time._replace(span=(time.span[0], tail.end())))
        return _Readings(timed, whole, int(tail[1]), "fraction")
    day = find_day(stem)
    if day and (digits := _AFTER_DATE.match(stem, day.span[1])):
        return _Readings(_reading(stem, day), timed, int(digits[1]), "time of day")
    if not day and (digits := _AFTER_SHORT_DATE.search(stem)):
        return _Readings(_reading(stem, None), timed, int(digits[1]), "time of day")
    return _Readings(timed or _reading(stem, day))


def _reading(stem: str, written: DateMatch | None) -> _Reading:
    if written:
        stem = f"{stem[: written.span[0]]}/{stem[written.span[1] :]}"
    parts = _NUMBER.split(stem)
    return _Reading(tuple(parts[::2]), tuple(map(int, parts[1::2])), written)
