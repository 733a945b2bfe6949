"""Which embryo a folder's pictures belong to."""

from itertools import count
from pathlib import PurePosixPath
from typing import NamedTuple

from sqlite_utils import Database


class Embryo(NamedTuple):
    id: int
    name: str
    interval_minutes: float | None
    frames: int


_SELECT = f"SELECT {', '.join(Embryo._fields)} FROM embryos"


def latest_in(db: Database, root: str, folder: str) -> Embryo | None:
    row = db.execute(
        f"{_SELECT} WHERE folder = ? AND root = ? ORDER BY id DESC LIMIT 1", [folder, root]
    ).fetchone()
    return Embryo(*row) if row else None


def add(db: Database, root: str, folder: str, interval_minutes: float | None) -> Embryo:
    """A new embryo. If its name is taken, it gets `#2`, `#3` and so on."""
    stem = (PurePosixPath(root).name or "embryo") if folder == "." else folder
    names = (stem if number == 1 else f"{stem}#{number}" for number in count(1))
    name = next(name for name in names if not db.table("embryos").count_where("name = ?", [name]))
    cursor = db.execute(
        "INSERT INTO embryos (name, root, folder, interval_minutes) VALUES (?, ?, ?, ?)",
        [name, root, folder, interval_minutes],
    )
    return Embryo(cursor.lastrowid or 0, name, interval_minutes, 0)


def adopt(db: Database, root: str, folder: str, file: str, digest: str | None) -> Embryo | None:
    """The embryo that has this very picture under another root: its folder has moved here."""
    db.execute(
        """UPDATE embryos SET root = ? WHERE id = (
            SELECT max(embryos.id) FROM embryos JOIN observations ON embryo_id = embryos.id
            WHERE folder = ? AND file = ? AND digest = ? AND status = 'counted')""",
        [root, folder, file, digest],
    )
    return latest_in(db, root, folder)


def change_interval(db: Database, embryo: Embryo, minutes: float) -> Embryo:
    db.execute("UPDATE embryos SET interval_minutes = ? WHERE id = ?", [minutes, embryo.id])
    return embryo._replace(interval_minutes=minutes)


def first_counted(db: Database, embryo: Embryo) -> tuple[str, str] | None:
    """The file and digest of the first counted frame, if later frames follow it."""
    rows = db.execute(
        """SELECT file, digest FROM counts JOIN observations ON id = observation_id
        WHERE counts.embryo_id = ? AND counts.status = 'counted' ORDER BY frame LIMIT 2""",
        [embryo.id],
    ).fetchall()
    return rows[0] if len(rows) == 2 else None
