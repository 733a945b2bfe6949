"""Writes a table as CSV, JSON or XLSX, a row at a time."""

import csv
import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TextIO

from edgecount.errors import OutputError
from edgecount.report.view import Table

_FORMULA_STARTS = ("=", "+", "-", "@")
_MOST_SHEET_ROWS = 2**20
_WIDE_COLUMNS = ("embryo", "file", "flags", "review", "notes", "label", "corrections", "captured")


def write_csv(table: Table, out: IO[bytes]) -> None:
    with _as_text(out) as text:
        writer = csv.writer(text)
        writer.writerow(table.columns)
        writer.writerows([_cell(row[column]) for column in table.columns] for row in table.rows)


def write_json(table: Table, out: IO[bytes]) -> None:
    with _as_text(out) as text:
        text.write("[")
        for index, row in enumerate(table.rows):
            text.write(f"{',' if index else ''}\n  {json.dumps(row, ensure_ascii=False)}")
        text.write("\n]\n")


def write_xlsx(table: Table, out: IO[bytes]) -> None:
    from xlsxwriter import Workbook

    with Workbook(out, {"constant_memory": True}) as book:
        sheet = book.add_worksheet("edgecount")
        sheet.freeze_panes(1, 1)
        sheet.write_row(0, 0, table.columns, book.add_format({"bold": True}))
        for at, column in enumerate(table.columns):
            sheet.set_column(at, at, 28 if column in _WIDE_COLUMNS else max(len(column) + 2, 9))
        for line, row in enumerate(table.rows, 1):
            if line == _MOST_SHEET_ROWS:
                raise OutputError("A sheet holds a million rows. Name fewer embryos, or use CSV.")
            for at, column in enumerate(table.columns):
                if isinstance(value := _joined(row[column]), int | float):
                    sheet.write_number(line, at, value)
                elif value:
                    # XlsxWriter takes text in <r> tags for markup, whichever way it is written.
                    text = str(value)
                    sheet.write_string(line, at, f" {text}" if text.startswith("<r>") else text)


@contextmanager
def _as_text(out: IO[bytes]) -> Iterator[TextIO]:
    text = io.TextIOWrapper(out, "utf-8", newline="")
    try:
        yield text
    finally:
        text.detach()


def _joined(value: object) -> object:
    return " ".join(value) if isinstance(value, list) else value


def _cell(value: object) -> object:
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"  # A spreadsheet would otherwise run it.
    return _joined(value)
