"""Stores what is derived from the evidence. It is replaced whole, an embryo at a time."""

import json
from collections.abc import Sequence
from dataclasses import astuple

from sqlite_utils import Database

from edgecount.records import Timeline


def frame_files(db: Database, embryo_id: int) -> list[tuple[str, bool]]:
    """The file of each frame, latest first, and whether it was counted."""
    rows = db.execute(
        """SELECT file, cells IS NOT NULL FROM counts JOIN observations ON id = observation_id
        WHERE counts.embryo_id = ? AND frame IS NOT NULL ORDER BY frame DESC""",
        [embryo_id],
    )
    return list(rows)


def replace(
    db: Database,
    embryo_id: int,
    observation_ids: Sequence[int],
    timeline: Timeline,
    classes: Sequence[str],
) -> None:
    name: dict[int | None, str] = dict(enumerate(classes))
    db.execute("DELETE FROM counts WHERE embryo_id = ?", [embryo_id])
    db.conn.executemany(
        "INSERT INTO counts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (
                *(embryo_id, observation_id, each.status.value, each.reason, each.frame),
                *(each.hours, name.get(each.raw_cells), name.get(each.cells), each.confidence),
            )
            for observation_id, each in zip(observation_ids, timeline.frames, strict=True)
        ),
    )
    db.execute("DELETE FROM divisions WHERE embryo_id = ?", [embryo_id])
    db.conn.executemany(
        "INSERT INTO divisions VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        ((embryo_id, *astuple(division)) for division in timeline.divisions),
    )
    # Counts never fall, so the least is the first and the greatest the latest.
    cells = [each.cells for each in timeline.frames if each.cells is not None]
    db.execute(
        """UPDATE embryos SET frames = ?, latest_frame = ?, first_cells = ?, cells = ?, doubts = ?
        WHERE id = ?""",
        [
            len(timeline.frames),
            max((each.frame for each in timeline.frames if each.frame is not None), default=None),
            name.get(min(cells, default=None)),
            name.get(max(cells, default=None)),
            json.dumps(timeline.doubts),
            embryo_id,
        ],
    )
