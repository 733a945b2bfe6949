"""What people have said about events and identity. Each is tied to pictures, and is kept."""

import json
import time
from collections.abc import Callable, Sequence
from datetime import datetime, timezone

from edgecount.domain.corrections import Correction, IdentityCorrection, Verdict
from edgecount.domain.flags import Flag
from edgecount.domain.pictures import Spot
from edgecount.log import Database
from edgecount.log.recordings import LINKED

_IN_FORCE = f"""AS own CROSS JOIN pictures ON pictures.id = picture_id
WHERE recording_id IN ({LINKED}) AND undone IS NULL ORDER BY own.id"""


def of_linked(db: Database, recording_id: int) -> list[Correction]:
    """Those in force in this recording and any linked to it, oldest first."""
    columns = "own.id, event, verdict, author, made, why, answered, picture_id, x, y"
    rows = db.execute(f"SELECT {columns} FROM corrections {_IN_FORCE}", {"id": recording_id})
    return [
        Correction(
            *(row_id, Spot(*spot), event, Verdict(verdict), author),
            datetime.fromtimestamp(made, timezone.utc),
            why,
            [Flag(code, **details) for code, details in json.loads(answered)],
        )
        for row_id, event, verdict, author, made, why, answered, *spot in rows
    ]


def of_identity(db: Database, recording_id: int) -> list[IdentityCorrection]:
    """Likewise."""
    rows = db.execute(
        f"""SELECT own.id, is_same, author, made, why, label, earlier_picture_id, earlier_x,
        earlier_y, picture_id, x, y FROM identity_corrections {_IN_FORCE}""",
        {"id": recording_id},
    )
    return [
        IdentityCorrection(
            *(row_id, Spot(*spots[:3]), Spot(*spots[3:]), bool(is_same), author),
            *(datetime.fromtimestamp(made, timezone.utc), why, label),
        )
        for row_id, is_same, author, made, why, label, *spots in rows
    ]


def add(
    db: Database, spot: Spot, event: str | None, verdict: Verdict, author: str, why: str | None
) -> int:
    cursor = db.execute(
        """INSERT INTO corrections (picture_id, x, y, event, verdict, author, made, why)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        [*spot, event, verdict.value, author, time.time(), why],
    )
    return cursor.lastrowid or 0


def add_identity(
    db: Database,
    earlier: Spot,
    later: Spot,
    is_same: bool,
    author: str,
    why: str | None,
    label: str | None = None,
) -> None:
    db.execute(
        """INSERT INTO identity_corrections
        VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)""",
        [*later, *earlier, is_same, label, author, time.time(), why],
    )


def set_answered(db: Database, correction_id: int, flags: Sequence[Flag]) -> None:
    answered = json.dumps([[flag.code, flag.details] for flag in flags])
    db.execute("UPDATE corrections SET answered = ? WHERE id = ?", [answered, correction_id])


def undo(db: Database, correction: Correction | IdentityCorrection, author: str) -> None:
    table = "corrections" if isinstance(correction, Correction) else "identity_corrections"
    query = f"UPDATE {table} SET undone_by = ?, undone = ? WHERE id = ?"
    db.execute(query, [author, time.time(), correction.id])


def delete_where(db: Database, recording_id: int, is_erased: Callable[[Spot], bool]) -> None:
    """Those at these spots, even if undone. A split still begins the embryo after an erased one."""
    pictures = "IN (SELECT id FROM pictures WHERE recording_id = ?)"
    for table in ("corrections", "identity_corrections"):
        query = f"SELECT id, picture_id, x, y FROM {table} WHERE picture_id {pictures}"
        rows = db.execute(query, [recording_id]).fetchall()
        gone = [[each] for each, *spot in rows if is_erased(Spot(*spot))]
        db.executemany(f"DELETE FROM {table} WHERE id = ?", gone)
    earlier = "earlier_picture_id, earlier_x, earlier_y"
    query = f"SELECT id, {earlier} FROM identity_corrections WHERE earlier_picture_id {pictures}"
    rows = db.execute(query, [recording_id]).fetchall()
    db.executemany(
        f"""UPDATE identity_corrections SET ({earlier}) = (picture_id, x, y), why = NULL
        WHERE id = ?""",
        [[each] for each, *spot in rows if is_erased(Spot(*spot))],
    )
