"""Finds a table in text as spreadsheets save it: under a title, with any separator."""

import csv
import unicodedata
from collections.abc import Callable, Iterator
from typing import TypeVar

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
    for at, line in enumerate(lines[:_HEADER_LINES]):
        for separator in ",;\t| ":
            if columns := read_header(_cells(line, separator)):
                rows = (_cells(each, separator) for each in lines[at + 1 :])
                return columns, enumerate(rows, at + 2)
    raise TableError(f"it has no header such as {example}; give it one")


def _cells(line: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error as error:
        raise TableError(f"it is not a CSV file: {error}") from error
    return [cell.strip().strip("'") for cell in cells]
