"""Reads tables as spreadsheets save them: under a title, with any separator and decimal mark."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple, TypeVar

GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*")
NO_VALUE = ("", "-", "na", "n/a", "#n/a", "nan", "null", "none")
MINUTE, HOUR = 60, 3600
LONGEST_HOURS = 2000
_UNITS = {
    24 * HOUR: "days?",
    HOUR: "h|hr|hrs|hours?|hpi",
    MINUTE: "min|mins|minutes?",
    1: "s|sec|secs|seconds?",
}
UNIT = "|".join(f"(?P<u{seconds}>{names})" for seconds, names in _UNITS.items())
NUMBER = re.compile(rf"(?P<digits>[-+]?[0-9.,]*[0-9][.,]?(?:e[-+]?[0-9]{{1,2}})?)(?:{UNIT})?")
HOURS_AND_MINUTES = re.compile(r"([0-9]{1,3})[:h]([0-5][0-9])(?::([0-5][0-9]))?")
_TWO_NUMBERS = re.compile(r"[0-9]\s+(?![0-9]{3}(?![0-9]))[0-9]")  # `6 300` is one
_HEADER_LINES = 50

_Columns = TypeVar("_Columns")
Rows = Iterator[tuple[int, list[str]]]  # each with its line number


class TableError(Exception):
    """Why a table cannot be used."""


class Elapsed(NamedTuple):
    """A length of time as it was written, since a trip through another unit would blur it."""

    number: float
    unit: int | None  # in seconds. With none, it is taken for hours.

    @property
    def seconds(self) -> float:
        return self.number * (self.unit or HOUR)

    @property
    def hours(self) -> float:
        hours = self.number * ((self.unit or HOUR) / HOUR)
        return round(hours, 4) if self.unit == 1 else hours


def lines_of(text: str) -> list[str]:
    if "\0" in text:
        raise TableError("it is not in UTF-8; save it as CSV UTF-8")
    return unicodedata.normalize("NFKC", text).splitlines()


def find_table(
    lines: list[str], read_header: Callable[[list[str]], _Columns | None], example: str
) -> tuple[_Columns, Rows]:
    """What `read_header` made of the first line that it knew, and the later rows by line number."""
    # Spaces come last, because a title may name the columns in a sentence.
    for separators in (",;\t|", " "):
        for (at, line), separator in product(enumerate(lines[:_HEADER_LINES]), separators):
            if columns := read_header(_cells(line, separator)):
                rows = (_cells(each, separator) for each in lines[at + 1 :])
                return columns, enumerate(rows, at + 2)
    raise TableError(f"it has no header such as {example}; give it one")


def check_width(cells: list[str], width: int, to_quote: str) -> None:
    if any(cells[width:]):
        raise TableError(f"it has more cells than the header; quote {to_quote}")


def read_elapsed(cell: str, unit: int | None) -> Elapsed | None:
    """`unit` is the column's. A cell may name its own, and a column of hours may hold `21:30`."""
    if _TWO_NUMBERS.search(cell):
        return None
    text = "".join(cell.lower().split())
    if number := NUMBER.fullmatch(text):
        unit = unit_in(number) or unit
        return Elapsed(decimal(number["digits"], may_be_thousands=unit in (1, MINUTE)), unit)
    if unit == HOUR and (parts := HOURS_AND_MINUTES.fullmatch(text)):
        hours, minutes, seconds = map(float, parts.groups("0"))
        return Elapsed(hours * HOUR + minutes * MINUTE + seconds, 1)
    return None


def unit_in(match: re.Match[str]) -> int | None:
    """In seconds, from a pattern that includes `UNIT`."""
    return next((seconds for seconds in _UNITS if match[f"u{seconds}"]), None)


def decimal(digits: str, may_be_thousands: bool) -> float:
    if may_be_thousands and GROUPED.fullmatch(digits) and "," in digits:
        raise TableError(f"the comma in {digits} may mark thousands or decimals; leave it out")
    # With both marks, the first must group thousands.
    if "," in digits and "." in digits and GROUPED.match(digits.lstrip("+-")):
        digits = digits.replace(min(",.", key=digits.rindex), "")
    try:
        return float(digits.replace(",", "."))
    except ValueError:
        raise TableError(f"{digits[:30]!r} is not a number") from None


def _cells(line: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error as error:
        raise TableError(f"it is not a CSV file: {error}") from error
    return [cell.strip().strip("'") for cell in cells]
