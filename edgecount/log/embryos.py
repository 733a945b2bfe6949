"""The embryos, and where they were filmed.

Pictures are filed under the first embryo of their recording. Where its frames show one embryo
after another, the later ones are its sequels: they have counts, and no pictures of their own.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlite_utils import Database

from edgecount.domain.recordings import RecordingSettings, Site
from edgecount.log import erased, listings


class Embryo(NamedTuple):
    id: int
    name: str
    root: str
    site: Site
    rules: RecordingSettings
    interval_minutes: float | None  # the last that was given


_FIRSTS = "follows IS NULL AND NOT retired"


def with_id(db: Database, embryo_id: int) -> Embryo:
    return _select(db, "id = ?", [embryo_id])[0]


def exists(db: Database, embryo: Embryo) -> bool:
    return bool(_select(db, "id = ? AND name = ?", [embryo.id, embryo.name]))


def first_of(db: Database, embryo: Embryo) -> Embryo:
    """The embryo under which its pictures are filed."""
    return _select(
        db, "id = (SELECT coalesce(follows, id) FROM embryos WHERE id = ?)", [embryo.id]
    )[0]


def under(db: Database, root: str) -> list[Embryo]:
    """The first embryo of each recording, oldest first. So for the other lists."""
    return _select(db, f"root = ? AND {_FIRSTS}", [root])


def in_folder(db: Database, root: str, folder: str) -> list[Embryo]:
    return _select(db, f"folder = ? AND root = ? AND {_FIRSTS}", [folder, root])


def at_site(db: Database, site: Site) -> list[Embryo]:
    """Under any root."""
    return _select(db, f"folder = ? AND well = ? AND slide = ? AND {_FIRSTS}", site)


def with_other_pattern(db: Database, root: str, pattern: str | None) -> list[Embryo]:
    return _select(db, f"root = ? AND pattern != ? AND {_FIRSTS}", [root, pattern or ""])


def without_site(db: Database) -> list[Embryo]:
    """Those from a log of format 2 or less, in which each folder was one embryo."""
    return _select(db, f"pattern IS NULL AND {_FIRSTS}", [])


def sequels(db: Database, first: Embryo) -> list[Embryo]:
    return _select(db, "follows = ?", [first.id])


def members(db: Database, first: Embryo) -> list[Embryo]:
    """Every embryo of its recording."""
    return [first, *sequels(db, first)]


def predecessor(db: Database, first: Embryo) -> tuple[bool, str] | None:
    """Of the well's last embryo with a count: whether its slide is this one's, and that count."""
    row = db.execute(
        """SELECT slide = ?, cells FROM embryos WHERE folder = ? AND well = ? AND root = ?
        AND coalesce(follows, id) < ? AND cells IS NOT NULL AND NOT retired ORDER BY id DESC""",
        [first.site.slide, first.site.folder, first.site.well, first.root, first.id],
    ).fetchone()
    return (bool(row[0]), row[1]) if row else None


def revisions(db: Database) -> dict[int, str]:
    """Each changes whenever that embryo's timeline does."""
    return dict(db.execute("SELECT id, revision FROM embryos").fetchall())


def is_taken(db: Database, name: str) -> bool:
    return bool(db.execute("SELECT 1 FROM embryos WHERE name = ?", [name]).fetchone())


def add(db: Database, embryo: Embryo, follows: Embryo | None = None) -> Embryo:
    """Its id is ignored."""
    cursor = db.execute(
        "INSERT INTO embryos (id, name, root, folder, follows) VALUES (?, ?, ?, ?, ?)",
        [
            erased.highest_id(db) + 1,
            embryo.name,
            embryo.root,
            embryo.site.folder,
            follows and follows.id,
        ],
    )
    return save(db, embryo._replace(id=cursor.lastrowid or 0))


def save(db: Database, embryo: Embryo) -> Embryo:
    given, timezone, gap_hours, pattern = embryo.rules
    db.execute(
        """UPDATE embryos SET name = ?, root = ?, folder = ?, well = ?, slide = ?,
        interval_minutes = ?, interval_given = ?, timezone = ?, gap_hours = ?, pattern = ?
        WHERE id = ?""",
        [
            *(embryo.name, embryo.root, *embryo.site, given or embryo.interval_minutes),
            *(bool(given), timezone, gap_hours, pattern or "", embryo.id),
        ],
    )
    return embryo._replace(interval_minutes=given or embryo.interval_minutes)


def move_well(db: Database, embryo: Embryo, root: str) -> None:
    """Moves the embryo, and those that its well held before it."""
    listings.forget(db)
    db.execute(
        "UPDATE embryos SET root = ? WHERE folder = ? AND well = ? AND root = ?",
        [root, embryo.site.folder, embryo.site.well, embryo.root],
    )


def set_label(db: Database, embryo_id: int, label: str | None) -> None:
    db.execute("UPDATE embryos SET label = ? WHERE id = ?", [label, embryo_id])


def detach(db: Database, sequel: Embryo) -> None:
    db.execute("UPDATE embryos SET follows = NULL WHERE id = ?", [sequel.id])


def retire(db: Database, embryo: Embryo) -> None:
    """It stays in the log, and takes no more pictures."""
    listings.forget(db)
    db.execute("UPDATE embryos SET retired = 1 WHERE id = ?", [embryo.id])


def remove(db: Database, embryo: Embryo) -> None:
    listings.forget(db)
    for table in ("counts", "divisions", "observations", "time_files"):
        db.execute(f"DELETE FROM {table} WHERE embryo_id = ?", [embryo.id])
    db.execute("DELETE FROM embryos WHERE id = ?", [embryo.id])


def _select(db: Database, condition: str, values: Sequence[Any]) -> list[Embryo]:
    rows = db.execute(
        f"""SELECT id, name, root, folder, well, slide, interval_minutes, interval_given, timezone,
        gap_hours, pattern FROM embryos WHERE {condition} ORDER BY id""",
        values,
    )
    found = []
    for row_id, name, root, folder, well, slide, minutes, given, zone, gap, pattern in rows:
        rules = RecordingSettings(minutes if given else None, zone, gap, pattern or None)
        found.append(Embryo(row_id, name, root, Site(folder, well, slide), rules, minutes))
    return found
