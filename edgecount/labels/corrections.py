"""What people have corrected or confirmed in a log. The model's own answers are never labels."""

from pathlib import Path

from edgecount.domain.events import beginning_of
from edgecount.domain.results import EmbryoResult
from edgecount.labels.annotation import ALREADY, NEVER, Annotation, LabelledTime, Labels, Note
from edgecount.labels.counts import MOST_CELLS
from edgecount.log import Database, pictures, results
from edgecount.log.connection import reading

SIGNATURE = b"SQLite format 3\0"
_CELLS = {beginning_of(cells): cells for cells in range(2, MOST_CELLS + 1)}


def read_corrections(log: Path) -> Labels:
    with reading(log) as db:
        found = [_annotation(db, each) for each in results.embryos(db) if each.corrections]
    if found := [each for each in found if each.reached]:
        return Labels(found)
    return Labels(notes=[Note("It has no corrections of divisions. Run `edgecount correct`.")])


def _annotation(db: Database, embryo: EmbryoResult) -> Annotation:
    reached = {
        _CELLS[each.event]: NEVER if each.frame is None else LabelledTime(each.frame)
        for each in embryo.corrections
        if each.event in _CELLS
    }
    if embryo.cells and any(each.event is None for each in embryo.corrections):
        # The whole embryo was confirmed, and with it the first count and the last.
        for name, event in embryo.events.items():
            if name in _CELLS and event.state == "before-recording":
                reached[_CELLS[name]] = ALREADY
        if embryo.cells.isdigit():
            reached.setdefault(int(embryo.cells) + 1, NEVER)
    counted = sorted(each.picture_id for each in results.frames(db, embryo) if each.cells)
    first = pictures.with_ids(db, counted[:1]).values()
    return Annotation(
        name=embryo.name,
        reached=dict(sorted(reached.items())),
        last_frame=embryo.latest_frame or 0,
        picture=next((each.content.digest for each in first), None),
    )
