"""Checked copies of the log, and putting one back."""

import hashlib
import logging
import os
import re
import shutil
import socket
import stat
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from edgecount.errors import DamagedLogError, LogError, OutputError
from edgecount.files import check_destination, remove_stale_drafts, replacing, sync_folder
from edgecount.log import Database, erased
from edgecount.log.connection import explained, reading, sole_watcher, turn_of
from edgecount.settings import Settings

logger = logging.getLogger(__name__)

# They are put in order by their numbers, because the clock may be wrong.
_NUMBERED = r"-([0-9]+)-[0-9]{8}T[0-9]{4}Z\.db"
_ROLLBACK_JOURNAL = b"\1\1"  # at offset 18 of the header; a log in use has WAL's 2s there


def usual_folder(log: Path) -> Path:
    return log.resolve().parent / "backups"


def series(folder: Path, log: Path) -> list[Path]:
    """This log's numbered backups, oldest first."""
    return [path for _, path in _numbered(folder, log)]


def _next_in_series(folder: Path, log: Path) -> Path:
    number = max((number for number, _ in _numbered(folder, log)), default=0) + 1
    now = time.strftime("%Y%m%dT%H%MZ", time.gmtime())
    return folder / f"{_series_name(folder, log)}-{number:05}-{now}.db"


def _make_folder(folder: Path, log: Path) -> None:
    """Whoever makes it, all who can use the log can use it."""
    if not folder.is_dir():
        folder.mkdir(0o700)
        _give_same_access(folder, log)


def take(settings: Settings, destination: Path | None, keep: int) -> Path:
    """A name with no ending is a folder, which keeps the last few."""
    if keep < 1:
        raise OutputError(f"A folder cannot keep {keep} backups. Give 1 or more.")
    log = settings.db
    destination = destination or usual_folder(log)
    with reading(log, upgraded=False) as db:
        table = "recordings" if "recordings" in db.tables() else "embryos"  # as in format 5
        watched = [root for (root,) in db.execute(f"SELECT DISTINCT root FROM {table}")]
    watched += [str(settings.folder)] if settings.folder else []
    check_destination(destination, "the backup", log, watched)
    if in_series := destination.is_dir() or not (destination.suffix or destination.exists()):
        _make_folder(destination, log)
    target = _next_in_series(destination, log) if in_series else destination
    _back_up(log, target, spare_bytes=settings.low_disk_gb * 1e9)
    for old in series(destination, log)[:-keep] if in_series else ():
        old.unlink(missing_ok=True)
    return target


def _back_up(log: Path, target: Path, spare_bytes: float) -> None:
    """It leaves `spare_bytes` on the log's own disk."""
    if target.exists() and not _is_backup(target):
        raise OutputError(f"{target} exists, and is not a backup. Give another name.")
    with reading(log, upgraded=False) as db:  # so that it can serve a downgrade
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        (size,) = db.execute(query).fetchone()
        same_disk = target.parent.stat().st_dev == log.stat().st_dev
        needed = size + spare_bytes * same_disk
        if (free := shutil.disk_usage(target.parent).free) < needed:
            raise OutputError(
                f"A backup needs {needed / 1e6:,.0f} MB free in {target.parent}, which has "
                f"{free / 1e6:,.0f} MB. Free some space, or give a folder on another disk."
            )
        write(db, log, target)


def write(db: Database, log: Path, target: Path) -> None:
    """A checked copy, which is as private as the log."""
    _make_folder(target.parent, log)
    with _draft_of(target) as draft:
        _copy_and_check(db, log, draft)
        _give_same_access(draft, log)


def chosen(backup: Path | None, log: Path) -> Path:
    """By default the newest beside the log."""
    folder = usual_folder(log)
    if not (backup := backup or next(reversed(series(folder, log)), None)):
        raise LogError(
            f"There is no backup in {folder}. Name one, or move {log} away so that `watch` counts "
            "the camera's folder afresh."
        )
    if not backup.is_file() or backup.resolve() == log.resolve():
        raise LogError(f"{backup} is not a backup. Give a file that `edgecount backup` wrote.")
    return backup


