"""Small questions about what is saved, for which whole results would be too slow."""

from itertools import pairwise

from edgecount.domain.pictures import Status
from edgecount.log import Database


def revisions(db: Database) -> list[tuple[str, str | None, str]]:
    """It changes whenever a report would."""
    return list(db.execute("SELECT name, label, revision FROM embryos ORDER BY id"))


def frame_files(db: Database, embryo_id: int) -> list[tuple[tuple[str, str], bool]]:
    """The folder and file of each frame, latest first, and whether it was counted."""
    rows = db.execute(
        """SELECT folder, file, stage IS NOT NULL FROM frames JOIN pictures ON id = picture_id
        WHERE embryo_id = ? AND frame IS NOT NULL ORDER BY frame DESC""",
        [embryo_id],
    )
    return [((folder, file), counted) for folder, file, counted in rows]


def counted_span(db: Database, embryo_id: int, in_hours: bool) -> tuple[float | None, float | None]:
    column = "hours" if in_hours else "frame"
    first, last = db.execute(
        f"SELECT min({column}), max({column}) FROM frames WHERE embryo_id = ? AND stage NOT NULL",
        [embryo_id],
    ).fetchone()
    return first, last


def time_source(db: Database, embryo_id: int) -> str | None:
    row = db.execute("SELECT time_source FROM embryos WHERE id = ?", [embryo_id]).fetchone()
    return str(row[0]) if row and row[0] else None


def latest_interval_minutes(db: Database) -> float | None:
    """The usual time between the last frames of the newest embryo that has times."""
    rows = db.execute(
        """SELECT hours FROM frames WHERE hours IS NOT NULL AND embryo_id = (SELECT id FROM embryos
        WHERE time_source IS NOT NULL AND frames > 1 ORDER BY id DESC) ORDER BY 1 DESC LIMIT 12"""
    )
    steps = sorted(later - earlier for (later,), (earlier,) in pairwise(rows))
    return float(steps[len(steps) // 2]) * 60 if steps else None


def latest_file_times(db: Database) -> dict[int, float]:
    """When each embryo's last picture was written, by its id."""
    rows = db.execute(
        """SELECT embryos.id, first_modified_ns / 1e9 FROM embryos CROSS JOIN pictures
        ON pictures.id = (SELECT max(picture_id) FROM frames WHERE embryo_id = embryos.id)"""
    )
    return dict(rows.fetchall())


def latest_are_repeated(db: Database, embryo_id: int, count: int) -> bool:
    query = "SELECT status FROM frames WHERE embryo_id = ? ORDER BY frame DESC LIMIT ?"
    return db.execute(query, [embryo_id, count]).fetchall() == [(Status.REPEATED,)] * count


def picture_span(db: Database, embryo_id: int) -> tuple[int, int]:
    """The ids of the first and last of its pictures to be logged."""
    query = "SELECT {}(picture_id) FROM frames WHERE embryo_id = ?"
    (first,), (last,) = (
        db.execute(query.format(x), [embryo_id]).fetchone() for x in ("min", "max")
    )
    return first or 0, last or 0


def last_picture_id(db: Database) -> int:
    return int(db.execute("SELECT max(id) FROM pictures").fetchone()[0] or 0)


def latest_are_unreadable(db: Database, count: int) -> bool:
    rows = db.execute("SELECT status FROM pictures ORDER BY id DESC LIMIT ?", [count])
    return [status for (status,) in rows] == [Status.UNREADABLE] * count
