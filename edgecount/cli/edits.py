"""The commands with which people add to the log. They work while a watcher runs."""

import logging
import sys
from collections.abc import Sequence
from typing import Annotated

import typer
from typer import Argument, Option

import edgecount
from edgecount.cli.options import with_settings
from edgecount.cli.status import named_log, print_stages
from edgecount.cli.terminal import printable
from edgecount.errors import EditError
from edgecount.settings import Settings

logger = logging.getLogger(__name__)

EmbryoArgument = Annotated[str, Argument(metavar="EMBRYO", help="Its name or label.")]
AuthorOption = Annotated[str, Option(metavar="NAME", help="Who says so.")]
WhyOption = Annotated[str, Option(metavar="TEXT", help="The reason.")]


@with_settings("db", "model")
def correct(
    settings: Settings,
    embryo: EmbryoArgument,
    event: Annotated[str, Argument(help="Such as t3 or tM; or all, to confirm or undo.")],
    by: AuthorOption,
    frame: int | None = Option(None, metavar="N", help="The first frame that shows it."),
    confirm: bool = Option(False, "--confirm", help="The time is right."),
    absent: bool = Option(False, "--did-not-happen", help="The embryo never got there."),
    undo: bool = Option(False, "--undo", help="Take back the last of these."),
    why: WhyOption = "",
) -> None:
    """Correct or confirm an event, or say that it did not happen."""
    if (frame is not None) + confirm + absent + undo != 1:
        raise EditError("Give one of --frame, --confirm, --did-not-happen and --undo.")
    log = named_log(settings)
    if frame is not None:
        _show([log.correct(embryo, event, frame=frame, by=by, why=why)])
    elif undo:
        _show([log.undo(embryo, event, by=by)])
    else:
        _show([(log.confirm if confirm else log.did_not_happen)(embryo, event, by=by, why=why)])


@with_settings("ranges", "db")
def dismiss(
    settings: Settings,
    embryo: EmbryoArgument,
    flag: Annotated[str, Argument(help="Its name, such as reverse-cleavage, or its code.")],
    by: AuthorOption,
    undo: bool = Option(False, "--undo", help="Bring it back."),
    why: WhyOption = "",
) -> None:
    """Say that a flag is mistaken."""
    log = named_log(settings)
    if undo:
        _show([log.undo_dismissal(embryo, flag, by=by)])
    else:
        _show([log.dismiss(embryo, flag, by=by, why=why)])


@with_settings("db")
def split(
    settings: Settings,
    embryo: EmbryoArgument,
    by: AuthorOption,
    frame: int | None = Option(None, metavar="N", help="The first frame of the later embryo."),
    undo: bool = Option(False, "--undo", help="Take back its last split."),
    why: WhyOption = "",
) -> None:
    """Say that another embryo begins at a frame."""
    if (frame is None) != undo:
        raise EditError("Give --frame N, or else --undo.")
    log = named_log(settings)
    if frame is None:
        _show(log.undo_split(embryo, by=by))
    else:
        _show(log.split(embryo, frame=frame, by=by, why=why))


@with_settings("db")
def merge(
    settings: Settings,
    embryo: EmbryoArgument,
    by: AuthorOption,
    other: str | None = Argument(None, metavar="[EMBRYO]", help="The one that it proves to be."),
    undo: bool = Option(False, "--undo", help="Take back its last merge."),
    why: WhyOption = "",
) -> None:
    """Say that two embryos are one, which carries on."""
    if other is None and not undo:
        raise EditError("Name two embryos, or else give --undo.")
    log = named_log(settings)
    _show(
        [log.merge(embryo, other, by=by, why=why)]
        if other and not undo
        else log.undo_merge(embryo, by=by)
    )


@with_settings("timezone", "db", "model")
def set_start(
    settings: Settings,
    names: Annotated[list[str], Argument(metavar="EMBRYO", help="Embryos, or whole dishes.")],
    at: str | None = Option(None, metavar="TIME", help="Insemination, as '2026-03-02 14:30'."),
    first_frame: str | None = Option(
        None, metavar="TIME", help="When the first frame was taken, if nothing records it."
    ),
    clear: bool = Option(False, "--clear", help="Forget the times for that name."),
) -> None:
    """Record the insemination time, from which hours then count."""
    if bool(at) == clear:
        raise EditError("Give --at TIME, or else --clear.")
    if at:
        _show(named_log(settings).set_start(*names, at=at, first_frame=first_frame))
    else:
        named_log(settings).clear_start(*names)


@with_settings("db")
def label(
    settings: Settings,
    embryo: EmbryoArgument,
    text: Annotated[str, Argument(help="Empty text removes it.")],
) -> None:
    """Give an embryo a label of the lab's own."""
    _show([named_log(settings).label(embryo, text)])


@with_settings("db", "model")
def erase(
    settings: Settings,
    embryo: EmbryoArgument,
    yes: bool = Option(False, "--yes", help="Do not ask first."),
) -> None:
    """Erase an embryo and its pictures from the log, for good."""
    found = named_log(settings).embryo(embryo)
    question = printable(f"Erase {found.name} and its {found.frame_count} frames for good?")
    if not (yes or (sys.stdin.isatty() and typer.confirm(question, err=True))):
        raise EditError("Nothing was erased. To erase it without being asked, give --yes.")
    edgecount.Log(settings).erase(found.name)
    logger.info(
        "Erased %s. The camera's files, exports and backups are untouched. "
        "Its further frames will be left out.",
        found.name,
    )


def _show(embryos: Sequence["edgecount.EmbryoResult"]) -> None:
    if embryos:
        print_stages(embryos)
    for embryo in embryos:
        if embryo.needs_review:
            logger.info("%s needs review. %s", embryo.name, embryo.review)
