"""Insemination times, as people entered them for an embryo or a dish."""

import json
from collections.abc import Sequence

from edgecount.domain.times import Start
from edgecount.log import Database

_SELECT = f"SELECT {', '.join(Start._fields)} FROM starts"


def add(db: Database, start: Start) -> None:
    db.execute("INSERT INTO starts VALUES (NULL, ?, ?, ?, ?)", start)


def named(db: Database, names: Sequence[str], or_numbered: str | None = None) -> list[Start]:
    """Newest first. `or_numbered` adds those for that name with `#2`, `@2` and so on."""
    rows = db.execute(
        f"""{_SELECT} WHERE name IN (SELECT value FROM json_each(:names))
        OR name BETWEEN :stem || '#' AND :stem || '$' OR name BETWEEN :stem || '@' AND :stem || 'A'
        ORDER BY id DESC""",
        {"names": json.dumps(names), "stem": or_numbered},
    )
    return list(map(Start._make, rows))


def everything(db: Database) -> list[Start]:
    return [Start(*row) for row in db.execute(f"{_SELECT} ORDER BY id")]


def rename(db: Database, old: str, new: str) -> None:
    """One that may be a dish's still reaches its wells, and so stays."""
    query = "UPDATE starts SET name = ? WHERE name = ? AND (first_frame OR name GLOB '*#*')"
    db.execute(query, [new, old])


def remove(db: Database, start: Start) -> None:
    db.execute("DELETE FROM starts WHERE name = ? AND insemination = ?", start[:2])


def waiting(db: Database) -> list[Start]:
    """Those that no embryo counts from."""
    holders = "SELECT name, insemination FROM embryos WHERE insemination = ?"
    held = ((x, dict(db.execute(holders, [x.insemination]).fetchall())) for x in everything(db))
    return [start for start, embryos in held if not start.is_held(embryos)]
