import json
import logging
import tempfile
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from edgecount.cli.options import BackendOption, ConfigOption, JsonOption, ModelOption
from edgecount.cli.terminal import print_table, printable, progress
from edgecount.errors import OutputError
from edgecount.settings import load_settings

if TYPE_CHECKING:
    from edgecount.evaluation.tables import Table

logger = logging.getLogger(__name__)

FolderArgument = Annotated[Path, typer.Argument(help="The recordings, or stills.")]
LabelsOption = Annotated[
    Path,
    typer.Option(
        metavar="FILE",
        help="A CSV or XLSX table, a log with corrections, a folder of Nantes phase files, or a "
        "folder of stills with a subfolder for each count.",
    ),
]
IntervalOption = Annotated[
    str | None, typer.Option(metavar="MINUTES", help="The time between frames, as for watch.")
]
TimesOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The folder of the time files, as for watch.")
]
PatternOption = Annotated[
    str | None, typer.Option(metavar="TEXT", help="Your camera's names, as for watch.")
]


def evaluate(
    folder: FolderArgument,
    labels: LabelsOption,
    interval: IntervalOption = None,
    as_json: JsonOption = False,
    page: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also write a web page, with plots and the worst cases."),
    ] = None,
    work: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep the counts here, so that the next run is quick."),
    ] = None,
    times: TimesOption = None,
    pattern: PatternOption = None,
    model: ModelOption = None,
    backend: BackendOption = None,
    config: ConfigOption = None,
) -> None:
    """Score a model against your own annotations."""
    from edgecount.evaluation import evaluate as evaluation
    from edgecount.evaluation.load import load_dataset, reading_hash
    from edgecount.evaluation.page import write_page
    from edgecount.evaluation.tables import headline, tables
    from edgecount.files import check_destination, replacing
    from edgecount.model import load_model

    reading = {"folder": folder, "interval": interval, "times": times, "pattern": pattern}
    settings = load_settings(config, model=model, backend=backend, **reading)
    for option, path in (("--page", page), ("--work", work)):
        if path:
            check_destination(path, option, settings.db, [str(folder)])
    if page and (page.suffix.lower() not in (".html", ".htm") or not page.parent.is_dir()):
        raise OutputError(
            f"Cannot write {page}. Give --page an .html file in a folder that exists."
        )
    loaded, dataset = load_model(settings.model), load_dataset(settings, labels, progress)
    if work:
        # A log remembers its folder and settings, so each way of reading has its own.
        work /= reading_hash(settings)
    with nullcontext(work) if work else tempfile.TemporaryDirectory() as scratch:
        result = evaluation.evaluate(dataset, loaded, Path(scratch))
    if page:
        with replacing(page) as file:
            write_page(result, file)
    if as_json:
        print(json.dumps(result.scores, indent=2))
    else:
        print_tables(headline(result.scores), tables(result.scores))
    for warning in result.scores["warnings"]:
        logger.warning("%s", warning)


def print_tables(headline: str, tables: Iterable["Table"]) -> None:
    print(printable(headline))
    for title, headings, rows in tables:
        print(f"\n{title}")
        print_table(headings, rows)
    print(end="", flush=True)  # so that warnings come after them
