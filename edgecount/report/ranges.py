"""Reads a lab's own reference ranges."""

import re
from pathlib import Path

from edgecount.camera import tables
from edgecount.camera.tables import TableError
from edgecount.domain.events import DURATIONS, ORDER, event_named
from edgecount.domain.species import Range, Ranges
from edgecount.errors import SettingsError

_COLUMNS = ("measure", "low", "high", "source")
_MOST_CHARACTERS = 10**5


def load_ranges(path: Path | None) -> Ranges | None:
    if path is None:
        return None
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(_MOST_CHARACTERS + 1)
    try:
        if len(text) > _MOST_CHARACTERS:
            raise TableError(f"it is over the limit of {_MOST_CHARACTERS:,} characters")
        return _read(text)
    except TableError as error:
        raise SettingsError(f"Cannot use the ranges in {path}: {error}. Mend the file.") from None


def _read(text: str) -> Ranges:
    names, rows = tables.find_table(tables.lines_of(text), _header, ",".join(_COLUMNS))
    ranges: dict[str, Range] = {}
    for line, cells in rows:
        row = dict(zip(names, cells, strict=False))
        measure, low, high, source = (row.get(column, "") for column in _COLUMNS)
        if not (low or high) or _header(cells):
            continue
        measure = event_named(measure) or measure.lower()
        try:
            tables.check_width(cells, len(names), "those with commas")
            if measure not in DURATIONS and measure not in ORDER:
                raise TableError(f"{measure!r} is not t2, t3 and so on, {', '.join(DURATIONS)}")
            found = Range(_hours(low), _hours(high), source)
            if found.high is not None and found.side_of(found.high):
                raise TableError("low is above high")
            if ranges.setdefault(measure, found) != found:
                raise TableError(f"{measure} has a range already")
        except TableError as error:
            raise TableError(f"line {line}: {error}") from None
    return ranges


def _header(cells: list[str]) -> list[str] | None:
    names = [re.sub(r"\(h(ours)?\)|[^a-z]", "", cell.lower()) for cell in cells]
    return names if set(_COLUMNS[:3]) <= set(names) else None


def _hours(cell: str) -> float | None:
    if not cell:
        return None
    if not (elapsed := tables.read_elapsed(cell, tables.HOUR)) or elapsed.hours < 0:
        raise TableError(f"{cell[:30]!r} is not a number of hours")
    return elapsed.hours
