"""What people have corrected or confirmed in a log. The model's own answers are never labels."""

from pathlib import Path

from edgecount.domain.events import PRONUCLEAR, beginning_of, number_of
from edgecount.domain.results import EmbryoResult
from edgecount.labels.annotation import ALREADY, NEVER, Annotation, LabelledTime, Labels, Note
from edgecount.labels.counts import MANY
from edgecount.log import Database, pictures, results
from edgecount.log.connection import reading

SIGNATURE = b"SQLite format 3\0"
_STAGES = {beginning_of(stage): stage for stage in range(2, MANY + 1)}


def read_corrections(log: Path) -> Labels:
    with reading(log) as db:
        found = [_annotation(db, each) for each in results.embryos(db) if each.corrections]
    if found := [each for each in found if each.reached or each.pronuclear]:
        return Labels(found)
    return Labels(notes=[Note("It has no corrections of events. Run `edgecount correct`.")])


def _annotation(db: Database, embryo: EmbryoResult) -> Annotation:
    said = {
        each.event: NEVER if each.frame is None else LabelledTime(each.frame)
        for each in embryo.corrections
    }
    reached = {stage: said[event] for event, stage in _STAGES.items() if event in said}
    if embryo.stage and any(each.event is None for each in embryo.corrections):
        # The whole embryo was confirmed, and with it the first stage and the last.
        for name, event in embryo.events.items():
            if name in _STAGES and event.state == "before-recording":
                reached[_STAGES[name]] = ALREADY
        if embryo.stage != embryo.stages[-1]:
            reached.setdefault(number_of(embryo.stage) + 1, NEVER)
    counted = sorted(each.picture_id for each in results.frames(db, embryo) if each.cells)
    first = pictures.with_ids(db, counted[:1]).values()
    return Annotation(
        name=embryo.name,
        reached=dict(sorted(reached.items())),
        last_frame=embryo.latest_frame or 0,
        picture=next((each.content.digest for each in first), None),
        pronuclear={event: said[event] for event in PRONUCLEAR if event in said},
    )
