import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

import edgecount
from edgecount.cli.options import with_settings
from edgecount.cli.status import time_text
from edgecount.cli.terminal import print_table, progress
from edgecount.errors import EditError
from edgecount.settings import Settings

logger = logging.getLogger(__name__)


@with_settings("db", "model", "backend")
def recount(
    settings: Settings,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="EMBRYO", help="Embryos, or whole dishes.")
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Every embryo that another model counted.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would change, and keep the log as it is.")
    ] = False,
    moved: Annotated[
        Path | None,
        typer.Option("--folder", metavar="DIR", help="Where the watched folder's files are now."),
    ] = None,
) -> None:
    """Count embryos again with the present model, and show what changes."""
    if bool(names) == everything:
        raise EditError("Name the embryos or dishes to count again, or else give --all.")
    with progress("Counting again") as on_picture:
        log = edgecount.Log(settings)
        results = log.recount(*names or (), dry_run=dry_run, folder=moved, on_picture=on_picture)
    if not results:
        logger.info("Nothing has changed: the present model has counted them all.")
    if rows := [row for before, after, _ in results if after for row in _changes(before, after)]:
        print_table(("Embryo", "Measure", "Before", "After"), rows)
    if refusals := [each.refusal for each in results if each.refusal]:
        for refusal in refusals:
            logger.warning("%s", refusal)
        raise EditError(f"{len(refusals)} of {len(results)} embryos were left as they were.")


def _changes(*both: "edgecount.EmbryoResult") -> Iterator[tuple[str | None, ...]]:
    before, after = both
    for event in before.events | after.events:
        yield before.name, event, *(time_text(each.events.get(event)) for each in both)
    yield before.name, "flags", *(" ".join(each.flag_names) or None for each in both)
    yield before.name, "model", before.model, after.model
