from pathlib import Path

from typer import Argument, Option

import edgecount
from edgecount.cli.options import with_settings
from edgecount.settings import Settings


@with_settings("db")
def backup(
    settings: Settings,
    destination: Path | None = Argument(
        None, help="A folder, or a file with an ending. By default backups/ by the log."
    ),
    keep: int = Option(7, min=1, metavar="N", help="How many of a folder's backups to keep."),
) -> None:
    """Write a checked copy of the log, even while a watcher runs."""
    print(edgecount.Log(settings).backup(destination, keep))


@with_settings("db")
def restore(
    settings: Settings,
    file: Path | None = Argument(None, help="A backup. By default the newest beside the log."),
    discard_later: bool = Option(
        False, "--discard-later", help="List and drop what people have entered since the backup."
    ),
) -> None:
    """Put a backup in the log's place, with the erasures and corrections made since."""
    edgecount.Log(settings).restore(file, discard_later=discard_later)
