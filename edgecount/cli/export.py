import sys
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

import edgecount
from edgecount.cli.options import with_settings
from edgecount.errors import OutputError
from edgecount.settings import Settings


class TableName(str, Enum):
    TIMINGS = "timings"
    FRAMES = "frames"


class Format(str, Enum):
    CSV = "csv"
    JSON = "json"
    XLSX = "xlsx"
    HTML = "html"
    PDF = "pdf"


@with_settings("anonymous", "ranges", "db")
def export(
    settings: Settings,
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
) -> None:
    """Write a report, or a table of event times or of every frame's count."""
    if out is None and file_format and file_format not in (Format.CSV, Format.JSON):
        raise OutputError(f"That format needs a file. Give --out report.{file_format.value}.")
    log, form = edgecount.Log(settings), file_format.value if file_format else None
    log.export(out or sys.stdout.buffer, *embryos or (), table=table.value, format=form)
