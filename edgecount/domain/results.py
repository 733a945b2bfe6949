"""What the Python API returns, and what reports are made from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from edgecount.domain.corrections import AppliedCorrection
from edgecount.domain.events import DURATIONS, ORDER, cells_by_stage
from edgecount.domain.flags import Flag, Topic
from edgecount.domain.species import USUAL_SPECIES
from edgecount.domain.timelines import State
from edgecount.domain.times import TimeZero, utc_text


class EventResult(NamedTuple):
    name: str
    state: State
    hours: float | None = None
    frame: int | None = None
    low: float | None = None  # the ends of its range, in hours
    high: float | None = None
    provisional: bool = False  # Later frames may still move it.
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
    stage: str | None
    fragmentation: str | None
    raw_stage: str | None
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
    stage: str | None = None
    fragmentation: str | None = None


@dataclass(slots=True)
class EmbryoResult:
    id: int
    name: str
    label: str | None = None
    model: str | None = None
    frame_count: int = 0
    latest_frame: int | None = None
    first_stage: str | None = None
    stage: str | None = None
    fragmentation: str | None = None
    species: str = USUAL_SPECIES
    time_zero: TimeZero = "first frame"
    time_source: str | None = None
    revision: str = field(default="", repr=False, compare=False)  # It changes at each analysis.
    insemination: datetime | None = None
    stages: tuple[str, ...] = field(default=(), repr=False)  # those of its model
    events: dict[str, EventResult] = field(default_factory=dict)  # the same names for a whole log
    flags: list[Flag] = field(default_factory=list)
    corrections: list[AppliedCorrection] = field(default_factory=list)
    frames: Sequence[FrameResult] = field(default=(), repr=False)  # if they were asked for

    @property
    def first_cells(self) -> str | None:
        return cells_by_stage(self.stages)[self.first_stage]

    @property
    def cells(self) -> str | None:
        return cells_by_stage(self.stages)[self.stage]

    @property
    def provisional(self) -> list[str]:
        """The events that later frames may still move."""
        return [name for name, event in self.events.items() if event.provisional]

    @property
    def needs_review(self) -> bool:
        return any(flag.needs_review for flag in self.flags)

    @property
    def flag_names(self) -> list[str]:
        in_order = sorted(self.flags, key=lambda flag: not flag.needs_review)
        return list(dict.fromkeys(flag.name for flag in in_order if flag.topic is not Topic.NOTE))

    @property
    def review(self) -> str | None:
        """Why it needs review."""
        return " ".join(str(flag) for flag in self.flags if flag.needs_review) or None

    def hours(self, measure: str) -> float | None:
        """Of an event, such as `t2`, or of a duration, such as `cc2`. Other names are errors."""
        if measure in ORDER:
            return self.events[measure].hours if measure in self.events else None
        start, end = map(self.hours, DURATIONS[measure])
        return None if start is None or end is None else round(end - start, 4)

    def as_row(self) -> dict[str, object]:
        """Its row of the timings table."""
        row: dict[str, object] = {"embryo": self.name, "frames": self.frame_count}
        row |= {"first_cells": self.first_cells, "cells": self.cells}
        row |= {"time_zero": self.time_zero, "time_source": self.time_source}
        row |= {name: event.hours for name, event in self.events.items()}
        row |= {f"{name}_frame": event.frame for name, event in self.events.items()}
        for name, event in self.events.items():
            row[f"{name}_low"], row[f"{name}_high"] = event.low, event.high
        row |= {name: self.hours(name) for name in DURATIONS}
        notes = " ".join(str(flag) for flag in self.flags if not flag.needs_review)
        row |= {"flags": self.flag_names, "review": self.review, "notes": notes or None}
        row |= {"label": self.label, "insemination": utc_text(self.insemination)}
        row |= {f"{name}_auto": event.auto for name, event in self.events.items()}
        row["corrections"] = " ".join(map(str, self.corrections)) or None
        row |= {"model": self.model, "stage": self.stage, "provisional": self.provisional}
        return row | {"fragmentation": self.fragmentation, "species": self.species}


class Recounted(NamedTuple):
    before: EmbryoResult
    after: EmbryoResult | None = None
    refusal: str | None = None  # why it was left as it was
