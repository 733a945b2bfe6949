import logging
from pathlib import Path
from typing import Annotated

import typer

from edgecount.cli.options import ConfigOption, LogOption
from edgecount.errors import LogError
from edgecount.settings import load_settings

logger = logging.getLogger(__name__)


def backup(
    destination: Annotated[
        Path | None,
        typer.Argument(help="A folder, or a file with an ending. By default backups/ by the log."),
    ] = None,
    keep: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many of a folder's backups to keep.")
    ] = 7,
    db: LogOption = None,
    config: ConfigOption = None,
) -> None:
    """Write a checked copy of the log, even while a watcher runs."""
    from edgecount.files import check_destination
    from edgecount.log import backups
    from edgecount.log.connection import reading
    from edgecount.log.queries import watched_folders

    settings = load_settings(config, db=db)
    log = settings.db
    destination = destination or backups.usual_folder(log)
    with reading(log) as opened:
        watched = [*watched_folders(opened), *filter(None, [settings.folder])]
    check_destination(destination, "the backup", log, map(str, watched))
    if in_series := destination.is_dir() or not (destination.suffix or destination.exists()):
        backups.make_folder(destination, log)
    target = backups.next_in_series(destination, log) if in_series else destination
    backups.back_up(log, target, spare_bytes=settings.low_disk_gb * 1e9)
    for old in backups.series(destination, log)[:-keep] if in_series else ():
        old.unlink(missing_ok=True)
    print(target)


def restore(
    file: Annotated[
        Path | None, typer.Argument(help="A backup. By default the newest beside the log.")
    ] = None,
    db: LogOption = None,
    config: ConfigOption = None,
) -> None:
    """Put a backup in the log's place, and keep the log that it replaces."""
    from edgecount.log import backups

    log = load_settings(config, db=db).db
    folder = backups.usual_folder(log)
    if not (file := file or next(reversed(backups.series(folder, log)), None)):
        raise LogError(
            f"There is no backup in {folder}. Name one, or move {log} away so that `watch` counts "
            "the camera's folder afresh."
        )
    if not file.is_file() or file.resolve() == log.resolve():
        raise LogError(f"{file} is not a backup. Give a file that `edgecount backup` wrote.")
    if kept := backups.restore(file, log):
        logger.info("The log that was there is now %s.", kept)
    logger.info(
        "Restored %s. `watch` will log later frames that are still in the camera's folder. Enter "
        "any later corrections, starts, labels and erasures again.",
        file,
    )
