"""The evidence: one row for each picture."""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sqlite_utils import Database

from edgecount.errors import LogError
from edgecount.records import Circle, FrameFile, Observation, Stamp, Status

_SCORE = "<f4"


class Logged(NamedTuple):
    id: int
    file: str
    model: str
    observation: Observation


def register_model(db: Database, label: str, classes: Sequence[str]) -> None:
    listed = json.dumps(classes)
    if db.table("models").count_where("classes != ?", [listed]):
        raise LogError("This log holds counts in other classes than the model's. Give a new --db.")
    with db.atomic():
        db.execute("INSERT OR IGNORE INTO models VALUES (?, ?)", [label, listed])


def stamps(db: Database, root: str, folder: str, retry_unreadable: bool) -> set[tuple[str, Stamp]]:
    """The files of a folder that need no reading, while they keep these stamps."""
    rows = db.execute(
        """SELECT file, size, modified_ns FROM embryos JOIN observations ON embryo_id = embryos.id
        WHERE folder = ? AND root = ? AND NOT superseded AND NOT (? AND status = 'unreadable')""",
        [folder, root, retry_unreadable],
    )
    return {(file, Stamp(size, modified_ns)) for file, size, modified_ns in rows}


def restamp(db: Database, root: str, file: FrameFile, seen: Observation) -> bool:
    """If the log already has this content for this file, notes its new stamp and says so."""
    cursor = db.execute(
        """UPDATE observations SET size = ?, modified_ns = ?
        WHERE embryo_id IN (SELECT id FROM embryos WHERE folder = ? AND root = ?)
        AND file = ? AND digest IS ? AND NOT superseded""",
        [*file.stamp, file.folder, root, file.name, seen.digest],
    )
    return cursor.rowcount > 0


def record(
    db: Database, embryo_id: int, file: FrameFile, seen: Observation, model: str, backend: str
) -> bool:
    """Replaces what was known of the file, and says whether it did. A count is never deleted, and
    never gives way to a failed read: the file may be half copied, or the share away."""
    same_file, key = "embryo_id = ? AND file = ?", [embryo_id, file.name]
    if seen.status is Status.UNREADABLE and db.table("observations").count_where(
        f"{same_file} AND status = 'counted' AND NOT superseded", key
    ):
        return False
    db.execute(f"DELETE FROM observations WHERE {same_file} AND status != 'counted'", key)
    db.execute(f"UPDATE observations SET superseded = 1 WHERE {same_file}", key)
    x, y, r = [round(value, 1) for value in seen.circle] if seen.circle else [None] * 3
    scores = None if seen.scores is None else seen.scores.astype(_SCORE).tobytes()
    db.execute(
        """INSERT INTO observations (embryo_id, file, size, modified_ns, digest, status, reason,
        x, y, r, scores, model, backend) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [
            *(*key, *file.stamp, seen.digest, seen.status.value, seen.reason),
            *(x, y, r, scores, model, backend),
        ],
    )
    return True


def of_embryo(db: Database, embryo_id: int) -> list[Logged]:
    rows = db.execute(
        """SELECT id, file, model, status, reason, digest, x, y, r, scores FROM observations
        WHERE embryo_id = ? AND NOT superseded ORDER BY file""",
        [embryo_id],
    )
    logged = []
    for row_id, file, model, status, reason, digest, x, y, r, scores in rows:
        found = (Circle(x, y, r), np.frombuffer(scores, _SCORE)) if scores else (None, None)
        logged.append(
            Logged(row_id, file, model, Observation(Status(status), reason, digest, *found))
        )
    return logged


def replaced_files(db: Database, embryo_id: int) -> list[str]:
    rows = db.execute(
        "SELECT DISTINCT file FROM observations WHERE embryo_id = ? AND superseded ORDER BY file",
        [embryo_id],
    )
    return [file for (file,) in rows]
