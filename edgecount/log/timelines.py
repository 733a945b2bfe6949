"""Stores what is derived from the evidence. It is replaced whole, an embryo at a time."""

import json
from collections.abc import Sequence
from dataclasses import astuple

from sqlite_utils import Database

from edgecount.domain.timelines import Division, Timeline
from edgecount.domain.times import CaptureTimes


def frame_files(db: Database, embryo_id: int) -> list[tuple[tuple[str, str], bool]]:
    """The folder and file of each frame, latest first, and whether it was counted."""
    rows = db.execute(
        """SELECT folder, file, cells IS NOT NULL
        FROM counts JOIN observations ON id = observation_id
        WHERE counts.embryo_id = ? AND frame IS NOT NULL ORDER BY frame DESC""",
        [embryo_id],
    )
    return [((folder, file), counted) for folder, file, counted in rows]


def pictures(db: Database, embryo_id: int) -> dict[int, tuple[int, bool]]:
    """By frame, in order: the observation that stands for it, and whether it was counted."""
    rows = db.execute(
        """SELECT frame, observation_id, cells IS NOT NULL FROM counts
        WHERE embryo_id = ? AND frame IS NOT NULL ORDER BY frame""",
        [embryo_id],
    )
    return {frame: (row_id, bool(counted)) for frame, row_id, counted in rows}


def first_timed_path(db: Database, embryo_id: int) -> str | None:
    row = db.execute(
        """SELECT folder || '/' || file FROM counts JOIN observations ON id = observation_id
        WHERE counts.embryo_id = ? AND hours IS NOT NULL ORDER BY frame""",
        [embryo_id],
    ).fetchone()
    return str(row[0]) if row else None


def divisions(db: Database, embryo_id: int) -> list[Division]:
    rows = db.execute("SELECT * FROM divisions WHERE embryo_id = ? ORDER BY cells", [embryo_id])
    return [Division(*row) for _, *row in rows]


def captured_span(db: Database, embryo_id: int) -> tuple[float | None, float | None]:
    query = "SELECT min(captured), max(captured) FROM counts WHERE embryo_id = ?"
    first, last = db.execute(query, [embryo_id]).fetchone()
    return first, last


def time_source(db: Database, embryo_id: int) -> str | None:
    row = db.execute("SELECT time_source FROM embryos WHERE id = ?", [embryo_id]).fetchone()
    return str(row[0]) if row[0] else None


def replace(
    db: Database,
    embryo_id: int,
    pictures: Sequence[tuple[int, int]],
    timeline: Timeline,
    clock: CaptureTimes,
    dates: CaptureTimes,
    classes: Sequence[str],
) -> None:
    """`pictures` holds the observation that stands for each frame, and its number of planes.
    `clock` gave the hours, and `dates` has the camera's own times."""
    name: dict[int | None, str] = dict(enumerate(classes))
    _replace_counts(
        db,
        embryo_id,
        [
            (
                *(embryo_id, observation_id, each.status.value, each.reason, each.frame),
                *(each.hours, name.get(each.raw_cells), name.get(each.cells), each.confidence),
                *(planes, dates.utc(each.frame), each.raw_confidence),
            )
            for (observation_id, planes), each in zip(pictures, timeline.frames, strict=True)
        ],
    )
    db.execute("DELETE FROM divisions WHERE embryo_id = ?", [embryo_id])
    db.conn.executemany(
        "INSERT INTO divisions VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        ((embryo_id, *astuple(division)) for division in timeline.divisions),
    )
    # Counts never fall, so the least is the first and the greatest the latest.
    cells = [each.cells for each in timeline.frames if each.cells is not None]
    db.execute(
        """UPDATE embryos SET frames = ?, latest_frame = ?, first_cells = ?, cells = ?, doubts = ?,
        time_source = ?, time_zero = ?, insemination = ?, began = ?,
        findings = ?, reviews = ?,
        revision = hex(randomblob(8)) WHERE id = ?""",
        [
            len(timeline.frames),
            max((each.frame for each in timeline.frames if each.frame is not None), default=None),
            name.get(min(cells, default=None)),
            name.get(max(cells, default=None)),
            json.dumps(timeline.doubts),
            clock.source.value if clock.source else None,
            *(
                clock.zero,
                clock.insemination,
                clock.insemination and clock.insemination + clock.lead_seconds,
            ),
            *(json.dumps(timeline.findings), json.dumps(timeline.reviews)),
            embryo_id,
        ],
    )


def _replace_counts(db: Database, embryo_id: int, rows: list[tuple[object, ...]]) -> None:
    """Writes only those that differ, which spares a Jetson's flash a whole recording a frame."""
    old = set(db.execute("SELECT * FROM counts WHERE embryo_id = ?", [embryo_id]))
    db.conn.executemany(
        "DELETE FROM counts WHERE embryo_id = ? AND observation_id = ?",
        (row[:2] for row in old.difference(rows)),
    )
    db.conn.executemany(
        "INSERT INTO counts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (row for row in rows if row not in old),
    )
