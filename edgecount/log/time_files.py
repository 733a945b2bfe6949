"""A copy of each recording's time file, and of those that it replaced."""

from edgecount.domain.pictures import Stamp
from edgecount.domain.times import TimeFile, Trust
from edgecount.log import Database


def versions(db: Database, recording_id: int) -> list[TimeFile]:
    """Oldest first."""
    query = "SELECT name, text, trust, size, modified_ns FROM time_files WHERE recording_id = ?"
    rows = db.execute(f"{query} ORDER BY id", [recording_id])
    return [TimeFile(name, Stamp(*stamp), text, Trust(trust)) for name, text, trust, *stamp in rows]


def latest(db: Database, recording_id: int) -> TimeFile | None:
    return next(reversed(versions(db, recording_id)), None)


def latest_stamps(db: Database) -> dict[int, Stamp]:
    rows = db.execute("SELECT recording_id, size, modified_ns FROM time_files ORDER BY id")
    return {recording_id: Stamp(*stamp) for recording_id, *stamp in rows}


def add(db: Database, recording_id: int, file: TimeFile) -> None:
    db.execute(
        "INSERT INTO time_files VALUES (NULL, ?, ?, ?, ?, ?, ?, 0)",
        [recording_id, file.name, *file.stamp, file.text, file.trust.value],
    )


def drop_latest(db: Database, recording_id: int) -> None:
    newest = "SELECT max(id) FROM time_files WHERE recording_id = ?"
    db.execute(f"DELETE FROM time_files WHERE id = ({newest})", [recording_id])


def moved_from(db: Database, name: str, stamp: Stamp) -> set[int]:
    """The recordings that had this very file when they moved."""
    query = "SELECT recording_id FROM time_files WHERE has_moved AND name = ? AND size = ?"
    return {each for (each,) in db.execute(f"{query} AND modified_ns = ?", [name, *stamp])}
