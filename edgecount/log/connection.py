"""Opens the log: one watcher, with which people's edits take turns, and any number of readers."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from edgecount.errors import DamagedLogError, LogError, PassingLogError
from edgecount.log import Database, migrations

_LOCK_WAIT_SECONDS = 1  # `status` holds the lock for an instant
_TURN_WAIT_SECONDS = 600  # erasing rewrites the whole log


class _TakingTurns(Database):
    """Two writers at the same instant could trip a corruption bug in SQLite's WAL."""

    turn: BaseFileLock
    path: Path
    inode: int

    @contextmanager
    def atomic(self) -> Iterator[None]:
        with self.turn:
            if not self.in_transaction:
                self._check_in_place()
            with super().atomic():
                yield

    def _check_in_place(self) -> None:
        """SQLite would go on writing to a file that nobody can open."""
        if not self.path.exists() or self.path.stat().st_ino != self.inode:
            # What the -wal file holds would damage a log that has taken this one's place.
            self.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            raise LogError(f"{self.path} was deleted or replaced while in use. Run this again.")


@contextmanager
def writing(path: Path) -> Iterator[Database]:
    """For the one watcher. Creates or upgrades the log."""
    with sole_watcher(path), editing(path, create=True, is_watcher=True) as db:
        yield db


@contextmanager
def sole_watcher(path: Path) -> Iterator[None]:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        held = _lock(path).acquire(_LOCK_WAIT_SECONDS)
    except Timeout as error:
        raise LogError(
            f"Another edgecount is writing to {path}. Stop it, or give --db another file."
        ) from error
    with held:
        yield


def turn_of(path: Path) -> BaseFileLock:
    # Whoever makes it, the service must be able to use it.
    return FileLock(f"{path.resolve()}.turn", _TURN_WAIT_SECONDS, mode=0o666)


@contextmanager
def editing(path: Path, create: bool = False, is_watcher: bool = False) -> Iterator[Database]:
    """Every change must be made inside `atomic`."""
    with explained(path):
        if not create and not path.exists():
            raise _missing(path)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _create(path)
        with closing(_TakingTurns(_address(path, "rw"))) as db:
            is_old = migrations.check_format(db, path) and migrations.pending(db)
            if is_old and not is_watcher and is_being_written(path):
                raise LogError(f"An earlier release is writing to {path}. Stop its watcher.")
            db.turn, db.path, db.inode = turn_of(path), path, path.stat().st_ino
            with db.turn:
                db.execute("PRAGMA journal_mode = WAL")
                db.execute("PRAGMA synchronous = FULL")  # NORMAL can lose commits when power fails.
                _prepare(db)
            if is_old:  # Or it would stay twice as large.
                scrub(db)
            yield db


def scrub(db: Database) -> bool:
    """Rewrites the log, so that nothing deleted is left in its files. A reader prevents that."""
    assert isinstance(db, _TakingTurns)
    with db.turn:
        db.execute("VACUUM")
        busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy


@contextmanager
def reading(path: Path, upgraded: bool = True) -> Iterator[Database]:
    """One consistent view of the log, even while a watcher writes."""
    with explained(path):
        if not path.exists():
            raise _missing(path)
        with closing(Database(_address(path, "ro"))) as db, db.atomic():
            if not migrations.check_format(db, path):
                raise _missing(path)
            if not (upgraded and migrations.pending(db)):
                yield db
                return
            # An older log is upgraded in a private copy, because a reader may not write.
            with scratch(copy_of=db) as copy:
                yield copy


@contextmanager
def scratch(copy_of: Database | None = None) -> Iterator[Database]:
    """A log that nobody else can open, and of which nothing is left afterwards."""
    with closing(Database("")) as db:
        if copy_of is not None:
            copy_of.backup(db)
        _prepare(db)
        yield db


def _prepare(db: Database) -> None:
    migrations.apply(db)
    # Only now, or dropping an old table would delete from the others row by row.
    db.execute("PRAGMA foreign_keys = ON")


def is_being_written(path: Path) -> bool | None:
    """None where this user may not ask."""
    lock = _lock(path)
    try:
        # A lock file made under this user's umask could shut the service out.
        if not Path(lock.lock_file).exists():
            return False
        with lock.acquire(timeout=0):
            return False
    except Timeout:
        return True
    except OSError:
        return None


def _lock(path: Path) -> FileLock:
    return FileLock(f"{path.resolve()}.lock")


def _missing(path: Path) -> LogError:
    return LogError(f"There is no log at {path}. Run `edgecount watch` first, or give --db.")


def _create(path: Path) -> None:
    # SQLite would deny the group write access, and copies the mode to the -wal and -shm files.
    # Those that a reader leaves behind are the reader's, so the service needs that access.
    with suppress(FileExistsError):
        path.resolve().touch(mode=0o666, exist_ok=False)


def _address(path: Path, mode: str) -> str:
    return f"{path.resolve().as_uri()}?mode={mode}"


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except Timeout as error:
        raise PassingLogError(
            f"Another edgecount has long been writing to {path}. Wait for it, or stop it."
        ) from error
    except sqlite3.DatabaseError as error:
        # Python 3.10 gives no error codes.
        if re.search("malformed|not a database", str(error)):
            raise DamagedLogError(path, error) from error
        if re.search("disk is full|disk I/O error|is locked", str(error)):
            raise PassingLogError(
                f"Cannot use {path}: {error}. Free some space on its disk, check that disk, and "
                "close any other program that is writing there."
            ) from error
        raise LogError(
            f"Cannot use the log {path}: {error}. Check the file, its permissions and the free "
            "space, or give --db another file."
        ) from error
