"""A copy of the log's erasures beside its backups, so that they outlast damage to the log."""

from contextlib import suppress
from pathlib import Path

from edgecount.errors import LogError
from edgecount.log import Database, backups, erased
from edgecount.log.connection import reading, scratch


def path_for(log: Path) -> Path:
    return backups.usual_folder(log) / f"{log.stem}-erasures.db"


def save(db: Database, log: Path) -> None:
    """It is a log that holds nothing else."""
    with scratch() as kept:
        with kept.atomic():
            with suppress(LogError), reading(path_for(log)) as earlier:
                erased.copy(earlier, kept)
            erased.copy(db, kept)
        backups.write(kept, log, path_for(log))
