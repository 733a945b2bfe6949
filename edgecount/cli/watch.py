import logging
from pathlib import Path
from typing import Annotated

import typer

from edgecount.cli.options import BackendOption, LogOption, ModelOption
from edgecount.cli.terminal import progress
from edgecount.errors import FolderError
from edgecount.inference.backend import Backend
from edgecount.service.signals import stop_on_signals

logger = logging.getLogger(__name__)


def _checked_interval(minutes: float | None) -> float | None:
    if minutes is not None and not 0 < minutes <= 24 * 60:
        raise typer.BadParameter("give the minutes between frames, above 0 and up to 1440.")
    return minutes


def watch(
    folder: Annotated[
        Path, typer.Argument(help="The camera's folder, with a folder for each embryo.")
    ],
    db: LogOption,
    once: Annotated[bool, typer.Option("--once", help="Stop after catching up.")] = False,
    interval: Annotated[
        float | None,
        typer.Option(
            envvar="EDGECOUNT_INTERVAL",
            metavar="MINUTES",
            callback=_checked_interval,
            help="The time between frames. Without it, divisions get frame numbers but no hours.",
        ),
    ] = None,
    model: ModelOption = None,
    backend: BackendOption = Backend.AUTO,
) -> None:
    """Log the frames in a folder, then follow it."""
    with stop_on_signals() as stop:
        from edgecount.service.watcher import open_watcher

        with open_watcher(folder, db, interval, model, backend, stop) as watcher:
            with progress("Catching up") as on_picture:
                watcher.catch_up(on_picture)
            if stop.is_set():
                logger.info("Stopped before catching up. The next run carries on from here.")
                return
            _summarise(db)
            if not once:
                logger.info("Watching %s. Press Ctrl-C to stop.", folder)
                watcher.follow()
            elif watcher.unlisted:
                missed = min(watcher.unlisted)
                raise FolderError(f"Nothing was logged from {missed}. Check its permissions.")


def _summarise(db: Path) -> None:
    from edgecount.log.connection import reading
    from edgecount.log.queries import embryos

    with reading(db) as log:
        rows = embryos(log)
    if not rows:
        logger.info("No JPEG, PNG, TIFF or BMP pictures were found yet.")
        return
    frames, doubtful = sum(row["frames"] for row in rows), sum(bool(row["doubts"]) for row in rows)
    logger.info("%s holds embryos: %d, frames: %d.", db, len(rows), frames)
    if doubtful:
        logger.info("Embryos that need review: %d. `edgecount status` says why.", doubtful)
    if not all(row["interval_minutes"] for row in rows):
        logger.info("Divisions have frame numbers only. For hours, give --interval MINUTES.")
