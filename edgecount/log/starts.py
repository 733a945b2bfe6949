"""Insemination times, as people entered them for an embryo or a dish."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlite_utils import Database

from edgecount.log.embryos import Embryo


class Start(NamedTuple):
    name: str
    insemination: float
    first_frame: float | None = None  # where nothing records when that was taken
    first_path: str | None = None  # its picture


_SELECT = f"SELECT {', '.join(Start._fields)} FROM starts"


def add(db: Database, start: Start) -> None:
    db.execute("INSERT INTO starts VALUES (NULL, ?, ?, ?, ?)", start)


def named(db: Database, names: Sequence[str]) -> list[Start]:
    """Newest first."""
    query = f"{_SELECT} WHERE name IN (SELECT value FROM json_each(?)) ORDER BY id DESC"
    return [Start(*row) for row in db.execute(query, [json.dumps(names)])]


def everything(db: Database) -> list[Start]:
    return [Start(*row) for row in db.execute(f"{_SELECT} ORDER BY id")]


def earlier_holders(db: Database, embryo: Embryo, start: Start) -> list[tuple[str, bool, float]]:
    """The embryos logged before it that have this time: their names, whether they were in its
    well, and when they began."""
    rows = db.execute(
        """SELECT name, folder = ? AND well = ?, began FROM embryos
        WHERE id < ? AND insemination = ? AND NOT retired""",
        [embryo.site.folder, embryo.site.well, embryo.id, start.insemination],
    )
    return list(rows)


def rename(db: Database, old: str, new: str) -> None:
    """One that may be a dish's still reaches its wells, and so stays."""
    db.execute(
        "UPDATE starts SET name = ? WHERE name = ? AND (first_frame OR name GLOB '*#*')", [new, old]
    )


def remove(db: Database, start: Start) -> None:
    db.execute("DELETE FROM starts WHERE name = ? AND insemination = ?", start[:2])
