"""What people have said about their embryos, whichever kind of file it came from."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from edgecount.domain.events import MORULA, MOST_CELLS, beginning_of
from edgecount.domain.pictures import Circle
from edgecount.labels.counts import MANY, NO_SIGNS, Signs, Span

_MOST_NAMED = 12


class LabelledTime(NamedTuple):
    """When an event is first seen."""

    value: float
    in_hours: bool = False  # or else it is a frame's number


NEVER, ALREADY = LabelledTime(math.inf), LabelledTime(-math.inf)


@dataclass(frozen=True)
class Annotation:
    """One recording's labels. A stage that is missing from `reached` was not looked for."""

    name: str
    reached: dict[int, LabelledTime]  # by the stage's number
    patient: str = ""
    last_frame: float = math.inf  # nothing is known of later ones
    first_frame_hours: float | None = None  # in the labels' hours
    time_zero: str = ""  # what the labels' hours count from, if they say
    picture: str | None = None  # the digest of one that the recording must hold
    pronuclear: dict[str, LabelledTime] = field(default_factory=dict)  # tPNa and tPNf


class Still(NamedTuple):
    path: Path
    stages: Span
    embryo: str
    patient: str = ""
    circle: Circle | None = None
    signs: Signs = NO_SIGNS


class Note(NamedTuple):
    """What was left out, or may be wrong."""

    text: str
    gives_cause: bool = False  # for which one embryo, file or line cannot be used


def left_out(what: object, cause: object) -> Note:
    return Note(f"{what} is left out: {cause}.", gives_cause=True)


@dataclass
class Labels:
    """Either annotations or stills."""

    annotations: list[Annotation] = field(default_factory=list)
    stills: list[Still] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    public_set: str | None = None  # the one whose format they have

    def note(self, text: str) -> None:
        self.notes.append(Note(text))

    def finest_class(self) -> int:
        """Stages from this one on cannot be told apart by these labels."""
        looked_for = {stage for each in self.annotations for stage in each.reached}
        finest = max((each for each in looked_for if each <= MOST_CELLS), default=MANY)
        while finest + 1 in looked_for:
            finest += 1
        spans = (each.stages for each in self.stills)
        return min([finest, *(least for least, most in spans if most == MANY > least > 1)])

    def highest_stage(self) -> int:
        """The highest of their classes that any embryo is said to reach."""
        stages = [each.stages.least for each in self.stills]
        for each in self.annotations:
            stages += [stage for stage, time in each.reached.items() if math.isfinite(time.value)]
        return min(max(stages, default=1), self.finest_class())


def completed(
    given: Mapping[int, LabelledTime], looked_for: Collection[int], first_stage: int | None
) -> dict[int, LabelledTime]:
    """Gives blanks their meaning: a count between two others was skipped, and a stage after the
    last was never reached. Before the first, or before a late stage, a blank may mean anything."""
    reached = dict(given)
    known = [*given, first_stage] if first_stage else list(given)
    for stage in set(looked_for) - given.keys():
        later = min((each for each in given if each > stage), default=None)
        if first_stage and stage <= first_stage:
            reached[stage] = ALREADY
        elif known and min(known) < stage:
            if later is None:
                reached[stage] = NEVER
            elif later < MORULA:
                reached[stage] = given[later]
    return dict(sorted(reached.items()))


def disorder(reached: Mapping[int, LabelledTime]) -> str | None:
    """The first impossible order among times that are in the same unit."""
    for in_hours in (False, True):
        alike = sorted(
            (stage, time.value)
            for stage, time in reached.items()
            if time.in_hours == in_hours or math.isinf(time.value)
        )
        for (fewer, first), (more, second) in pairwise(alike):
            if second < first:
                earlier = f"{beginning_of(fewer)} ({_text(first, in_hours)})"
                return f"{beginning_of(more)} ({_text(second, in_hours)}) comes before {earlier}"
    return None


def named(names: Iterable[str]) -> str:
    every = list(names)
    more = len(every) - _MOST_NAMED
    return ", ".join(every[:_MOST_NAMED]) + f" and {more} more" * (more > 0)


def _text(value: float, in_hours: bool) -> str:
    if math.isinf(value):
        return "never" if value > 0 else "before the recording"
    return f"{value:g} h" if in_hours else f"frame {value:g}"