@contextmanager
def restoring(backup: Path, log: Path) -> Iterator[Database]:
    """Gives a draft of the backup, which then takes the log's place. That log is kept."""
    log = log.resolve()
    with sole_watcher(log), turn_of(log), _draft_of(log) as draft:
        with reading(backup) as source:
            _copy_and_check(source, backup, draft)
        _give_same_access(draft, log if log.exists() else backup)
        with explained(draft.parent), closing(Database(draft.absolute().as_uri())) as db:
            for setting in ("journal_mode = MEMORY", "foreign_keys = ON"):
                db.execute(f"PRAGMA {setting}")
            yield db
            if not erased.is_empty(db):  # Nothing of an erased embryo may be left in the file.
                db.execute("VACUUM")
        kept = _set_aside(log)
    if kept:
        logger.info("The log that was there is now %s.", kept)


def _set_aside(log: Path) -> Path | None:
    """It also stays whole in its place, so that a restore which is killed can be run again."""
    names = (Path(f"{log}.replaced-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists()) if log.exists() else None
    if kept:
        if (wal := Path(f"{log}-wal")).exists() and wal.stat().st_size:
            with suppress(LogError), explained(log), closing(Database(log.as_uri())) as db:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        try:
            kept.hardlink_to(log)
        except OSError:  # Some disks have no links.
            shutil.copy2(log, kept)
    # SQLite would apply an old -wal file to the new log.
    for ending in ("-wal", "-shm"):
        if (part := Path(f"{log}{ending}")).exists():
            part.replace(f"{kept}{ending}") if kept else part.unlink()
    return kept


def refuse_to_start_afresh(log: Path) -> None:
    """A new log's backups would soon push out the last that hold people's corrections."""
    if not log.exists() and series(folder := usual_folder(log), log):
        raise LogError(
            f"{log} is missing. Run `edgecount restore`, or move {folder} away to begin a new log."
        )


def find_damage(db: Database) -> str | None:
    """It reads the whole log."""
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    return None if verdict == "ok" else " ".join(verdict.split())


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    remove_stale_drafts(target.parent)
    with replacing(target, private=True) as file:
        yield Path(file.name)
    sync_folder(target.parent)


def _copy_and_check(db: Database, source: Path, draft: Path) -> None:
    with closing(Database(draft.absolute().as_uri())) as copy:
        with explained(draft.parent):
            copy.execute("PRAGMA journal_mode = OFF")
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = OFF")  # One file, which opens anywhere.
        if damage := find_damage(copy):
            raise DamagedLogError(source, damage)


def _give_same_access(path: Path, like: Path) -> None:
    status = like.stat()
    with suppress(OSError):  # A share or a memory stick may have no owners or modes.
        os.chown(path, status.st_uid if os.geteuid() == 0 else -1, status.st_gid)
        mode = status.st_mode & 0o666
        path.chmod(mode | (mode & 0o444) >> 2 | stat.S_ISGID if path.is_dir() else mode)


def _series_name(folder: Path, log: Path) -> str:
    """Another folder may also get the backups of other machines, whose logs have the same name."""
    if folder.resolve() == usual_folder(log).resolve():
        return log.stem
    origin = os.fsencode(f"{socket.gethostname()}:{log.resolve()}")
    return f"{log.stem}-{hashlib.sha256(origin).hexdigest()[:6]}"


def _numbered(folder: Path, log: Path) -> list[tuple[int, Path]]:
    name = re.compile(re.escape(_series_name(folder, log)) + _NUMBERED)
    matches = ((name.fullmatch(path.name), path) for path in folder.glob("*"))
    return sorted((int(match[1]), path) for match, path in matches if match)


def _is_backup(path: Path) -> bool:
    with path.open("rb") as file:
        if file.read(20)[18:] != _ROLLBACK_JOURNAL:
            return False
    with suppress(LogError), reading(path, upgraded=False):
        return True
    return False
