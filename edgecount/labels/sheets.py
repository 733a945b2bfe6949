"""A CSV or XLSX file as lines of text, so that one reader serves both."""

import csv
import io
import re
import warnings
from collections.abc import Sequence
from datetime import time, timedelta
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from edgecount.camera.tables import TableError, lines_of

_MOST_MEGABYTES = 200
_MOST_COLUMNS = 500
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SUMMARY = re.compile("(?:grand|sub)?totals?|sum|mean(?:sd|sem)?|average|median|sd|stdev")
_QUOTED_CELL = re.compile(r'(?<![^,;\t|\r\n])"(?:[^"]|"")*"(?![^,;\t|\r\n])')


def sheets_of(path: Path) -> dict[str, list[str]]:
    """The lines of each sheet, by its name. A CSV file is one sheet with no name."""
    if path.stat().st_size > _MOST_MEGABYTES * 10**6:
        raise TableError(f"it is over the limit of {_MOST_MEGABYTES} MB; split it")
    data = path.read_bytes()
    if data.startswith(_OLD_EXCEL):
        raise TableError("it is an old or locked Excel file; save it as XLSX with no password")
    if data.startswith(_ZIP):
        return _workbook(data)
    text = data.decode("utf-8-sig", errors="replace")
    return {"": lines_of(_QUOTED_CELL.sub(lambda cell: _on_one_line(cell[0]), text))}


def plain(heading: str) -> str:
    return re.sub("[^a-z0-9]", "", heading.lower())


def is_summary(title: str) -> bool:
    """Whether a row with this title sums up the others."""
    return bool(_SUMMARY.fullmatch(plain(title)))


def _workbook(data: bytes) -> dict[str, list[str]]:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and other things not read.
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            formulas = load_workbook(io.BytesIO(data), read_only=True)
            sheets = {}
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    rows = map(_values, _rows(sheet), _rows(formulas[sheet.title]))
                    sheets[sheet.title] = lines_of("\n".join(map(_line, rows)))
            return sheets
    except (BadZipFile, KeyError, OSError, ParseError, TypeError, ValueError) as error:
        raise TableError("it is not a whole XLSX file; save it again as XLSX or CSV") from error


def _rows(sheet: Any) -> Any:
    sheet.reset_dimensions()  # Some programs write a wrong size.
    return sheet.iter_rows(max_col=_MOST_COLUMNS)


def _values(saved: Sequence[Any], written: Sequence[Any]) -> list[object]:
    """A formula that was never worked out stays a formula, so that it is not taken for a blank.
    One that came to empty text has the type of text."""
    return [
        source.value if cell.value is None and cell.data_type == "n" else cell.value
        for cell, source in zip(saved, written, strict=True)
    ]


def _line(values: Sequence[object]) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=";", lineterminator="").writerow(map(_text, values))
    return line.getvalue().rstrip(";")


def _text(value: object) -> str:
    # A spreadsheet takes 27:12 for a duration, and 21:30 for a time of day.
    if isinstance(value, time):
        value = timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
    if isinstance(value, timedelta):
        value = round(value.total_seconds() / 3600, 4)
    return "" if value is None else _on_one_line(str(value))


def _on_one_line(cell: str) -> str:
    return " ".join(cell.splitlines())
