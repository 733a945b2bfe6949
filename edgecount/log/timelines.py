"""Saves what analysis derives from a recording's evidence. It replaces what was there."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from edgecount.analysis.frames.series import Series
from edgecount.analysis.recording import EmbryoAnalysis
from edgecount.domain.flags import Flag
from edgecount.domain.pictures import Picture, Status
from edgecount.domain.reasons import Reason
from edgecount.domain.timelines import FrameStage, Timeline
from edgecount.log import Database, embryos

_Row = tuple[object, ...]
_NO_STAGE = (None,) * len(FrameStage._fields)


def save_analysis(db: Database, analysis: Sequence[EmbryoAnalysis]) -> None:
    kept = {each.embryo.id: [other.id for other in each.absorbed] for each in analysis}
    embryos.keep_only(db, kept, analysis[0].embryo.recording_id)
    _save_extents(db, analysis)
    for each in analysis:
        embryos.save(db, each.embryo)
        if each.timeline:
            _save_timeline(db, each, each.timeline)
        else:  # Its last timeline stays, with a flag that comes before the others.
            flag = Flag("missing-model", model=each.embryo.model)
            values = [each.embryo.id, flag.code, json.dumps(flag.details)]
            db.execute("REPLACE INTO flags VALUES (?, -1, ?, ?)", values)
        query = "UPDATE embryos SET revision = hex(randomblob(8)) WHERE id = ?"
        db.execute(query, [each.embryo.id])


def save_flags(db: Database, embryo_id: int, flags: Iterable[Flag]) -> None:
    rows = ((at, flag.code, json.dumps(flag.details)) for at, flag in enumerate(flags))
    _replace(db, "flags", embryo_id, rows)


def _save_timeline(db: Database, analysis: EmbryoAnalysis, timeline: Timeline) -> None:
    embryo, track, times = analysis[:3]
    _replace(db, "frames", embryo.id, _frame_rows(analysis, timeline))
    _replace(db, "events", embryo.id, ((name, *time) for name, time in timeline.events.items()))
    save_flags(db, embryo.id, timeline.flags)
    applied = (
        (at, *each[:6], each.made and each.made.timestamp(), each.why)
        for at, each in enumerate(timeline.corrections)
    )
    _replace(db, "applied_corrections", embryo.id, applied)
    stages = [each.stage for each in timeline.stages.values()]
    first, last = (stages[0], stages[-1]) if stages else (None, None)
    db.execute(
        """UPDATE embryos SET frames = ?, latest_frame = ?, first_stage = ?, stage = ?,
        time_source = ?, time_zero = ?, insemination = ?, began = ?, fragmentation = ?,
        states = ? WHERE id = ?""",
        [
            *(len(track.frames) + len(track.series.left_out), max(track.frames, default=None)),
            *(first, last, times.source, times.zero, times.insemination, times.began),
            *(timeline.fragmentation, json.dumps(dict(timeline.states)), embryo.id),
        ],
    )


def _frame_rows(analysis: EmbryoAnalysis, timeline: Timeline) -> Iterator[_Row]:
    series, hours = analysis.track.series, analysis.times.hours()
    for number, (picture, status, reason, _) in analysis.track.frames.items():
        planes = len({each.content.digest for each in series.frames[number].values()})
        time = round(hours[number], 4) if number in hours else None, series.recorded.utc(number)
        stage = timeline.stages.get(number, _NO_STAGE)
        if number in timeline.repeats:
            status, reason = Status.REPEATED, Reason.REPEATED
        yield picture.id, _number_in(picture), number, status, reason, planes, *time, *stage
    for picture, why in series.left_out:
        status, reason = picture.content.status, picture.content.reason
        if status is Status.COUNTED:
            status, reason = Status.UNNUMBERED, why
        yield picture.id, 0, None, status, reason, 1, None, None, *_NO_STAGE


def _number_in(picture: Picture) -> int:
    if own := picture.content.central:
        return own.number
    return -1 if picture.content.reason == Reason.UNSEEN else 0


def _save_extents(db: Database, analysis: Sequence[EmbryoAnalysis]) -> None:
    """Where each recording begins and ends, by which those that adjoin it are found."""
    frames: dict[int, list[tuple[Series, int]]] = defaultdict(list)
    for series in {x.track.period: x.track.series for x in analysis}.values():
        for number, planes in series.frames.items():
            frames[next(iter(planes.values())).recording_id].append((series, number))
    for recording_id, own in frames.items():
        times = [time for series, number in own if (time := series.recorded.utc(number))]
        numbers = [number for series, number in own if series.counted_by_camera]
        db.execute(
            """UPDATE recordings SET (began, ended, first_frame, last_frame) = (?, ?, ?, ?)
            WHERE id = ?""",
            [*(end(x, default=None) for x in (times, numbers) for end in (min, max)), recording_id],
        )


def _replace(db: Database, table: str, embryo_id: int, rows: Iterable[_Row]) -> None:
    """Writes only those that differ, which spares a Jetson's flash a whole recording a frame."""
    new = {(embryo_id, *row) for row in rows}
    cursor = db.execute(f"SELECT * FROM {table} WHERE embryo_id = ?", [embryo_id])
    old, (_, key, *others) = set(cursor), (column[0] for column in cursor.description)
    gone = (row[:2] for row in old - new)
    db.executemany(f"DELETE FROM {table} WHERE embryo_id = ? AND {key} = ?", gone)
    added = sorted(new - old, key=lambda row: row[:2])
    db.executemany(f"INSERT INTO {table} VALUES (?, ?{', ?' * len(others)})", added)
