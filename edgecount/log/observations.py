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


class Version(NamedTuple):
    id: int
    embryo_id: int
    digest: str | None
    status: str


def register_model(db: Database, label: str, classes: Sequence[str]) -> None:
    listed = json.dumps(classes)
    if db.table("models").count_where("classes != ?", [listed]):
        raise LogError("This log holds counts in other classes than the model's. Give a new --db.")
    with db.atomic():
        db.execute("INSERT OR IGNORE INTO models VALUES (?, ?)", [label, listed])


def stamps(db: Database, root: str, folder: str, retry_unreadable: bool) -> dict[str, Stamp | None]:
    """A file that still has its stamp needs no reading."""
    rows = db.execute(
        """SELECT file, size, modified_ns, status FROM embryos JOIN observations
        ON embryo_id = embryos.id WHERE folder = ? AND root = ? ORDER BY observations.id""",
        [folder, root],
    )
    return {
        file: None if retry_unreadable and status == Status.UNREADABLE else Stamp(size, modified_ns)
        for file, size, modified_ns, status in rows
    }


def versions(db: Database, root: str, file: FrameFile) -> list[Version]:
    """What this file has held, for any of its folder's embryos, oldest first."""
    rows = db.execute(
        """SELECT observations.id, embryo_id, digest, status FROM embryos JOIN observations
        ON embryo_id = embryos.id WHERE folder = ? AND root = ? AND file = ? ORDER BY 1""",
        [file.folder, root, file.name],
    )
    return [Version(*row) for row in rows]


def twins(db: Database, embryo_id: int, digest: str | None, stamp: Stamp) -> list[tuple[int, str]]:
    """The id and file of each row with this content and stamp."""
    return db.execute(
        """SELECT id, file FROM observations
        WHERE embryo_id = ? AND digest = ? AND size = ? AND modified_ns = ?""",
        [embryo_id, digest, *stamp],
    ).fetchall()


def point_at(db: Database, row_id: int, file: FrameFile) -> None:
    """The picture is the same, but its file was touched or renamed."""
    db.execute(
        "UPDATE observations SET file = ?, size = ?, modified_ns = ? WHERE id = ?",
        [file.name, *file.stamp, row_id],
    )


def write(
    db: Database,
    row_id: int | None,
    embryo_id: int,
    file: FrameFile,
    seen: Observation,
    origin: tuple[str, str],
) -> None:
    """Adds a row, or replaces the one with `row_id`. `origin` is the model and the back end."""
    x, y, r = [round(value, 1) for value in seen.circle] if seen.circle else [None] * 3
    scores = None if seen.scores is None else seen.scores.astype(_SCORE).tobytes()
    db.execute(
        """REPLACE INTO observations (id, embryo_id, file, size, modified_ns, digest, status,
        reason, x, y, r, scores, sketch, model, backend) VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)""",
        [
            *(row_id, embryo_id, file.name, *file.stamp, seen.digest, seen.status.value),
            *(seen.reason, x, y, r, scores, seen.sketch, *origin),
        ],
    )


def delete(db: Database, row_id: int) -> None:
    db.execute("DELETE FROM observations WHERE id = ?", [row_id])


def hand_over(db: Database, first_id: int, embryo_id: int, successor_id: int) -> None:
    db.execute(
        "UPDATE observations SET embryo_id = ? WHERE embryo_id = ? AND id >= ?",
        [successor_id, embryo_id, first_id],
    )


def history(db: Database, embryo_id: int) -> list[Logged]:
    """In the order logged, with pictures that were later overwritten."""
    rows = db.execute(
        """SELECT id, file, model, status, reason, digest, x, y, r, scores, sketch
        FROM observations WHERE embryo_id = ? ORDER BY id""",
        [embryo_id],
    )
    logged = []
    for row_id, file, model, status, reason, digest, x, y, r, scores, sketch in rows:
        found = (Circle(x, y, r), np.frombuffer(scores, _SCORE)) if scores else (None, None)
        seen = Observation(Status(status), reason, digest, *found, sketch)
        logged.append(Logged(row_id, file, model, seen))
    return logged
