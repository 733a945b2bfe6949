"""Writes a table or a report, in the format that was asked for."""

import codecs
import csv
import io
import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path
from typing import IO, TextIO

from edgecount.errors import OutputError
from edgecount.files import check_destination
from edgecount.log import recordings
from edgecount.report.view import Table, View
from edgecount.settings import Settings

_TABLES = {"timings": View.timings, "events": View.event_rows, "frames": View.frames}
_REPORTS = ("html", "pdf")
_FORMATS = ("csv", "json", "xlsx", *_REPORTS)
_FORMULA_STARTS = ("=", "+", "-", "@")
_MOST_SHEET_ROWS = 2**20
_WIDE_COLUMNS = ("embryo", "file", "flags", "review", "notes", "label", "corrections", "captured")


def export(view: View, out: Path | IO[bytes], table: str, form: str, settings: Settings) -> None:
    """With no `form`, a file's ending gives the format."""
    form = (form or (isinstance(out, Path) and out.suffix[1:]) or "csv").lower()
    if form not in _FORMATS:
        known = ", ".join(_FORMATS)
        raise OutputError(f"Cannot write .{form} files. Give --format one of {known}.")
    if (table := table.lower()) not in _TABLES:
        raise OutputError(f"There is no table {table!r}. Give one of {', '.join(_TABLES)}.")
    if table != "timings" and form in _REPORTS:
        raise OutputError(f"The {table} table is no report. Give --format csv, json or xlsx.")
    if isinstance(out, Path):
        check_destination(out, "--out", settings.db, recordings.roots(view.db))
    # An earlier export is overwritten only once the whole of the new one is ready.
    with tempfile.TemporaryFile() as draft:
        _write(view, table, form, draft, settings.named_log)
        draft.seek(0)
        if not isinstance(out, Path):
            shutil.copyfileobj(draft, out)
            return
        # Excel reads UTF-8 only after this mark. Plain ASCII does without, as scripts expect.
        marked = form == "csv" and not all(line.isascii() for line in draft)
        draft.seek(0)
        with out.open("wb") as file:
            file.write(codecs.BOM_UTF8 * marked)
            shutil.copyfileobj(draft, file)


def _write(view: View, table: str, form: str, out: IO[bytes], log: Path | None) -> None:
    if form == "html":
        from edgecount.report.html import write_html

        write_html(view, out, log)
    elif form == "pdf":
        from edgecount.report.pdf import write_pdf

        write_pdf(view, out)
    else:
        write = {"csv": _write_csv, "json": _write_json, "xlsx": _write_xlsx}[form]
        write(_TABLES[table](view), out)


def _write_csv(table: Table, out: IO[bytes]) -> None:
    with _as_text(out) as text:
        writer = csv.writer(text)
        writer.writerow(table.columns)
        writer.writerows(map(_cell, row) for row in map(itemgetter(*table.columns), table.rows))


def _write_json(table: Table, out: IO[bytes]) -> None:
    with _as_text(out) as text:
        text.write("[")
        for index, row in enumerate(table.rows):
            text.write(f"{',' if index else ''}\n  {json.dumps(row, ensure_ascii=False)}")
        text.write("\n]\n")


def _write_xlsx(table: Table, out: IO[bytes]) -> None:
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
                if isinstance(value := _joined(row[column]), bool):
                    sheet.write_boolean(line, at, value)
                elif isinstance(value, int | float):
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
