"""Insemination times, as people entered them for an embryo or a dish."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlite_utils import Database

from edgecount.log.embryos import Embryo


class Start(NamedTuple):
    name: str
    insemination: float
    first_frame: float | None = None


def add(db: Database, start: Start) -> None:
    db.execute("INSERT INTO starts VALUES (NULL, ?, ?, ?)", start)


def named(db: Database, names: Sequence[str]) -> list[Start]:
    """Newest first."""
    rows = db.execute(
        """SELECT name, insemination, first_frame FROM starts
        WHERE name IN (SELECT value FROM json_each(?)) ORDER BY id DESC""",
        [json.dumps(names)],
    )
    return [Start(*row) for row in rows]


def unused(db: Database) -> list[Start]:
    """The newest of each name, where no embryo has it."""
    rows = db.execute(
        """SELECT name, insemination, first_frame FROM starts
        WHERE id IN (SELECT max(id) FROM starts GROUP BY name) AND insemination NOT IN
        (SELECT insemination FROM embryos WHERE insemination IS NOT NULL) ORDER BY id"""
    )
    return [Start(*row) for row in rows]


def is_an_earlier_embryos(db: Database, embryo: Embryo, start: Start) -> bool:
    """Whether one that was in the same well has it."""
    return bool(
        db.execute(
            """SELECT 1 FROM embryos WHERE folder = ? AND well = ? AND id < ? AND insemination = ?
            AND NOT retired""",
            [embryo.site.folder, embryo.site.well, embryo.id, start.insemination],
        ).fetchone()
    )


def rename(db: Database, old: str, new: str) -> None:
    """One that may be a dish's still reaches its wells, and so stays."""
    db.execute(
        "UPDATE starts SET name = ? WHERE name = ? "
        "AND (first_frame IS NOT NULL OR name GLOB '*#*')",
        [new, old],
    )


def remove(db: Database, name: str) -> int:
    return db.execute("DELETE FROM starts WHERE name = ?", [name]).rowcount
