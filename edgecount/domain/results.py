"""What the Python API returns, and what reports are made from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Literal, NamedTuple

from edgecount.domain.corrections import AppliedCorrection
from edgecount.domain.events import DURATIONS
from edgecount.domain.flags import Flag
from edgecount.domain.times import TimeZero, utc_text

State = Literal["reached", "not-reached", "before-recording", "not-assessed"]


class EventResult(NamedTuple):
    name: str
    state: State
    hours: float | None = None
    frame: int | None = None
    low: float | None = None  # the ends of its range, in hours
    high: float | None = None
    recent: bool = False  # so it may still move as frames arrive
    checked: bool = False  # by a person
    auto: float | None = None  # if it was checked, the hours with no corrections


class FrameResult(NamedTuple):
    """A frame, or a picture that was left out. These are the columns of the frames table."""

    embryo: str
    frame: int | None
    file: str | None
    hours: float | None
    status: str
    raw_cells: str | None
    cells: str | None
    confidence: float | None
    x: float | None
    y: float | None
    r: float | None
    model: str
    backend: str
    reason: str | None
    folder: str | None
    planes: int
    captured: datetime | None
    raw_confidence: float | None
    picture_id: int


class CountResult(NamedTuple):
    """One picture, counted alone."""

    file: str
    status: str
    cells: str | None = None
    confidence: float | None = None
    x: float | None = None
    y: float | None = None
    r: float | None = None
    reason: str | None = None


@dataclass(slots=True)
class EmbryoResult:
    id: int
    name: str
    label: str | None
    model: str | None
    stages: tuple[str, ...] = field(repr=False)  # those of its model
    frame_count: int
    latest_frame: int | None
    first_cells: str | None
    cells: str | None
    time_zero: TimeZero
    time_source: str | None
    insemination: datetime | None
    events: dict[str, EventResult]  # in order; the embryos of one log have the same keys
    flags: list[Flag]
    corrections: list[AppliedCorrection]
    revision: str = field(repr=False, compare=False)  # It changes whenever the timeline may have.
    frames: Sequence[FrameResult] = field(default=(), repr=False)  # if they were asked for

    @property
    def needs_review(self) -> bool:
        return any(flag.needs_review for flag in self.flags)

    @property
    def flag_names(self) -> list[str]:
        in_order = sorted(self.flags, key=lambda flag: not flag.needs_review)
        return list(dict.fromkeys(flag.name for flag in in_order))

    @property
    def review(self) -> str | None:
        """Why it needs review."""
        return " ".join(str(flag) for flag in self.flags if flag.needs_review) or None

    def hours(self, measure: str) -> float | None:
        """Of an event, such as `t2`, or of a duration, such as `cc2`."""
        if measure not in DURATIONS:
            return self.events[measure].hours if measure in self.events else None
        start, end = map(self.hours, DURATIONS[measure])
        return None if start is None or end is None else round(end - start, 4)

    def as_row(self) -> dict[str, object]:
        """Its row of the timings table."""
        values = (
            *(self.name, self.frame_count, self.first_cells, self.cells),
            *(self.time_zero, self.time_source),
            *[event.hours for event in self.events.values()],
            *[event.frame for event in self.events.values()],
            *[end for event in self.events.values() for end in (event.low, event.high)],
            *map(self.hours, DURATIONS),
            *(self.flag_names, self.review),
            " ".join(str(flag) for flag in self.flags if not flag.needs_review) or None,
            *(self.label, utc_text(self.insemination)),
            *[event.auto for event in self.events.values()],
            *(" ".join(map(str, self.corrections)) or None, self.model),
        )
        return dict(zip(timings_columns(tuple(self.events)), values, strict=True))


@cache
def timings_columns(events: tuple[str, ...]) -> tuple[str, ...]:
    return (
        *("embryo", "frames", "first_cells", "cells", "time_zero", "time_source"),
        *events,
        *(f"{event}_frame" for event in events),
        *(f"{event}_{end}" for event in events for end in ("low", "high")),
        *(*DURATIONS, "flags", "review", "notes", "label", "insemination"),
        *(f"{event}_auto" for event in events),
        *("corrections", "model"),
    )


class Recounted(NamedTuple):
    before: EmbryoResult
    after: EmbryoResult | None = None
    refusal: str | None = None  # why it was left as it was
