"""The log as the tables that users export."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timezone
from typing import NamedTuple

from sqlite_utils import Database

from edgecount.intake.names import natural_order
from edgecount.log import queries
from edgecount.log.queries import Row

DURATIONS = {"cc2": ("t3", "t2"), "s2": ("t4", "t3"), "cc3": ("t5", "t3")}
_DIVISION_FIELDS = {"": "hours", "_frame": "frame", "_low": "hours_low", "_high": "hours_high"}
_FRAME_COLUMNS = (
    *("embryo", "frame", "file", "hours", "status", "raw_cells", "cells", "confidence"),
    *("x", "y", "r", "model", "backend", "reason", "folder", "planes", "captured"),
)


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Iterator[Row]


def timings(db: Database, names: Sequence[str] = ()) -> Table:
    counts = range(2, queries.class_count(db) + 1)
    columns = [
        *("embryo", "frames", "first_cells", "cells", "time_zero", "time_source"),
        *(f"t{cells}{suffix}" for suffix in ("", "_frame") for cells in counts),
        *(f"t{cells}{suffix}" for cells in counts for suffix in ("_low", "_high")),
        *(*DURATIONS, "flags", "review"),
    ]
    divisions = queries.divisions(db)

    def row_of(embryo: Row) -> Row:
        row: Row = embryo | _identity(embryo)
        for cells in counts:
            division = divisions.get((embryo["id"], cells), {})
            row |= {f"t{cells}{end}": division.get(key) for end, key in _DIVISION_FIELDS.items()}
        for name, events in DURATIONS.items():
            end, start = map(row.get, events)
            row[name] = None if end is None or start is None else round(end - start, 4)
        return {column: row[column] for column in columns}

    return Table(columns, map(row_of, _in_order(db, names)))


def frames(db: Database, names: Sequence[str] = ()) -> Table:
    rows = (
        {"embryo": embryo["name"]} | frame | {"captured": as_utc(frame["captured"])}
        for embryo in _in_order(db, names)
        for frame in queries.frames(db, embryo["id"])
    )
    return Table(_FRAME_COLUMNS, rows)


def stages(db: Database) -> list[Row]:
    """Where each embryo is now."""
    return [
        _identity(embryo) | {key: embryo[key] for key in ("cells", "frames", "latest_frame")}
        for embryo in _in_order(db, ())
    ]


def as_utc(seconds: float | None) -> str | None:
    if seconds is None:
        return None
    return datetime.fromtimestamp(seconds, timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")


def _identity(embryo: Row) -> Row:
    flags = ["needs-review"] if embryo["doubts"] else []
    return {"embryo": embryo["name"], "flags": flags, "review": " ".join(embryo["doubts"]) or None}


def _in_order(db: Database, names: Sequence[str]) -> list[Row]:
    return sorted(queries.embryos(db, names), key=lambda embryo: natural_order(embryo["name"]))
