"""What people have said about events. Each is tied to a picture, and none is deleted."""

import json
import time
from collections.abc import Sequence
from datetime import datetime, timezone

from edgecount.domain.corrections import Correction, Verdict
from edgecount.domain.flags import Flag
from edgecount.log import Database


def of_recording(db: Database, recording_id: int) -> list[Correction]:
    """Those in force, oldest first."""
    rows = db.execute(
        """SELECT corrections.id, folder || '/' || file, event, verdict, author, made, why, answered
        FROM corrections CROSS JOIN pictures ON pictures.id = picture_id
        WHERE recording_id = ? AND undone IS NULL ORDER BY corrections.id""",
        [recording_id],
    )
    return [
        Correction(
            *(row_id, path, event, Verdict(verdict), author),
            datetime.fromtimestamp(made, timezone.utc),
            why,
            [Flag(code, **details) for code, details in json.loads(answered)],
        )
        for row_id, path, event, verdict, author, made, why, answered in rows
    ]


def add(
    db: Database, picture_id: int, event: str | None, verdict: Verdict, author: str, why: str | None
) -> int:
    cursor = db.execute(
        """INSERT INTO corrections (picture_id, event, verdict, author, made, why)
        VALUES (?, ?, ?, ?, ?, ?)""",
        [picture_id, event, verdict.value, author, time.time(), why],
    )
    return cursor.lastrowid or 0


def set_answered(db: Database, correction_id: int, flags: Sequence[Flag]) -> None:
    answered = json.dumps([[flag.code, flag.details] for flag in flags])
    db.execute("UPDATE corrections SET answered = ? WHERE id = ?", [answered, correction_id])


def undo(db: Database, correction_id: int, author: str) -> None:
    query = "UPDATE corrections SET undone_by = ?, undone = ? WHERE id = ?"
    db.execute(query, [author, time.time(), correction_id])
