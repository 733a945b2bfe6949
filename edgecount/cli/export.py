import sys
from pathlib import Path
from typing import Annotated

import typer

import edgecount
from edgecount.cli.options import with_settings
from edgecount.errors import OutputError
from edgecount.settings import Settings


@with_settings("anonymous", "ranges", "db")
def export(
    settings: Settings,
    embryos: Annotated[
        list[str] | None,
        typer.Argument(metavar="EMBRYO", help="Names, labels or dishes. By default, all."),
    ] = None,
    table: Annotated[
        str, typer.Option(metavar="timings|frames", help="A row for each embryo, or each frame.")
    ] = "timings",
    form: Annotated[
        str | None,
        typer.Option(
            "--format", metavar="csv|json|xlsx|html|pdf", help="By default --out's ending, or csv."
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")
    ] = None,
) -> None:
    """Write a report, or a table of event times or of every frame's count."""
    if form and form.lower() in ("xlsx", "html", "pdf") and not out:
        raise OutputError(f"That format needs a file. Give --out report.{form.lower()}.")
    edgecount.Log(settings).export(
        out or sys.stdout.buffer, *embryos or (), table=table, format=form
    )
