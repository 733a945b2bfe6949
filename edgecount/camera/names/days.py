"""Folders that are named for a day, as some cameras begin at midnight."""

import re
from functools import lru_cache
from typing import NamedTuple

from edgecount.camera.times.dates import DAY_SECONDS, find_day, settle

_NUMBERED = re.compile(r"(?<![a-z])day[-_ ]?([0-9]{1,2})(?![0-9])")


class DayFolder(NamedTuple):
    before: str  # the path up to the day
    day: str
    after: str


@lru_cache
def day_folder(folder: str) -> DayFolder | None:
    """Parts a path at the last day that it names."""
    text = folder.lower()
    starts = [0, *(slash.end() for slash in re.finditer("/", text))]
    for start in reversed(starts):
        part = text[start:].partition("/")[0]
        numbered, dated = _NUMBERED.search(part), find_day(part)
        if span := numbered.span() if numbered else dated and dated.span:
            first, end = start + span[0], start + span[1]
            return DayFolder(folder[:first], text[first:end], folder[end:])
    return None


def days_between(earlier: str, later: str) -> int | None:
    """For two folders whose paths differ in the day alone. It is negative if `later` is not."""
    one, other = day_folder(earlier), day_folder(later)
    if not one or not other or (one.before, one.after) != (other.before, other.after):
        return None
    numbers = [int(found[1]) for x in (one, other) if (found := _NUMBERED.fullmatch(x.day))]
    dates = [date for each in (one, other) if (date := find_day(each.day))]
    if len(dates) == 2:
        numbers = [round(each.seconds / DAY_SECONDS) for each in settle(dates)]
    return numbers[1] - numbers[0] if len(numbers) == 2 else None
