from pathlib import Path
from typing import Annotated

import typer

import edgecount
from edgecount.cli.options import with_settings
from edgecount.settings import Settings


@with_settings("db")
def backup(
    settings: Settings,
    destination: Annotated[
        Path | None,
        typer.Argument(help="A folder, or a file with an ending. By default backups/ by the log."),
    ] = None,
    keep: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many of a folder's backups to keep.")
    ] = 7,
) -> None:
    """Write a checked copy of the log, even while a watcher runs."""
    print(edgecount.Log(settings).backup(destination, keep))


@with_settings("db")
def restore(
    settings: Settings,
    file: Annotated[
        Path | None, typer.Argument(help="A backup. By default the newest beside the log.")
    ] = None,
) -> None:
    """Put a backup in the log's place, and keep the log that it replaces."""
    edgecount.Log(settings).restore(file)
