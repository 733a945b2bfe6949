"""The commands with which people add to the log. They work while a watcher runs."""

import logging
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from edgecount.cli.options import ConfigOption, LogOption, ModelOption
from edgecount.cli.status import print_stages
from edgecount.cli.terminal import printable
from edgecount.errors import EditError
from edgecount.settings import Settings, load_settings

if TYPE_CHECKING:
    from sqlite_utils import Database

logger = logging.getLogger(__name__)

_LONGEST_TEXT = 500


def as_stored(text: str | None) -> str | None:
    """As a file's name is, so that a name can be typed whatever bytes it holds."""
    from edgecount.camera.names.parse import as_text

    if text and len(text) > _LONGEST_TEXT:
        raise typer.BadParameter(f"give at most {_LONGEST_TEXT} characters.")
    return text and as_text(text)


EmbryoArgument = Annotated[
    str, typer.Argument(metavar="EMBRYO", callback=as_stored, help="Its name or label.")
]


def correct(
    embryo: EmbryoArgument,
    event: Annotated[str, typer.Argument(help="t2, t3 and so on; or all, to confirm or undo.")],
    by: Annotated[str, typer.Option(metavar="NAME", callback=as_stored, help="Who says so.")],
    frame: Annotated[
        int | None, typer.Option(metavar="N", help="The first frame with that many cells.")
    ] = None,
    confirm: Annotated[bool, typer.Option("--confirm", help="The time is right.")] = False,
    absent: Annotated[
        bool, typer.Option("--did-not-happen", help="The embryo never had that many cells.")
    ] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the last of these.")] = False,
    why: Annotated[
        str | None, typer.Option(metavar="TEXT", callback=as_stored, help="The reason.")
    ] = None,
    db: LogOption = None,
    model: ModelOption = None,
    config: ConfigOption = None,
) -> None:
    """Correct or confirm a division, or say that it did not happen."""
    from edgecount.edits.correct import Corrector
    from edgecount.model import load_model

    if (frame is not None) + confirm + absent + undo != 1:
        raise EditError("Give one of --frame, --confirm, --did-not-happen and --undo.")
    settings, changed = load_settings(config, db=db, model=model), list[str]()
    with _edit(settings, changed) as log:
        corrector = Corrector(log, load_model(settings.model), embryo, by, why)
        cells = corrector.cells_of(event)
        if confirm or undo:
            (corrector.confirm if confirm else corrector.undo)(cells)
        elif cells is None:
            raise EditError("`all` goes with --confirm or --undo. Name one division, such as t3.")
        elif frame is None:
            corrector.deny(cells)
        else:
            corrector.move(cells, frame)
        changed.append(corrector.embryo.name)


def set_start(
    names: Annotated[list[str], typer.Argument(metavar="EMBRYO", help="Embryos, or whole dishes.")],
    at: Annotated[
        str | None, typer.Option(metavar="TIME", help="Insemination, as '2026-03-02 14:30'.")
    ] = None,
    first_frame: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="When the first frame was taken, if nothing records it."),
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Forget the times for that name.")] = False,
    timezone: Annotated[
        str | None, typer.Option(metavar="ZONE", help="That of TIME; by default this machine's.")
    ] = None,
    db: LogOption = None,
    model: ModelOption = None,
    config: ConfigOption = None,
) -> None:
    """Record the insemination time, from which hours then count."""
    from edgecount.edits import set_start as starting
    from edgecount.ingest.refresh import Solver
    from edgecount.log.queries import own_name
    from edgecount.log.starts import Start
    from edgecount.model import load_model

    if bool(at) == clear:
        raise EditError("Give --at TIME, or else --clear.")
    settings, changed = load_settings(config, db=db, model=model, timezone=timezone), list[str]()
    start, first = (
        starting.read_time(t, settings.timezone) if t else None for t in (at, first_frame)
    )
    with _edit(settings, changed, create=not clear) as log:
        solver = Solver(log, load_model(settings.model))
        for name in (own_name(log, as_stored(each) or "") for each in names):
            if start is None:
                starting.clear_start(log, solver, name)
            else:
                changed += starting.set_start(log, solver, Start(name, start, first))


def label(
    embryo: EmbryoArgument,
    text: Annotated[str, typer.Argument(callback=as_stored, help="Empty text removes it.")],
    db: LogOption = None,
    config: ConfigOption = None,
) -> None:
    """Give an embryo a label of the lab's own."""
    from edgecount.log import embryos, queries

    changed: list[str] = []
    with _edit(load_settings(config, db=db), changed) as log:
        row = queries.embryo(log, embryo)
        others = queries.known_as(log, text.strip()) if text.strip() else []
        if other := next((each for each in others if each["id"] != row["id"]), None):
            raise EditError(f"{text!r} already stands for {other['name']}. Give another label.")
        embryos.set_label(log, row["id"], text.strip() or None)
        changed.append(row["name"])


def erase(
    embryo: EmbryoArgument,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    db: LogOption = None,
    model: ModelOption = None,
    config: ConfigOption = None,
) -> None:
    """Erase an embryo and its pictures from the log, for good."""
    from edgecount.edits.erase import erase as erase_embryo
    from edgecount.ingest.refresh import Solver
    from edgecount.log import queries
    from edgecount.log.connection import editing, reading, scrub
    from edgecount.model import load_model
    from edgecount.report.publisher import Publisher

    settings = load_settings(config, db=db, model=model)
    with reading(settings.db) as log:
        row = queries.embryo(log, embryo)
    question = printable(f"Erase {row['name']} and its {row['frames']} frames for good?")
    if not (yes or (sys.stdin.isatty() and typer.confirm(question, err=True))):
        raise EditError("Nothing was erased. To erase it without being asked, give --yes.")
    with editing(settings.db) as log:
        with log.atomic():
            erase_embryo(log, Solver(log, load_model(settings.model)), row["name"])
        if not scrub(log):
            logger.warning("Another program is reading the log. Traces remain until it has done.")
        if settings.reports:
            (publisher := Publisher(settings.reports, settings)).refresh(log)
            if error := publisher.failure:
                logger.warning("Its page remains in %s: %s.", settings.reports, error.strerror)
    logger.info(
        "Erased %s. The camera's files, exports and backups are untouched, "
        "and any further frames will begin a new embryo.",
        row["name"],
    )


@contextmanager
def _edit(settings: Settings, changed: Sequence[str], create: bool = False) -> Iterator["Database"]:
    """All or nothing. Afterwards it shows the embryos that were added to `changed`."""
    from edgecount.log.backups import refuse_to_start_afresh
    from edgecount.log.connection import editing
    from edgecount.report.ranges import load_ranges
    from edgecount.report.tables import View

    ranges = load_ranges(settings.ranges)
    refuse_to_start_afresh(settings.db)
    with editing(settings.db, create) as log, log.atomic():
        yield log
        view = View(log, changed, ranges)
        rows = [view.timing(each) for each in view.embryos if each["name"] in changed]
    if rows:
        print_stages(rows, [f"t{cells}" for cells in view.counts])
    for row in rows:
        if row["review"]:
            logger.info("%s needs review. %s", row["embryo"], row["review"])
