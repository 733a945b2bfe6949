import logging
import threading
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from edgecount.cli.options import (
    AnonymousOption,
    BackendOption,
    ConfigOption,
    LogOption,
    ModelOption,
    RangesOption,
)
from edgecount.cli.terminal import print_table, progress
from edgecount.errors import FolderError
from edgecount.service.signals import stop_on_signals
from edgecount.settings import Settings, load_settings

if TYPE_CHECKING:
    from edgecount.service.watcher import Watcher

logger = logging.getLogger(__name__)

_NO_PICTURES = "No JPEG, PNG, TIFF, BMP, AVI or MP4 files were found yet."
_NO_HOURS = (
    "Embryos with no capture times, and so frame numbers only: %d. For hours, give --interval "
    "MINUTES, or put EMBRYO_timeElapsed.csv (frame_index,time in hours) beside each one's folder."
)


def watch(
    folder: Annotated[Path | None, typer.Argument(help="The camera's folder.")] = None,
    once: Annotated[bool, typer.Option("--once", help="Stop after catching up.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show how each name is understood, and log nothing.")
    ] = False,
    interval: Annotated[
        str | None,
        typer.Option(metavar="MINUTES", help="The time between frames, in place of the camera's."),
    ] = None,
    timezone: Annotated[
        str | None,
        typer.Option(metavar="ZONE", help="That of the camera's clock; by default this machine's."),
    ] = None,
    gap_hours: Annotated[
        str | None,
        typer.Option(metavar="HOURS", help="A longer gap begins a new embryo; by default 48."),
    ] = None,
    pattern: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="Your camera's names, as in '{well}_{frame}.png'."),
    ] = None,
    times: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Look for time files here too.")
    ] = None,
    confirm_times: Annotated[
        list[str] | None,
        typer.Option(metavar="EMBRYO", help="Use its time file, though that does not seem to fit."),
    ] = None,
    reports: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep an index and reports up to date here.")
    ] = None,
    anonymous: AnonymousOption = False,
    ranges: RangesOption = None,
    db: LogOption = None,
    model: ModelOption = None,
    backend: BackendOption = None,
    config: ConfigOption = None,
) -> None:
    """Log the frames in a folder, then follow it."""
    settings = load_settings(
        config,
        folder=folder,
        db=db,
        model=model,
        backend=backend,
        interval=interval,
        timezone=timezone,
        gap_hours=gap_hours,
        pattern=pattern,
        times=times,
        confirm_times=confirm_times or None,
        reports=reports,
        ranges=ranges,
        anonymous=anonymous or None,
    )
    if dry_run:
        _preview(settings)
        return
    with stop_on_signals() as stop:
        from edgecount.service.supervisor import Supervisor

        Supervisor(settings, stop, follows=not once).run(partial(_watch, settings, stop, once))


def _watch(settings: Settings, stop: threading.Event, once: bool, watcher: "Watcher") -> None:
    with progress("Catching up") as on_picture:
        watcher.catch_up(on_picture)
    if stop.is_set():
        logger.info("Stopped before catching up. The next run carries on from here.")
        return
    _summarise(settings, watcher.model_label)
    if not once:
        logger.info("Watching %s. Press Ctrl-C to stop.", settings.folder)
        watcher.follow()
    elif unlisted := watcher.presence.unlisted:
        raise FolderError(f"Nothing was logged from {min(unlisted)}. Check its permissions.")
    elif watcher.publisher and watcher.publisher.failure:
        raise watcher.publisher.failure


def _preview(settings: Settings) -> None:
    from edgecount.ingest.dry_run import Understood, preview

    rows, notes = preview(settings)
    print_table([name.capitalize() for name in Understood._fields], rows)
    for note in notes if rows else [_NO_PICTURES]:
        logger.info("%s", note)
    if untimed := {row.embryo for row in rows} - {row.embryo for row in rows if row.source}:
        logger.info(_NO_HOURS, len(untimed))


def _summarise(settings: Settings, model: str) -> None:
    from edgecount.log.connection import reading
    from edgecount.log.queries import embryos

    with reading(settings.db) as log:
        rows = embryos(log)
    for name in sorted(set(settings.confirm_times) - {row["name"] for row in rows}):
        logger.warning("There is no embryo named %r whose times to confirm.", name)
    if not rows:
        logger.info(_NO_PICTURES)
        return
    frames, doubtful = sum(row["frames"] for row in rows), sum(bool(row["doubts"]) for row in rows)
    logger.info("%s holds embryos: %d, frames: %d.", settings.db, len(rows), frames)
    if doubtful:
        logger.info("Embryos that need review: %d. `edgecount status` says why.", doubtful)
    if untimed := sum(not row["time_source"] for row in rows):
        logger.info(_NO_HOURS, untimed)
    if others := sum(row["model"] not in (model, None) for row in rows):
        logger.info("Embryos that keep another model: %d. `edgecount recount` changes it.", others)
