import codecs
import shutil
import sys
import tempfile
from enum import Enum
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from edgecount.cli.options import AnonymousOption, ConfigOption, LogOption, RangesOption
from edgecount.errors import OutputError
from edgecount.settings import load_settings

if TYPE_CHECKING:
    from edgecount.report.tables import View


class TableName(str, Enum):
    TIMINGS = "timings"
    FRAMES = "frames"


class Format(str, Enum):
    CSV = "csv"
    JSON = "json"
    XLSX = "xlsx"
    HTML = "html"
    PDF = "pdf"


def export(
    embryos: Annotated[
        list[str] | None,
        typer.Argument(metavar="EMBRYO", help="Names, labels or dishes. By default, all."),
    ] = None,
    table: Annotated[
        TableName,
        typer.Option(case_sensitive=False, help="A row for each embryo, or for each frame."),
    ] = TableName.TIMINGS,
    file_format: Annotated[
        Format | None,
        typer.Option(
            "--format", case_sensitive=False, help="By default the ending of --out, or else csv."
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")
    ] = None,
    anonymous: AnonymousOption = False,
    ranges: RangesOption = None,
    db: LogOption = None,
    config: ConfigOption = None,
) -> None:
    """Write a report, or a table of cleavage times or of every frame's count."""
    from edgecount.files import check_destination
    from edgecount.log.connection import reading
    from edgecount.log.queries import watched_folders
    from edgecount.report.ranges import load_ranges
    from edgecount.report.tables import View

    settings = load_settings(config, db=db, ranges=ranges, anonymous=anonymous or None)
    file_format = file_format or _format_of(out)
    if out is None and file_format not in (Format.CSV, Format.JSON):
        raise OutputError(f"That format needs a file. Give --out report.{file_format.value}.")
    if table is TableName.FRAMES and file_format in (Format.HTML, Format.PDF):
        raise OutputError("The frames table is no report. Give --format csv, json or xlsx.")
    # An earlier export is overwritten only once the whole of the new one is ready.
    with reading(settings.db) as log, tempfile.TemporaryFile() as draft:
        if out:
            check_destination(out, "--out", settings.db, watched_folders(log))
        view = View(log, embryos or (), load_ranges(settings.ranges), settings.anonymous)
        _write(view, table, file_format, draft, settings.named_log)
        draft.seek(0)
        if out is None:
            shutil.copyfileobj(draft, sys.stdout.buffer)
            return
        # Excel reads UTF-8 only after this mark. Plain ASCII does without, as scripts expect.
        marked = file_format is Format.CSV and not all(line.isascii() for line in draft)
        draft.seek(0)
        with out.open("wb") as file:
            file.write(codecs.BOM_UTF8 * marked)
            shutil.copyfileobj(draft, file)


def _write(view: "View", table: TableName, form: Format, out: IO[bytes], log: Path | None) -> None:
    if form is Format.HTML:
        from edgecount.report.html import write_html

        write_html(view, out, log)
    elif form is Format.PDF:
        from edgecount.report.pdf import write_pdf

        write_pdf(view, out)
    else:
        from edgecount.report.formats import write_csv, write_json, write_xlsx

        write = {Format.CSV: write_csv, Format.JSON: write_json, Format.XLSX: write_xlsx}[form]
        write(view.frames() if table is TableName.FRAMES else view.timings(), out)


def _format_of(out: Path | None) -> Format:
    ending = out.suffix.lower()[1:] if out and out.suffix else Format.CSV.value
    try:
        return Format(ending)
    except ValueError:
        known = ", ".join(each.value for each in Format)
        raise OutputError(f"Cannot write .{ending} files. Give --format one of {known}.") from None
