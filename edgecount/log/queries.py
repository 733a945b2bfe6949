"""What reports read."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from sqlite_utils import Database

from edgecount.domain.corrections import Review, Verdict
from edgecount.domain.pictures import Status
from edgecount.domain.timelines import Finding
from edgecount.errors import LogError

Row = dict[str, Any]


def class_count(db: Database) -> int:
    """The most that any embryo's model has."""
    in_use = "SELECT classes FROM models WHERE label IN (SELECT model FROM embryos)"
    rows = db.execute(in_use).fetchall() or db.execute("SELECT classes FROM models")
    return max((len(json.loads(classes)) for (classes,) in rows), default=0)


def embryos(db: Database, names: Sequence[str] = ()) -> list[Row]:
    """All of them, or those with these names, with these labels, or in these dishes."""
    if not names:
        return [_parsed(row) for row in db.query("SELECT * FROM embryos")]
    chosen = {row["id"]: row for name in names for row in _matching(db, name)}
    return [_parsed(row) for row in chosen.values()]


def embryo(db: Database, name: str) -> Row:
    """The one with this name, or else this label. A dish will not do."""
    rows = [row for row in _matching(db, name) if name in (row["name"], row["label"])]
    if len(rows) != 1:
        raise LogError(
            f"{name!r} is a dish, or a label of several embryos. Give one embryo's name."
        )
    return _parsed(rows[0])


def own_name(db: Database, name: str) -> str:
    """The name of the embryo with this label, or else the name as it is."""
    rows = known_as(db, name)
    labelled = len(rows) == 1 and rows[0]["label"] == name
    return str(rows[0]["name"]) if labelled else name.strip("/")


def known_as(db: Database, name: str) -> list[Row]:
    """The embryos that a command would take this for."""
    with suppress(LogError):
        return _matching(db, name)
    return []


def _matching(db: Database, name: str) -> list[Row]:
    for condition in ("name = :name", "instr(name, rtrim(:name, '/') || '/') = 1", "label = :name"):
        if rows := list(db.query(f"SELECT * FROM embryos WHERE {condition}", {"name": name})):
            return rows
    raise LogError(f"The log has no embryo or dish named {name!r}. `edgecount status` lists them.")


def _parsed(row: Row) -> Row:
    reviews = (Review(*each) for each in json.loads(row["reviews"]))
    return row | {
        "doubts": json.loads(row["doubts"]),
        "findings": [Finding(*each) for each in json.loads(row["findings"])],
        "reviews": [each._replace(verdict=Verdict(each.verdict)) for each in reviews],
    }


def inseminations(db: Database) -> dict[str, float | None]:
    return dict(db.execute("SELECT name, insemination FROM embryos").fetchall())


def revisions(db: Database) -> list[tuple[str, str | None, str]]:
    """It changes whenever a report would."""
    return list(db.execute("SELECT name, label, revision FROM embryos ORDER BY id"))


def divisions(db: Database, embryo_id: int) -> dict[int, Row]:
    """By the number of cells."""
    rows = db.query("SELECT * FROM divisions WHERE embryo_id = ?", [embryo_id])
    return {row["cells"]: row for row in rows}


def counted_span(db: Database, embryo_id: int, in_hours: bool) -> tuple[float | None, float | None]:
    column = "hours" if in_hours else "frame"
    first, last = db.execute(
        f"SELECT min({column}), max({column}) FROM counts "
        "WHERE embryo_id = ? AND cells IS NOT NULL",
        [embryo_id],
    ).fetchone()
    return first, last


def crops(db: Database, observation_ids: Sequence[int]) -> dict[int, bytes]:
    query = "SELECT * FROM crops WHERE observation_id IN (SELECT value FROM json_each(?))"
    return dict(db.execute(query, [json.dumps(observation_ids)]).fetchall())


def frames(db: Database, embryo_id: int) -> Iterator[Row]:
    return db.query(
        """SELECT frame, file, hours, counts.status, raw_cells, cells, confidence, x, y, r, model,
        backend, counts.reason, folder, planes, captured, id, raw_confidence
        FROM counts JOIN observations ON id = observation_id
        WHERE counts.embryo_id = ? ORDER BY frame NULLS LAST, file""",
        [embryo_id],
    )


def latest_interval_minutes(db: Database) -> float | None:
    """The usual time between the last frames of the newest embryo that has times."""
    rows = db.execute(
        """SELECT hours FROM counts WHERE hours IS NOT NULL AND embryo_id = (SELECT id FROM embryos
        WHERE time_source IS NOT NULL AND frames > 1 ORDER BY id DESC) ORDER BY 1 DESC LIMIT 12"""
    )
    steps = sorted(later - earlier for (later,), (earlier,) in pairwise(rows))
    return float(steps[len(steps) // 2]) * 60 if steps else None


def latest_are_unreadable(db: Database, count: int) -> bool:
    rows = db.execute("SELECT status FROM observations ORDER BY id DESC LIMIT ?", [count])
    return [status for (status,) in rows] == [Status.UNREADABLE] * count


def watched_folders(db: Database) -> list[str]:
    """The latest first."""
    query = "SELECT root FROM embryos GROUP BY root ORDER BY max(id) DESC"
    return [root for (root,) in db.execute(query)]
