"""What people have corrected or confirmed in a log. The model's own answers are never labels."""

from pathlib import Path

from sqlite_utils import Database

from edgecount.labels.annotation import ALREADY, NEVER, Annotation, EventTime, Labels, Note
from edgecount.log import embryos, observations, queries
from edgecount.log.connection import reading
from edgecount.log.queries import Row

SIGNATURE = b"SQLite format 3\0"


def read_corrections(log: Path) -> Labels:
    with reading(log) as db:
        found = [_annotation(db, row) for row in queries.embryos(db) if row["reviews"]]
    if found := [each for each in found if each.reached]:
        return Labels(found)
    return Labels(notes=[Note("It has no corrections; `edgecount correct` records them.")])


def _annotation(db: Database, row: Row) -> Annotation:
    reached = {
        each.cells: NEVER if each.frame is None else EventTime(each.frame)
        for each in row["reviews"]
        if each.cells
    }
    if row["cells"] and any(each.cells is None for each in row["reviews"]):
        # The whole embryo was confirmed, and with it the first count and the last.
        reached |= dict.fromkeys(range(2, int(row["first_cells"].rstrip("+")) + 1), ALREADY)
        if row["cells"].isdigit():
            reached.setdefault(int(row["cells"]) + 1, NEVER)
    counted = {each["id"] for each in queries.frames(db, row["id"]) if each["cells"]}
    first = embryos.first_of(db, embryos.with_id(db, row["id"]))
    pictures = (each for each in observations.history(db, first.id) if each.id in counted)
    return Annotation(
        name=row["name"],
        reached=dict(sorted(reached.items())),
        last_frame=row["latest_frame"] or 0,
        picture=next((each.content.digest for each in pictures), None),
    )
