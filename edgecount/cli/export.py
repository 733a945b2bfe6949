import shutil
import sys
import tempfile
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from edgecount.cli.options import ConfigOption, LogOption
from edgecount.errors import OutputError
from edgecount.settings import load_settings


class TableName(str, Enum):
    TIMINGS = "timings"
    FRAMES = "frames"


class Format(str, Enum):
    CSV = "csv"
    JSON = "json"


def export(
    embryos: Annotated[
        list[str] | None, typer.Argument(metavar="EMBRYO", help="By default, all of them.")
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
    db: LogOption = None,
    config: ConfigOption = None,
) -> None:
    """Write cleavage times, or every frame's count."""
    from edgecount.log.connection import reading
    from edgecount.log.queries import watched_folders
    from edgecount.report import formats, tables

    db = load_settings(config, db=db).db
    file_format = file_format or _format_of(out)
    write = formats.write_json if file_format is Format.JSON else formats.write_csv
    read = tables.frames if table is TableName.FRAMES else tables.timings
    with reading(db) as log:
        rows = read(log, embryos or ())
        if out is None:
            write(rows, sys.stdout)
            return
        _check_destination(out, db, watched_folders(log))
        # An earlier export is overwritten only once the whole of the log has been read.
        with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as draft:
            write(rows, draft)
            draft.seek(0)
            with out.open("w", encoding="utf-8", newline="") as file:
                shutil.copyfileobj(draft, file)


def _format_of(out: Path | None) -> Format:
    ending = out.suffix.lower()[1:] if out and out.suffix else Format.CSV.value
    try:
        return Format(ending)
    except ValueError:
        raise OutputError(f"Cannot write .{ending} files. Give --format csv or json.") from None


def _check_destination(out: Path, db: Path, watched: list[str]) -> None:
    if str(out.resolve()) in (f"{db.resolve()}{end}" for end in ("", "-wal", "-shm", ".lock")):
        raise OutputError(f"{out} is part of the log. Give --out another file.")
    if any(out.resolve().is_relative_to(Path(folder).resolve()) for folder in watched):
        raise OutputError(f"{out} is in the camera's folder. Give --out a file outside it.")
