import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from edgecount.cli.edits import as_stored
from edgecount.cli.options import BackendOption, ConfigOption, LogOption, ModelOption
from edgecount.cli.status import time_text
from edgecount.cli.terminal import print_table, progress
from edgecount.errors import EditError
from edgecount.settings import load_settings
from edgecount.vision.backends.backend import Backend, open_runner

logger = logging.getLogger(__name__)

_Row = Mapping[str, Any]


class _OnlyAskedError(Exception):
    """Rolls a dry run back."""


def recount(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="EMBRYO", help="Embryos, or whole dishes.")
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Every embryo that another model counted.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would change, and keep the log as it is.")
    ] = False,
    folder: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the watched folder's files are now.")
    ] = None,
    db: LogOption = None,
    model: ModelOption = None,
    backend: BackendOption = None,
    config: ConfigOption = None,
) -> None:
    """Count embryos again with the present model, and show what changes."""
    from edgecount.edits.recount import Recount
    from edgecount.log import embryos, models
    from edgecount.log.connection import editing
    from edgecount.model import load_model
    from edgecount.report.tables import View
    from edgecount.vision.detector import Detector

    if bool(names) == everything:
        raise EditError("Name the embryos or dishes to count again, or else give --all.")
    settings = load_settings(config, db=db, model=model, backend=backend)
    loaded, table, refused = load_model(settings.model), list[Sequence[object]](), 0
    with editing(settings.db) as log:

        def timing(name: str) -> _Row:
            view = View(log, [name])
            return view.timing(view.embryos[0])

        chosen = View(log, [as_stored(name) or "" for name in names or ()]).embryos
        if everything:
            others = models.counted_by_others(log, loaded.id)
            chosen = [row for row in chosen if row["id"] in others]
        if not chosen:
            logger.info("Nothing has changed: %s has counted them all.", loaded.id)
            return
        with (
            open_runner(loaded, Backend(settings.backend)) as runner,
            progress("Counting again") as on_picture,
        ):
            detector = Detector(loaded, runner)
            for embryo in [embryos.with_id(log, row["id"]) for row in chosen]:
                try:
                    counted = Recount(log, detector, embryo, folder, on_picture)
                    with suppress(_OnlyAskedError), log.atomic():
                        before = timing(embryo.name)
                        counted.write()
                        table += _changes(before, timing(embryo.name))
                        if dry_run:
                            raise _OnlyAskedError
                except EditError as error:
                    logger.warning("%s", error)
                    refused += 1
    if table:
        print_table(("Embryo", "Measure", "Before", "After"), table)
    if refused:
        raise EditError(f"{refused} of {len(chosen)} embryos were left as they were; see above.")


def _changes(before: _Row, after: _Row) -> Iterator[Sequence[object]]:
    known = (key.removesuffix("_frame") for key in (*before, *after) if key.endswith("_frame"))
    for event in dict.fromkeys(key for key in known if key != "latest"):
        yield before["name"], event, time_text(before, event), time_text(after, event)
    yield before["name"], "flags", *(" ".join(row["flags"]) or None for row in (before, after))
    yield before["name"], "model", before["model"], after["model"]
