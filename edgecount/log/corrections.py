"""What people have said about divisions. Each remark is tied to a picture, and none is deleted."""

import json
from collections.abc import Sequence

from sqlite_utils import Database

from edgecount.domain.corrections import Correction, Verdict


def of_recording(db: Database, first_id: int) -> list[Correction]:
    """Those in force, oldest first."""
    rows = db.execute(
        """SELECT corrections.id, folder || '/' || file, cells, verdict, author, made, why, cleared
        FROM corrections CROSS JOIN observations ON observations.id = observation_id
        WHERE embryo_id = ? AND undone IS NULL ORDER BY corrections.id""",
        [first_id],
    )
    return [
        Correction(row_id, path, cells, Verdict(verdict), author, made, why, json.loads(cleared))
        for row_id, path, cells, verdict, author, made, why, cleared in rows
    ]


def add(db: Database, observation_id: int, correction: Correction) -> int:
    _, _, cells, verdict, author, made, why, _ = correction
    cursor = db.execute(
        """INSERT INTO corrections (observation_id, cells, verdict, author, made, why)
        VALUES (?, ?, ?, ?, ?, ?)""",
        [observation_id, cells, verdict.value, author, made, why],
    )
    return cursor.lastrowid or 0


def clear_doubts(db: Database, correction_id: int, doubts: Sequence[str]) -> None:
    db.execute(
        "UPDATE corrections SET cleared = ? WHERE id = ?", [json.dumps(doubts), correction_id]
    )


def undo(db: Database, correction_id: int, author: str, now: float) -> None:
    db.execute(
        "UPDATE corrections SET undone_by = ?, undone = ? WHERE id = ?",
        [author, now, correction_id],
    )
