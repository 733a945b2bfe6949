"""Opens the log: one writer at a time, and any number of readers."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlite_utils import Database

from edgecount.errors import LogError
from edgecount.log.migrations import migrations

_LOCK_WAIT_SECONDS = 1  # `status` holds the lock for an instant


@contextmanager
def writing(path: Path) -> Iterator[Database]:
    """Creates or upgrades the log. Two writers could trip a corruption bug in SQLite's WAL."""
    with _explained(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _lock(path).acquire(_LOCK_WAIT_SECONDS), closing(_open_or_create(path)) as db:
            _check_release(db, path)
            db.enable_wal()
            db.execute("PRAGMA synchronous = FULL")  # NORMAL can lose commits when power fails.
            db.execute("PRAGMA foreign_keys = ON")
            migrations.apply(db)
            yield db


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    """One consistent view of the log, even while a watcher writes."""
    missing = LogError(f"There is no log at {path}. Run `edgecount watch` first, or give --db.")
    with _explained(path):
        if not path.exists():
            raise missing
        with closing(_connect(path, "ro")) as db, db.atomic():
            _check_release(db, path)
            if not migrations.applied(db):
                raise missing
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


def _open_or_create(path: Path) -> Database:
    # SQLite would deny the group write access, and copies the mode to the -wal and -shm files.
    # Those that a reader leaves behind are the reader's, so the service needs that access.
    with suppress(FileExistsError):
        path.resolve().touch(mode=0o666, exist_ok=False)
    return _connect(path, "rw")


def _connect(path: Path, mode: str) -> Database:
    connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True)
    return Database(connection, execute_plugins=False)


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
