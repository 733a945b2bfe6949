"""The embryos, and the folders that they were seen in."""

from itertools import count
from pathlib import PurePosixPath
from typing import NamedTuple

from sqlite_utils import Database


class Embryo(NamedTuple):
    id: int
    name: str
    interval_minutes: float | None


_SELECT = f"SELECT {', '.join(Embryo._fields)} FROM embryos"


def with_id(db: Database, embryo_id: int) -> Embryo:
    return Embryo(*db.execute(f"{_SELECT} WHERE id = ?", [embryo_id]).fetchone())


def latest_in(db: Database, root: str, folder: str) -> Embryo | None:
    row = db.execute(
        f"{_SELECT} WHERE folder = ? AND root = ? ORDER BY id DESC LIMIT 1", [folder, root]
    ).fetchone()
    return Embryo(*row) if row else None


def plain_name(root: str, folder: str) -> str:
    return (PurePosixPath(root).name or "embryo") if folder == "." else folder


def add(db: Database, root: str, folder: str, interval_minutes: float | None) -> Embryo:
    """A new embryo. If its name is taken, it gets `#2`, `#3` and so on."""
    stem = plain_name(root, folder)
    names = (stem if number == 1 else f"{stem}#{number}" for number in count(1))
    name = next(name for name in names if not db.table("embryos").count_where("name = ?", [name]))
    cursor = db.execute(
        "INSERT INTO embryos (name, root, folder, interval_minutes) VALUES (?, ?, ?, ?)",
        [name, root, folder, interval_minutes],
    )
    return Embryo(cursor.lastrowid or 0, name, interval_minutes)


def elsewhere(db: Database, root: str, folder: str) -> list[tuple[Embryo, str]]:
    """The embryos of folders with this name under other roots, newest first, with those roots."""
    rows = db.execute(
        "SELECT id, root FROM embryos WHERE folder = ? AND root != ? ORDER BY id DESC",
        [folder, root],
    )
    return [(with_id(db, embryo_id), other) for embryo_id, other in rows.fetchall()]


def move_folder(db: Database, embryo: Embryo, root: str) -> None:
    """Moves the embryo, and those that the folder held before it."""
    db.execute(
        """UPDATE embryos SET root = ?
        WHERE (folder, root) = (SELECT folder, root FROM embryos WHERE id = ?)""",
        [root, embryo.id],
    )


def change_interval(db: Database, embryo: Embryo, minutes: float) -> Embryo:
    db.execute("UPDATE embryos SET interval_minutes = ? WHERE id = ?", [minutes, embryo.id])
    return embryo._replace(interval_minutes=minutes)
