import json
import logging
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from edgecount.cli.options import JsonOption, with_settings
from edgecount.cli.terminal import print_table, printable, progress
from edgecount.settings import Settings

if TYPE_CHECKING:
    from edgecount.evaluation.tables import Table

logger = logging.getLogger(__name__)

FolderArgument = Annotated[Path, Argument(help="The recordings, or stills.")]
_LABELS = (
    "A CSV or XLSX table, a log with corrections, a folder of Nantes phase files, or a folder of "
    "stills with a subfolder for each count."
)
LabelsOption = Annotated[Path, Option(metavar="FILE", help=_LABELS)]


@with_settings("interval", "times", "pattern", "model", "backend")
def evaluate(
    settings: Settings,
    folder: FolderArgument,
    labels: LabelsOption,
    as_json: JsonOption = False,
    page: Path | None = Option(
        None, metavar="FILE", help="Also write a web page, with plots and the worst cases."
    ),
    work: Path | None = Option(
        None, metavar="DIR", help="Keep the counts here, so that the next run is quick."
    ),
) -> None:
    """Score a model against your own annotations."""
    from edgecount.evaluation.evaluate import evaluate_model
    from edgecount.evaluation.tables import headline, tables

    scores = evaluate_model(settings, labels, page, work, progress)
    if as_json:
        print(json.dumps(scores, indent=2))
    else:
        print_tables(headline(scores), tables(scores))
    for warning in scores["warnings"]:
        logger.warning("%s", warning)


def print_tables(headline: str, tables: Iterable["Table"]) -> None:
    print(printable(headline))
    for title, headings, rows in tables:
        print(f"\n{title}")
        print_table(headings, rows)
    print(end="", flush=True)  # so that warnings come after them
