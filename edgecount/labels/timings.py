"""A table with a row for each embryo, and the time or frame of each event."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from edgecount.camera import tables
from edgecount.camera.tables import HOUR, MINUTE, NO_VALUE, TableError
from edgecount.domain.events import MORULA, PRONUCLEAR, STAGES, beginning_of, event_named, timed_by
from edgecount.labels.annotation import (
    NEVER,
    Annotation,
    LabelledTime,
    Labels,
    completed,
    disorder,
    left_out,
    named,
)
from edgecount.labels.counts import MANY, STAGE_AT
from edgecount.labels.sheets import is_summary, plain

EXAMPLE = "embryo,t2,t3 (in hours) or embryo,t2_frame,t3_frame"
# The first of these that a table has is taken.
EMBRYO_HEADINGS = ("embryo", "embryoid", "embryoname", "sequence", "recording", "video")

_DISH_HEADINGS = ("dish", "dishid", "slide", "slideid", "plate")
_PATIENT = re.compile(r"(?:patient|couple|donor)(?:id|no|nr|number|code|name|ref)?")
_TIMED_EVENTS = "|".join((*PRONUCLEAR, *timed_by(STAGES))).lower()
_EVENT = re.compile(
    rf"(?P<before>frame)?(?P<event>{_TIMED_EVENTS})(?:plus)?(?:in)?"
    r"(?:(?P<frame>frames?(?:no|nr|number|index)?)|(?P<minutes>min|mins|minutes)|h|hrs?|hours?|hpi)?"
)
_BLANK = (*NO_VALUE, "\N{EN DASH}", "\N{EM DASH}", "--", "nd", "n.a.", "\\n")
_ROWS_TO_TELL_A_COLUMN_UNUSED = 5


class _EventColumn(NamedTuple):
    heading: str
    at: int
    event: str
    unit: int | None  # in seconds; None for frames


class Columns(NamedTuple):
    names: list[str]
    embryo: int
    events: list[_EventColumn]

    @property
    def stages(self) -> set[int]:
        """Those whose beginning has a column."""
        return {STAGE_AT[each.event.lower()] for each in self.events} - {1}


def timing_columns(cells: list[str]) -> Columns | None:
    names = [plain(cell) for cell in cells]
    embryo = next((x for x in (*EMBRYO_HEADINGS, "well", "name", "id") if x in names), None)
    events, seen = [], set()
    for at, name in enumerate(names):
        if match := _EVENT.fullmatch(name):
            in_frames = bool(match["before"] or match["frame"])
            if embryo and (match["event"], in_frames) in seen:
                raise TableError(f"it has two columns for {cells[at]}; remove one")
            seen.add((match["event"], in_frames))
            unit = None if in_frames else MINUTE if match["minutes"] else HOUR
            events.append(_EventColumn(cells[at], at, str(event_named(match["event"])), unit))
    return Columns(names, names.index(embryo), events) if embryo and events else None


class _Row(NamedTuple):
    annotation: Annotation  # with only the times that are written
    first_cells: int | None
    last_class: int  # an export's `5+` says nothing of t6, whatever columns it has


def read_timings(columns: Columns, rows: Iterable[tuple[int, list[str]]]) -> Labels:
    labels = Labels()
    written: list[_Row] = []
    for line, cells in rows:
        if _is_data(columns, cells):
            try:
                row = _read_row(columns, cells)
            except TableError as error:
                raise TableError(f"line {line}: {error}") from None
            if row.annotation.name:
                written.append(row)
            elif row.annotation.reached:
                labels.notes.append(left_out(f"Line {line}", "it has times but no embryo"))
    unused = _unused_counts(columns, [row.annotation for row in written])
    looked_for = columns.stages - unused
    if unused:
        labels.note(
            f"No row has {named(map(beginning_of, sorted(unused)))}, so those stages are "
            "taken as not looked for. Write `never` where one was not reached."
        )
    patients = {bool(row.annotation.patient) for row in written if row.annotation.reached}
    if len(patients) > 1:
        labels.note(
            "Some rows name no patient, as under a merged cell, so those embryos may be split from "
            "their patient's others. Fill in every row."
        )
    blank = []
    for each, first_cells, last_class in written:
        counts = {cells for cells in looked_for if cells <= last_class}
        if problem := disorder(each.reached):
            labels.notes.append(left_out(each.name, problem))
        elif (reached := completed(each.reached, counts, first_cells)) or each.pronuclear:
            labels.annotations.append(replace(each, reached=reached))
        else:
            blank.append(each.name)
    if blank:
        labels.note(
            f"Rows with no times are left out: {named(blank)}. For an embryo that stayed one "
            "cell, write `never` under t2."
        )
    if "t2auto" in columns.names:
        labels.note("These labels are an export, so any unchecked time is a model's answer.")
    return labels


def _is_data(columns: Columns, cells: list[str]) -> bool:
    """Not an empty row, the header again, or a summary, whose title may be in another column."""
    title = next(filter(None, [*cells[columns.embryo : columns.embryo + 1], *cells]), "")
    return bool(title) and not is_summary(title) and list(map(plain, cells)) != columns.names


def _read_row(columns: Columns, cells: list[str]) -> _Row:
    tables.check_width(cells, len(columns.names), "decimal commas")
    cells = cells + [""] * len(columns.names)
    row = dict(zip(columns.names, cells, strict=False))
    times: dict[str, LabelledTime] = {}
    for column in sorted(columns.events, key=lambda each: each.unit is not None):  # Frames win.
        if time := _event_time(cells[column.at], column.heading, column.unit):
            times.setdefault(column.event, time)
    pronuclear = {name: times.pop(name) for name in PRONUCLEAR if name in times}
    last = _event_time(row.get("lastframe", ""), "last_frame", None)
    start = _event_time(row.get("firstframehours", ""), "first_frame_hours", HOUR)
    # A polar body or pronuclei were seen, so it was filmed from one cell.
    early = (cell for name, cell in row.items() if STAGE_AT.get(name[:4]) == 1)
    from_one = "1" if any(re.match("[0-9]", cell) for cell in early) else ""
    first = re.match("[1-9]", row.get("firstcells", from_one))
    annotation = Annotation(
        name=_name(columns, cells, row),
        reached={STAGE_AT[name.lower()]: time for name, time in times.items()},
        pronuclear=pronuclear,
        patient=patient_in(row),
        last_frame=(last or NEVER).value,
        first_frame_hours=start.value if start else None,
        time_zero=row.get("timezero", "").lower(),
    )
    latest = re.fullmatch(r"([1-9])\+", row.get("cells", ""))
    last_class = (
        int(latest[1]) if latest and row.get("stage", latest[0]) == latest[0] != "9+" else MANY
    )
    return _Row(annotation, int(first[0]) if first else None, last_class)


def _event_time(cell: str, heading: str, unit: int | None) -> LabelledTime | None:
    text = "".join(cell.lower().split())
    if text in _BLANK:
        return None
    if text == "never":
        return NEVER
    if unit:
        if (
            elapsed := tables.read_elapsed(cell, unit)
        ) and 0 <= elapsed.hours < tables.LONGEST_HOURS:
            return LabelledTime(elapsed.hours, True)
    elif (number := tables.NUMBER.fullmatch(text)) and not tables.unit_in(number):
        frame = tables.decimal(number["digits"], may_be_thousands=True)
        if frame >= 0 and frame.is_integer():
            return LabelledTime(frame)
    if text.startswith("="):
        raise TableError(f"the formula under {heading} has no value; save it in a spreadsheet")
    wanted = "an elapsed time" if unit else "a frame's number"
    raise TableError(f"{cell[:30]!r} under {heading} is not {wanted}; give one, or leave it empty")


def patient_in(row: Mapping[str, str]) -> str:
    patient = next((cell for name, cell in row.items() if _PATIENT.fullmatch(name)), "")
    return "" if patient.lower() in _BLANK else patient


def _name(columns: Columns, cells: list[str], row: Mapping[str, str]) -> str:
    """Every dish has a well 1."""
    name, dish = cells[columns.embryo], next(filter(None, map(row.get, _DISH_HEADINGS)), "")
    in_dish = columns.names[columns.embryo] == "well" and name and dish and "/" not in name
    return f"{dish}/{name}" if in_dish else name


def _unused_counts(columns: Columns, annotations: list[Annotation]) -> set[int]:
    """A lab's template may have columns that it never fills. With the last count, as an export
    has it, blanks are meant."""
    if "cells" in columns.names:
        return set()
    uses = Counter(cells for each in annotations for cells in each.reached)
    last = max((stage for stage in uses if stage < MORULA), default=MORULA - 1)
    often = [cells for cells, rows in uses.items() if rows >= _ROWS_TO_TELL_A_COLUMN_UNUSED]
    empty = columns.stages - uses.keys()
    return {cells for cells in empty if cells > last or cells < max(often, default=0)}
