import sys
from pathlib import Path

from typer import Argument, Option

import edgecount
from edgecount.cli.options import with_settings
from edgecount.errors import OutputError
from edgecount.settings import Settings


@with_settings("anonymous", "ranges", "db")
def export(
    settings: Settings,
    embryos: list[str] | None = Argument(
        None, metavar="EMBRYO", help="Names, labels or dishes. By default, all."
    ),
    table: str = Option(
        "timings", metavar="timings|events|frames", help="By embryo, event or frame."
    ),
    form: str = Option(
        "",
        "--format",
        metavar="csv|json|xlsx|html|pdf",
        help="By default --out's ending, or csv.",
    ),
    out: Path | None = Option(None, metavar="FILE", help="Write here, not to standard output."),
) -> None:
    """Write a report, or a table of event times or of every frame's stage."""
    if form.lower() in ("xlsx", "html", "pdf") and not out:
        raise OutputError(f"That format needs a file. Give --out report.{form.lower()}.")
    log = edgecount.Log(settings)
    log.export(out or sys.stdout.buffer, *embryos or (), table=table, format=form)
