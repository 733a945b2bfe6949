"""Finds logged pictures by what they show, wherever they were, and records where they are now."""

from collections.abc import Mapping
from typing import NamedTuple

from edgecount.log import Database


class Holder(NamedTuple):
    """A counted picture, in the recording that has it."""

    recording_id: int
    folder: str
    file: str
    picture_id: int
    modified_ns: int
    is_retired: bool


def holders(db: Database, digest: str | None) -> list[Holder]:
    rows = db.execute(
        """SELECT recording_id, pictures.folder, file, pictures.id, modified_ns, retired
        FROM pictures CROSS JOIN recordings ON recordings.id = recording_id
        WHERE digest = ? AND status = 'counted' ORDER BY pictures.id""",
        [digest],
    )
    return list(map(Holder._make, rows))


def counted_digests(db: Database, recording_id: int) -> dict[tuple[str, str], set[str]]:
    """By folder and file, in the order logged."""
    found: dict[tuple[str, str], set[str]] = {}
    for folder, file, digest in db.execute(
        """SELECT folder, file, digest FROM pictures WHERE recording_id = ? AND status = 'counted'
        ORDER BY id""",
        [recording_id],
    ):
        found.setdefault((folder, file), set()).add(digest)
    return found


def has_counted(db: Database, recording_id: int) -> bool:
    query = "SELECT 1 FROM pictures WHERE recording_id = ? AND status = 'counted'"
    return bool(db.execute(query, [recording_id]).fetchone())


def note_copy(db: Database, recording_id: int) -> None:
    db.execute("UPDATE recordings SET is_copy = 1 WHERE id = ?", [recording_id])


def copies(db: Database, root: str) -> list[tuple[int, str]]:
    """Each one's id and first counted digest. One that a person has worked on stands by itself."""
    return db.execute(
        """SELECT id, (SELECT digest FROM pictures WHERE recording_id = own.id
            AND status = 'counted' ORDER BY id)
        FROM recordings AS own WHERE is_copy AND root = ? AND NOT retired
        AND NOT EXISTS (SELECT 1 FROM embryos WHERE recording_id = own.id AND label NOT NULL)
        AND id NOT IN (SELECT recording_id FROM pictures WHERE id IN (
            SELECT picture_id FROM corrections UNION SELECT picture_id FROM identity_corrections
        )) ORDER BY id""",
        [root],
    ).fetchall()


def came_before(db: Database, recording_id: int, copy_id: int) -> bool:
    """Whether most of its pictures were logged before the copy began."""
    (share,) = db.execute(
        """SELECT avg(id < (SELECT min(id) FROM pictures WHERE recording_id = ?))
        FROM pictures WHERE recording_id = ?""",
        [copy_id, recording_id],
    ).fetchone()
    return bool(share > 0.5)


def take_from_copy(db: Database, recording_id: int, copy_id: int) -> None:
    """The copy's file times, and the pictures that only it has. Both have the same folders."""
    same = "{0}.recording_id = {1} AND ({0}.folder, {0}.file) = (pictures.folder, pictures.file)"
    same += " AND {0}.digest IS pictures.digest"
    copied = f"FROM pictures AS copied WHERE {same.format('copied', ':copy')}"
    ids = {"own": recording_id, "copy": copy_id}
    db.execute(
        f"""UPDATE pictures SET (size, modified_ns) = (SELECT size, modified_ns {copied})
        WHERE recording_id = :own AND EXISTS (SELECT 1 {copied})""",
        ids,
    )
    db.execute(
        f"""UPDATE pictures SET recording_id = :own WHERE recording_id = :copy AND digest NOT NULL
        AND status != 'unreadable'
        AND NOT EXISTS (SELECT 1 FROM pictures AS own WHERE {same.format("own", ":own")})""",
        ids,
    )


def refile(db: Database, recording_id: int, paths: Mapping[int, tuple[str, str]]) -> None:
    """Gives a recording's pictures these folders and names, by their ids."""
    changes = ((*path, picture_id) for picture_id, path in paths.items())
    db.executemany("UPDATE pictures SET folder = ?, file = ? WHERE id = ?", changes)
    db.execute("UPDATE time_files SET has_moved = 1 WHERE recording_id = ?", [recording_id])
    db.execute("UPDATE recordings SET retired = 0 WHERE id = ?", [recording_id])
