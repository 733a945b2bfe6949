"""The commands that count pictures outside the watcher."""

import json
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import edgecount
from edgecount.cli.options import JsonOption, with_settings
from edgecount.cli.status import named_log, time_text
from edgecount.cli.terminal import print_table, progress
from edgecount.errors import EditError
from edgecount.settings import Settings

logger = logging.getLogger(__name__)


@with_settings("model", "backend")
def count(
    settings: Settings,
    images: Annotated[list[str], Argument(metavar="IMAGE", help="Picture files.")],
    all_embryos: bool = Option(False, "--all", help="A row for each embryo, not for each file."),
    as_json: JsonOption = False,
) -> None:
    """Count single pictures, with no log."""
    with progress("Counting", len(images)) as on_picture:
        rows = edgecount.count(
            images, all_embryos=all_embryos, settings=settings, on_picture=on_picture
        )
    if as_json:
        print(json.dumps([row._asdict() for row in rows], indent=2))
    else:
        print_table([column.capitalize() for column in edgecount.CountResult._fields], rows)


@with_settings("db", "model", "backend")
def recount(
    settings: Settings,
    names: list[str] | None = Argument(None, metavar="EMBRYO", help="Embryos, or whole dishes."),
    everything: bool = Option(False, "--all", help="Every embryo that another model counted."),
    dry_run: bool = Option(False, "--dry-run", help="Only show what would change."),
    moved: Path | None = Option(
        None, "--folder", metavar="DIR", help="Where the watched folder's files are now."
    ),
) -> None:
    """Count embryos again with the present model, and show what changes."""
    if bool(names) == everything:
        raise EditError("Name the embryos or dishes to count again, or else give --all.")
    with progress("Counting again") as on_picture:
        log = named_log(settings)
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
        if any(times := [time_text(each.events.get(event)) for each in both]):
            yield before.name, event, *times
    yield before.name, "flags", *(" ".join(each.flag_names) or None for each in both)
    yield before.name, "model", before.model, after.model
