"""What reports read."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from sqlite_utils import Database

from edgecount.errors import LogError

Row = dict[str, Any]


def class_count(db: Database) -> int:
    row = db.execute("SELECT classes FROM models").fetchone()
    return len(json.loads(row[0])) if row else 0


def embryos(db: Database, names: Sequence[str] = ()) -> list[Row]:
    """The named embryos, or all of them."""
    rows = {row["name"]: row for row in db.query("SELECT * FROM embryos")}
    for name in names:
        if name not in rows:
            raise LogError(f"The log has no embryo named {name!r}. `edgecount status` lists them.")
    chosen = [rows[name] for name in dict.fromkeys(names or rows)]
    return [row | {"doubts": json.loads(row["doubts"])} for row in chosen]


def divisions(db: Database) -> dict[tuple[int, int], Row]:
    """Keyed by embryo id and number of cells."""
    return {(row["embryo_id"], row["cells"]): row for row in db.query("SELECT * FROM divisions")}


def frames(db: Database, embryo_id: int) -> Iterator[Row]:
    return db.query(
        """SELECT frame, file, hours, counts.status, raw_cells, cells, confidence, x, y, r, model,
        backend, counts.reason, folder, planes, captured
        FROM counts JOIN observations ON id = observation_id
        WHERE counts.embryo_id = ? ORDER BY frame NULLS LAST, file""",
        [embryo_id],
    )


def watched_folders(db: Database) -> list[str]:
    return [root for (root,) in db.execute("SELECT DISTINCT root FROM embryos ORDER BY root")]
