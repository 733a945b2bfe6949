"""Opens the log: one watcher, with which people's edits take turns, and any number of readers."""

import sqlite3
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout
from sqlite_utils import Database

from edgecount.errors import LogError
from edgecount.log.migrations import migrations

_LOCK_WAIT_SECONDS = 1  # `status` holds the lock for an instant
_TURN_WAIT_SECONDS = 600  # erasing rewrites the whole log


class _TakingTurns(Database):
    """Two writers at the same instant could trip a corruption bug in SQLite's WAL."""

    turn: BaseFileLock

    @contextmanager
    def atomic(self) -> Generator[Database, None, None]:
        with self.turn, super().atomic():
            yield self


@contextmanager
def writing(path: Path) -> Iterator[Database]:
    """For the one watcher. Creates or upgrades the log."""
    with _explained(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _lock(path).acquire(_LOCK_WAIT_SECONDS), editing(path, create=True) as db:
            yield db


@contextmanager
def editing(path: Path, create: bool = False) -> Iterator[Database]:
    """Every change must be made inside `atomic`."""
    with _explained(path):
        if not create and not path.exists():
            raise _missing(path)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(_TakingTurns(_open_or_create(path), execute_plugins=False)) as db:
            _check_release(db, path)
            # Whoever makes it, the service must be able to use it.
            db.turn = FileLock(f"{path.resolve()}.turn", _TURN_WAIT_SECONDS, mode=0o666)
            with db.turn:
                db.enable_wal()
                db.execute("PRAGMA synchronous = FULL")  # NORMAL can lose commits when power fails.
                db.execute("PRAGMA foreign_keys = ON")
                migrations.apply(db)
            yield db


def scrub(db: Database) -> bool:
    """Rewrites the log, so that nothing deleted is left in its files. A reader prevents that."""
    assert isinstance(db, _TakingTurns)
    with db.turn:
        db.vacuum()
        busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    """One consistent view of the log, even while a watcher writes."""
    with _explained(path):
        if not path.exists():
            raise _missing(path)
        with closing(Database(_connect(path, "ro"), execute_plugins=False)) as db, db.atomic():
            _check_release(db, path)
            if not migrations.applied(db):
                raise _missing(path)
            if not migrations.pending(db):
                yield db
                return
            # An older log is upgraded in a private copy, because a reader may not write.
            with closing(Database(sqlite3.connect(""), execute_plugins=False)) as copy:
                db.conn.backup(copy.conn)
                migrations.apply(copy)
                yield copy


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


def _open_or_create(path: Path) -> sqlite3.Connection:
    # SQLite would deny the group write access, and copies the mode to the -wal and -shm files.
    # Those that a reader leaves behind are the reader's, so the service needs that access.
    with suppress(FileExistsError):
        path.resolve().touch(mode=0o666, exist_ok=False)
    return _connect(path, "rw")


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True)


def _check_release(db: Database, path: Path) -> None:
    applied = {migration.name for migration in migrations.applied(db)}
    if not applied and set(db.table_names()) - {migrations.migrations_table}:
        raise LogError(f"{path} is another program's database. Give --db another file.")
    with closing(Database(memory=True, execute_plugins=False)) as empty:
        known = {migration.name for migration in migrations.pending(empty)}
    if applied - known:
        raise LogError(f"{path} was written by a newer edgecount. Upgrade edgecount to open it.")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    remedy = "Check the file, its permissions and the free space, or give --db another file."
    try:
        yield
    except Timeout as error:
        raise LogError(
            f"Another edgecount is writing to {path}. Stop it, or give --db another file."
        ) from error
    except sqlite3.DatabaseError as error:
        raise LogError(f"Cannot use the log {path}: {error}. {remedy}") from error
