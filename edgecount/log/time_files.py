"""A copy of each recording's time file, and of those that it replaced."""

from sqlite_utils import Database

from edgecount.records import Stamp, TimeFile, Trust

_LATEST = "(SELECT max(id) FROM time_files WHERE embryo_id = ?)"


def latest(db: Database, embryo_id: int) -> TimeFile | None:
    row = db.execute(
        f"SELECT name, size, modified_ns, text, trust FROM time_files WHERE id = {_LATEST}",
        [embryo_id],
    ).fetchone()
    return TimeFile(row[0], Stamp(row[1], row[2]), row[3], Trust(row[4])) if row else None


def add(db: Database, embryo_id: int, file: TimeFile) -> None:
    db.execute(
        "INSERT INTO time_files VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        [embryo_id, file.name, *file.stamp, file.text, file.trust.value],
    )


def drop_latest(db: Database, embryo_id: int) -> None:
    db.execute(f"DELETE FROM time_files WHERE id = {_LATEST}", [embryo_id])
