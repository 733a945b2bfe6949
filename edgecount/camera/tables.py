"""Finds a table in text as spreadsheets save it: under a title, with any separator."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import product
from typing import TypeVar

GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*")
NO_VALUE = ("", "-", "na", "n/a", "#n/a", "nan", "null", "none")
_HEADER_LINES = 50

_Columns = TypeVar("_Columns")


class TableError(Exception):
    """Why a table cannot be used."""


def lines_of(text: str) -> list[str]:
    if "\0" in text:
        raise TableError("it is not in UTF-8; save it as CSV UTF-8")
    return unicodedata.normalize("NFKC", text).splitlines()


def find_table(
    lines: list[str], read_header: Callable[[list[str]], _Columns | None], example: str
) -> tuple[_Columns, Iterator[tuple[int, list[str]]]]:
    """What `read_header` made of the first line that it knew, and the later rows by line number."""
    # Spaces come last, because a title may name the columns in a sentence.
    for separators in (",;\t|", " "):
        for (at, line), separator in product(enumerate(lines[:_HEADER_LINES]), separators):
            if columns := read_header(_cells(line, separator)):
                rows = (_cells(each, separator) for each in lines[at + 1 :])
                return columns, enumerate(rows, at + 2)
    raise TableError(f"it has no header such as {example}; give it one")


def decimal(digits: str, may_be_thousands: bool) -> float:
    if may_be_thousands and GROUPED.fullmatch(digits) and "," in digits:
        raise TableError(f"the comma in {digits} may mark thousands or decimals; leave it out")
    if "," in digits and "." in digits:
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
