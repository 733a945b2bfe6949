"""Reads the text of a time file: a table of frames, and when each was taken."""

import math
import re
from functools import lru_cache
from itertools import pairwise
from statistics import mean, median
from typing import NamedTuple

from edgecount.camera import tables
from edgecount.camera.tables import HOUR, LONGEST_HOURS, TableError, read_elapsed
from edgecount.camera.times.dates import CaptureTime, DateMatch, find_time, settle

_FRAME = re.compile(r"(frame|run|image|picture)(index|idx|number|num|nr|no|id)?|index")
_FILE = re.compile(r"(image)?file(name)?|name|path")
_ENDING = r"\.[a-z]{3,4}$"
_TIME = re.compile(
    rf"(?:(?:elapsed|capture|captured|date|local|utc)?(?:time|timestamp)(?:elapsed|utc)?|elapsed"
    rf"|captured|epoch)?(?:in)?(?:{tables.UNIT})?"
)
# Seconds between frames. Outside these, the unit is not what it seems.
_STEPS, _STEPS_WITH_NO_UNIT = (10, math.inf), (50, 5400)
# A spreadsheet's dates count days. These are the years 2000 and 2100, and 1970.
_SERIAL_DAYS, _SERIAL_1970 = (36526, 73051), 25569

_Key = int | str


class TimeTable(NamedTuple):
    """By frame number, or by the file's name in lower case. One of the two is empty."""

    elapsed: dict[_Key, float]  # seconds
    moments: dict[_Key, CaptureTime]


class _Columns(NamedTuple):
    key: int
    time: list[int]  # the date may have a column of its own
    unit: int | None  # in seconds
    width: int


@lru_cache(maxsize=128)  # Each new frame has its time file read again.
def read_table(text: str) -> TimeTable:
    lines = [line.lower() for line in tables.lines_of(text)]
    try:
        return _read(lines)
    except TableError:
        if text.endswith(("\n", "\r")) or len(lines) < 3:
            raise
        return _read(lines[:-1])  # The camera may be writing the last line.


def _read(lines: list[str]) -> TimeTable:
    columns, rows = tables.find_table(lines, _columns, "frame_index,time")
    values: dict[_Key, float | DateMatch] = {}
    line_of: dict[_Key, int] = {}
    for line, cells in rows:
        try:
            tables.check_width(cells, columns.width, "decimal commas")
            cells += [""] * columns.width
            cell = " ".join(cells[at] for at in columns.time).strip()
            # Empty rows, notes, totals and a repeated header have no frame.
            if cell in tables.NO_VALUE or not re.search(f"[0-9]|{_ENDING}", cells[columns.key]):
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
    times = {at: fit for at, name in enumerate(names) if name and (fit := _TIME.fullmatch(name))}
    if not keys or not times:
        return None
    # A column that names its unit is the surest, and a spreadsheet's own index the least sure.
    time = max(times, key=lambda at: times[at].lastgroup is not None)
    key = min(keys, key=lambda at: names[at] == "index")
    unit = tables.unit_in(times[time])
    date = [names.index("date")] if "date" in names and not unit else []
    return _Columns(key, [*date, time], unit, len(names))


def _key(cell: str) -> _Key:
    if re.search(_ENDING, cell):
        return re.split(r"[/\\]", cell)[-1]
    cell = "".join(cell.split())
    digits = re.sub("[.,]", "", cell) if tables.GROUPED.fullmatch(cell) else cell
    match = tables.NUMBER.fullmatch(re.sub("^(run|frame)", "", digits))
    number = tables.decimal(match["digits"], may_be_thousands=False) if match else math.nan
    if not number.is_integer() or number < 0:
        raise TableError(f"{cell[:30]!r} is not a frame number")
    return int(number)


def _value(cell: str, unit: int | None) -> float | DateMatch:
    if written := find_time(cell):
        return written._replace(span=(0, 0))
    if elapsed := read_elapsed(cell, unit):
        if abs(elapsed.seconds) < LONGEST_HOURS * HOUR:
            return elapsed.seconds
        days = elapsed.number
        if not elapsed.unit and _SERIAL_DAYS[0] < days < _SERIAL_DAYS[1] and not days.is_integer():
            return DateMatch((0, 0), (float(round((days - _SERIAL_1970) * 86400)),) * 3, "local")
    elif tables.HOURS_AND_MINUTES.fullmatch(cell):
        raise TableError(f"{cell!r} needs a date, or a column named hours if it is elapsed")
    raise TableError(f"{cell[:30]!r} is neither a date and time nor up to {LONGEST_HOURS} hours")


def _check_pace(elapsed: dict[_Key, float], line_of: dict[_Key, int], unit: int | None) -> None:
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
