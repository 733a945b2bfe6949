"""Reads the saved timelines as typed results."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from edgecount.domain.corrections import AppliedCorrection, Verdict
from edgecount.domain.events import ORDER, PRONUCLEAR, cells_by_stage, timed_by
from edgecount.domain.flags import Flag
from edgecount.domain.reasons import in_words
from edgecount.domain.results import EmbryoResult, EventResult, FrameResult
from edgecount.domain.species import USUAL_SPECIES
from edgecount.domain.timelines import State
from edgecount.domain.times import as_utc
from edgecount.log import Database


def event_names(db: Database) -> list[str]:
    """In order: those that any embryo's model times, and any that a person has entered."""
    stages = _stages(db)
    in_use = [each for (each,) in db.execute("SELECT DISTINCT model FROM embryos") if each]
    names = {event for model in in_use or stages for event in timed_by(stages[model])}
    seeing = {each for (each,) in db.execute("SELECT id FROM models WHERE sees_pronuclei")}
    names |= set(PRONUCLEAR) if seeing.intersection(in_use or stages) else set()
    names |= {each for (each,) in db.execute("SELECT DISTINCT event FROM applied_corrections")}
    return [name for name in ORDER if name in names]


def embryos(db: Database, ids: Collection[int] | None = None) -> list[EmbryoResult]:
    """These, or else all, oldest first."""
    chosen = "true" if ids is None else f"{{}} IN ({', '.join(f'{each:d}' for each in ids)})"

    def by_embryo(columns: str, table: str) -> dict[int, list[Any]]:
        found = defaultdict(list)
        query = f"SELECT embryo_id, {columns} FROM {table} WHERE {chosen.format('embryo_id')}"
        for row in db.execute(f"{query} ORDER BY embryo_id, 2"):
            found[row[0]].append(row[1:])
        return found

    times = by_embryo("event, frame, hours, hours_low, hours_high, provisional", "events")
    flags = by_embryo("position, code, details", "flags")
    columns = ", ".join(AppliedCorrection._fields)
    corrections = by_embryo(f"position, {columns}", "applied_corrections")
    stages, names, found = _stages(db), event_names(db), []
    parse = json.JSONDecoder().raw_decode  # Twice as quick as `loads` on such short texts.
    for *row, insemination, states in db.execute(
        f"""SELECT embryos.id, name, label, model, frames, latest_frame, first_stage, stage,
        fragmentation, coalesce(species, ?), time_zero, time_source, revision, insemination, states
        FROM embryos JOIN recordings ON recordings.id = recording_id
        WHERE {chosen.format("embryos.id")} ORDER BY embryos.id""",
        [USUAL_SPECIES],
    ):
        embryo = EmbryoResult(*row)
        embryo.insemination = as_utc(insemination)
        embryo.stages = stages.get(embryo.model or "", ())
        embryo.flags = [Flag(code, **parse(details)[0]) for _, code, details in flags[embryo.id]]
        embryo.corrections = [_correction(*each) for _, *each in corrections[embryo.id]]
        known = _states(embryo.stages, embryo.first_stage) | parse(states)[0]
        embryo.events = {x.name: x for x in _events(embryo, names, times[embryo.id], known)}
        found.append(embryo)
    return found


def _stages(db: Database) -> dict[str, tuple[str, ...]]:
    """Of every model that the log knows."""
    rows = db.execute("SELECT id, stages FROM models")
    return {model_id: tuple(json.loads(names)) for model_id, names in rows}


def _correction(event: str | None, verdict: str, *others: Any) -> AppliedCorrection:
    frame, auto_frame, auto_hours, author, made, why = others
    return AppliedCorrection(
        event, Verdict(verdict), frame, auto_frame, auto_hours, author, as_utc(made), why
    )


def _events(
    embryo: EmbryoResult, names: list[str], rows: list[Any], states: Mapping[str, State]
) -> Iterator[EventResult]:
    times, corrections = {row[0]: row for row in rows}, {x.event: x for x in embryo.corrections}
    for name in names:
        correction = corrections.get(name)
        checked, auto = bool(correction), correction.auto_hours if correction else None
        if name in times:
            _, frame, hours, low, high, provisional = times[name]
            provisional = bool(provisional) and not checked
            yield EventResult(name, "reached", hours, frame, low, high, provisional, checked, auto)
        elif correction and correction.verdict is Verdict.ABSENT:
            yield EventResult(name, "not-reached", checked=checked, auto=auto)
        else:
            yield EventResult(name, states.get(name, "not-assessed"), checked=checked, auto=auto)


@cache
def _states(stages: tuple[str, ...], first: str | None) -> dict[str, State]:
    """What each event that begins a stage is, if it has no frame."""
    passed = stages.index(first) if first else 0
    timed = enumerate(timed_by(stages) if first else ())
    return {name: "before-recording" if at < passed else "not-reached" for at, name in timed}


def frames(db: Database, embryo: EmbryoResult) -> list[FrameResult]:
    """In order, and then the pictures that were left out."""
    rows = db.execute(
        """SELECT frame, file, hours, frames.status, confidence, x, y, r, model, backend,
        frames.reason, folder, planes, captured, stage, frames.fragmentation, raw_stage,
        raw_confidence, id FROM frames JOIN pictures ON id = frames.picture_id
        LEFT JOIN detections ON detections.picture_id = id AND number = detection
        WHERE embryo_id = ? ORDER BY frame NULLS LAST, file""",
        [embryo.id],
    )
    found, cells = [], cells_by_stage(embryo.stages)
    for *first, reason, folder, planes, captured, stage, grade, raw, sure, picture_id in rows:
        first[4:4] = cells[raw], cells[stage]
        others = in_words(reason), folder, planes, as_utc(captured), stage, grade, raw, sure
        found.append(FrameResult._make((embryo.name, *first, *others, picture_id)))
    return found


def thumbnails(db: Database, embryo_id: int, picture_ids: Sequence[int]) -> dict[int, bytes]:
    rows = db.execute(
        """SELECT picture_id, jpeg FROM frames JOIN thumbnails USING (picture_id, detection)
        WHERE embryo_id = ? AND picture_id IN (SELECT value FROM json_each(?))""",
        [embryo_id, json.dumps(picture_ids)],
    )
    return dict(rows.fetchall())
