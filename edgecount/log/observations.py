"""The evidence: one row for each picture."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sqlite_utils import Database

from edgecount.domain.pictures import Circle, Content, File, Picture, Stamp, Status

_SCORE = "<f4"
_STATUSES = {each.value: each for each in Status}
_VERSIONS = """SELECT file, observations.id, embryo_id, size, modified_ns, digest, status
FROM observations CROSS JOIN embryos ON embryo_id = embryos.id
WHERE observations.folder = ? AND root = ? AND NOT retired"""


class Version(NamedTuple):
    id: int
    embryo_id: int
    stamp: Stamp
    digest: str | None
    status: str


def latest_versions(db: Database, root: str, folder: str) -> dict[str, Version]:
    """What each of the folder's files last held, for any of its embryos."""
    rows = db.execute(f"{_VERSIONS} ORDER BY observations.id", [folder, root])
    return {file: _version(*row) for file, *row in rows}


def versions(db: Database, root: str, file: File) -> list[Version]:
    """What this file has held, for any of its folder's embryos, oldest first."""
    rows = db.execute(
        f"{_VERSIONS} AND file = ? ORDER BY observations.id", [file.folder, root, file.name]
    )
    return [_version(*row) for _, *row in rows]


def _version(
    row_id: int, embryo_id: int, size: int, modified_ns: int, digest: str | None, status: str
) -> Version:
    return Version(row_id, embryo_id, Stamp(size, modified_ns), digest, status)


def restamp(db: Database, row_id: int, stamp: Stamp) -> None:
    db.execute("UPDATE observations SET size = ?, modified_ns = ? WHERE id = ?", [*stamp, row_id])


def rename(db: Database, files_by_row: Mapping[int, str]) -> None:
    db.conn.executemany(
        "UPDATE observations SET file = ? WHERE id = ?",
        ((file, row_id) for row_id, file in files_by_row.items()),
    )


def shared_with_predecessor(db: Database, embryo_id: int) -> str | None:
    """A file of this embryo whose picture an earlier embryo of its folder has too."""
    row = db.execute(
        """SELECT own.file FROM embryos AS later
        CROSS JOIN embryos AS earlier USING (folder, well, root)
        CROSS JOIN observations AS own ON own.embryo_id = later.id
        CROSS JOIN observations AS other ON other.embryo_id = earlier.id
        WHERE later.id = ? AND earlier.id < later.id AND NOT earlier.retired AND own.status = ?
        AND other.digest = own.digest ORDER BY own.id LIMIT 1""",
        [embryo_id, Status.COUNTED.value],
    ).fetchone()
    return row[0] if row else None


def add(
    db: Database,
    embryo_id: int,
    file: File,
    seen: Content,
    origin: tuple[str, str],
    after_clearing: bool,
) -> None:
    """`origin` is the model and the back end."""
    cursor = db.execute(
        """INSERT INTO observations (embryo_id, folder, file, size, modified_ns, first_modified_ns,
        digest, status, reason, x, y, r, scores, sketch, taken, model, backend, after_clearing)
        VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)""",
        [
            *(embryo_id, file.folder, file.name, *file.stamp, file.stamp.modified_ns),
            *(seen.digest, *_judgement(seen), seen.taken, *origin, after_clearing),
        ],
    )
    _keep_crop(db, cursor.lastrowid, seen)


def revise(db: Database, row_id: int, seen: Content, origin: tuple[str, str]) -> None:
    """With what another model saw in the same picture."""
    db.execute(
        """UPDATE observations SET status = ?, reason = ?, x = ?, y = ?, r = ?, scores = ?,
        sketch = ?, model = ?, backend = ? WHERE id = ?""",
        [*_judgement(seen), *origin, row_id],
    )
    _keep_crop(db, row_id, seen)


def _judgement(seen: Content) -> tuple[object, ...]:
    circle = [round(value, 1) for value in seen.circle] if seen.circle else [None] * 3
    scores = None if seen.scores is None else seen.scores.astype(_SCORE).tobytes()
    return seen.status.value, seen.reason, *circle, scores, seen.sketch


def _keep_crop(db: Database, row_id: int | None, seen: Content) -> None:
    if seen.crop:
        db.execute("REPLACE INTO crops VALUES (?, ?)", [row_id, seen.crop])


def folders_with_unreadable(db: Database) -> set[str]:
    query = "SELECT DISTINCT folder FROM observations WHERE status = 'unreadable'"
    return {folder for (folder,) in db.execute(query)}


def delete(db: Database, row_id: int) -> None:
    db.execute("DELETE FROM observations WHERE id = ?", [row_id])


def hand_over(db: Database, first_id: int, embryo_id: int, successor_id: int) -> None:
    db.execute(
        "UPDATE observations SET embryo_id = ? WHERE embryo_id = ? AND id >= ?",
        [successor_id, embryo_id, first_id],
    )


def give(db: Database, row_ids: Sequence[int], embryo_id: int) -> None:
    db.conn.executemany(
        "UPDATE observations SET embryo_id = ? WHERE id = ?",
        ((embryo_id, each) for each in row_ids),
    )


def identities(db: Database, embryo_id: int) -> list[tuple[str, str, Stamp, str | None]]:
    """The folder, name, stamp and digest of each version of each picture."""
    rows = db.execute(
        "SELECT folder, file, digest, size, modified_ns FROM observations WHERE embryo_id = ?",
        [embryo_id],
    )
    return [(folder, file, Stamp(*stamp), digest) for folder, file, digest, *stamp in rows]


def paths(db: Database, embryo_id: int) -> set[tuple[str, str]]:
    return set(db.execute("SELECT folder, file FROM observations WHERE embryo_id = ?", [embryo_id]))


def last_path(db: Database, embryo_id: int) -> tuple[str, str]:
    folder, file, _ = db.execute(
        "SELECT folder, file, max(id) FROM observations WHERE embryo_id = ?", [embryo_id]
    ).fetchone()
    return folder, file


def last_written_ns(db: Database, embryo_id: int) -> int:
    query = "SELECT max(first_modified_ns) FROM observations WHERE embryo_id = ?"
    return int(db.execute(query, [embryo_id]).fetchone()[0])


def history(db: Database, embryo_id: int) -> list[Picture]:
    """In the order logged, with pictures that were later overwritten."""
    rows = db.execute(
        """SELECT id, folder, file, first_modified_ns / 1e9, model, after_clearing, status, reason,
        digest, x, y, r, scores, sketch, taken FROM observations WHERE embryo_id = ? ORDER BY id""",
        [embryo_id],
    )
    logged = []
    for row_id, folder, file, written, model, cleared, *seen in rows:
        status, reason, digest, x, y, r, scores, sketch, taken = seen
        circle, values = (
            (Circle(x, y, r), np.frombuffer(scores, _SCORE)) if scores else (None, None)
        )
        observation = Content(_STATUSES[status], reason, digest, circle, values, sketch, taken)
        logged.append(Picture(row_id, folder, file, written, observation, model, bool(cleared)))
    return logged
