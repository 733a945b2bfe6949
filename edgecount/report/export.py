"""Writes a table or a report, in the format that was asked for."""

import codecs
import shutil
import tempfile
from pathlib import Path
from typing import IO

from edgecount.errors import OutputError
from edgecount.files import check_destination
from edgecount.log import recordings
from edgecount.report.formats import write_csv, write_json, write_xlsx
from edgecount.report.view import View
from edgecount.settings import Settings

_TABLES = {"timings": View.timings, "frames": View.frames}
_TABLE_WRITERS = {"csv": write_csv, "json": write_json, "xlsx": write_xlsx}
_FORMATS = (*_TABLE_WRITERS, "html", "pdf")


def export(
    view: View, out: Path | IO[bytes], table: str, form: str | None, settings: Settings
) -> None:
    """With no `form`, a file's ending gives the format."""
    form = (form or (isinstance(out, Path) and out.suffix[1:]) or "csv").lower()
    if form not in _FORMATS:
        known = ", ".join(_FORMATS)
        raise OutputError(f"Cannot write .{form} files. Give --format one of {known}.")
    if (table := table.lower()) not in _TABLES:
        raise OutputError(f"There is no table {table!r}. Give {' or '.join(_TABLES)}.")
    if table == "frames" and form not in _TABLE_WRITERS:
        raise OutputError("The frames table is no report. Give --format csv, json or xlsx.")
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
        _TABLE_WRITERS[form](_TABLES[table](view), out)
