"""Reads the text of a time file: a table of frames, and when each was taken."""

import math
import re
from functools import lru_cache
from itertools import pairwise
from statistics import mean, median
from typing import NamedTuple

from edgecount.camera.tables import GROUPED, NO_VALUE, TableError, decimal, find_table, lines_of
from edgecount.camera.times.dates import CaptureTime, DateMatch, find_time, settle

_FRAME = re.compile(r"(frame|run|image|picture)(index|idx|number|num|nr|no|id)?|index")
_FILE = re.compile(r"(image)?file(name)?|name|path")
_ENDING = r"\.[a-z]{3,4}$"
_UNITS = {
    86400: "days?",
    3600: "h|hr|hrs|hours?|hpi",
    60: "min|mins|minutes?",
    1: "s|sec|secs|seconds?",
}
_UNIT = "|".join(f"(?P<u{seconds}>{names})" for seconds, names in _UNITS.items())
_TIME = re.compile(
    rf"(?:(?:elapsed|capture|captured|date|local|utc)?(?:time|timestamp)(?:elapsed|utc)?|elapsed"
    rf"|captured|epoch)?(?:in)?(?:{_UNIT})?"
)
_NUMBER = re.compile(rf"(?P<digits>[-+]?[0-9.,]*[0-9][.,]?(?:e[-+]?[0-9]{{1,2}})?)(?:{_UNIT})?")
_DURATION = re.compile(r"([0-9]{1,3}):([0-5][0-9])(?::([0-5][0-9]))?")
_LONGEST_HOURS = 2000
# Seconds between frames. Outside these, the unit is not what it seems.
_STEPS, _STEPS_WITH_NO_UNIT = (10, math.inf), (50, 5400)
# A spreadsheet's dates count days. These are the years 2000 and 2100, and 1970.
_SERIAL_DAYS, _SERIAL_1970 = (36526, 73051), 25569


class TimeTable(NamedTuple):
    """By frame number, or by the file's name in lower case. One of the two is empty."""

    elapsed: dict[int | str, float]  # seconds
    moments: dict[int | str, CaptureTime]


class _Columns(NamedTuple):
    key: int
    time: list[int]  # the date may have a column of its own
    unit: int | None  # in seconds
    width: int


@lru_cache(maxsize=128)  # Each new frame has its time file read again.
def read_table(text: str) -> TimeTable:
    lines = [line.lower() for line in lines_of(text)]
    try:
        return _read(lines)
    except TableError:
        if text.endswith(("\n", "\r")) or len(lines) < 3:
            raise
        return _read(lines[:-1])  # The camera may be writing the last line.


def _read(lines: list[str]) -> TimeTable:
    columns, rows = find_table(lines, _columns, "frame_index,time")
    values: dict[int | str, float | DateMatch] = {}
    line_of: dict[int | str, int] = {}
    for line, cells in rows:
        try:
            if any(cells[columns.width :]):
                raise TableError("it has more cells than the header; quote decimal commas")
            cells += [""] * columns.width
            cell = " ".join(cells[at] for at in columns.time).strip()
            # Empty rows, notes, totals and a repeated header have no frame.
            if cell in NO_VALUE or not re.search(f"[0-9]|{_ENDING}", cells[columns.key]):
                continue
            key, value = _key(cells[columns.key]), _value(cell, columns.unit)
            if values.setdefault(key, value) != value:
                raise TableError(f"frame {key} has another time on line {line_of[key]}")
            line_of[key] = line
        except TableError as error:
            raise TableError(f"line {line}: {error}") from None
    elapsed = {key: value for key, value in values.items() if isinstance(value, float)}
    dates = {key: value for key, value in values.items() if isinstance(value, DateMatch)}
    if bool(elapsed) == bool(dates):
        raise TableError("it mixes dates with elapsed times" if dates else "it has no times")
    _check_pace(elapsed, line_of, columns.unit)
    moments = settle(list(dates.values()))
    if any(moment.kind == "day" for moment in moments):
        raise TableError("some of its dates have the day first, and some the month")
    return TimeTable(elapsed, dict(zip(dates, moments, strict=True)))


def _columns(cells: list[str]) -> _Columns | None:
    names = [re.sub("[^a-z0-9]", "", cell) for cell in cells]
    keys = [at for kind in (_FRAME, _FILE) for at, name in enumerate(names) if kind.fullmatch(name)]
    times = {
        at: match for at, name in enumerate(names) if name and (match := _TIME.fullmatch(name))
    }
    if not keys or not times:
        return None
    # A column that names its unit leaves least to doubt, and a spreadsheet's own index most.
    time = max(times, key=lambda at: times[at].lastgroup is not None)
    key = min(keys, key=lambda at: names[at] == "index")
    unit = _unit(times[time])
    date = [names.index("date")] if "date" in names and not unit else []
    return _Columns(key, [*date, time], unit, len(names))


def _unit(match: re.Match[str]) -> int | None:
    return next((seconds for seconds in _UNITS if match[f"u{seconds}"]), None)


def _key(cell: str) -> int | str:
    if re.search(_ENDING, cell):
        return re.split(r"[/\\]", cell)[-1]
    cell = "".join(cell.split())
    digits = re.sub("[.,]", "", cell) if GROUPED.fullmatch(cell) else cell
    match = _NUMBER.fullmatch(re.sub("^(run|frame)", "", digits))
    if not match or not (number := decimal(match["digits"], False)).is_integer() or number < 0:
        raise TableError(f"{cell[:30]!r} is not a frame number")
    return int(number)


def _value(cell: str, unit: int | None) -> float | DateMatch:
    if written := find_time(cell):
        return written._replace(span=(0, 0))
    if duration := _DURATION.fullmatch(cell):
        if unit != 3600:
            raise TableError(f"{cell!r} needs a date, or a column named hours if it is elapsed")
        hours, minutes, seconds = map(int, duration.groups("0"))
        return hours * 3600.0 + minutes * 60 + seconds
    if number := _NUMBER.fullmatch("".join(cell.split())):
        unit = _unit(number) or unit
        value = decimal(number["digits"], may_be_thousands=unit in (1, 60))
        if abs(seconds_elapsed := value * (unit or 3600)) < _LONGEST_HOURS * 3600:
            return seconds_elapsed
        if not unit and _SERIAL_DAYS[0] < value < _SERIAL_DAYS[1] and not value.is_integer():
            return DateMatch((0, 0), (float(round((value - _SERIAL_1970) * 86400)),) * 3, "local")
    raise TableError(f"{cell[:30]!r} is neither a date and time nor up to {_LONGEST_HOURS} hours")


def _check_pace(
    elapsed: dict[int | str, float], line_of: dict[int | str, int], unit: int | None
) -> None:
    steps = []
    for earlier, later in pairwise(sorted(key for key in elapsed if isinstance(key, int))):
        steps.append((elapsed[later] - elapsed[earlier]) / (later - earlier))
        if steps[-1] < 0:
            raise TableError(f"line {line_of[later]}: frame {later} is earlier than {earlier}")
    least, most = _STEPS if unit else _STEPS_WITH_NO_UNIT
    if steps and not least <= (step := median(steps) or mean(steps)) <= most:
        raise TableError(
            f"its frames would be {step / 60:.3g} minutes apart; name the time column hours, "
            "minutes, seconds or days, and leave out marks for thousands"
        )
