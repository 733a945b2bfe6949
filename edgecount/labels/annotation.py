"""What people have said about their embryos, whichever kind of file it came from."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from edgecount.domain.events import beginning_of
from edgecount.domain.pictures import Circle
from edgecount.labels.counts import LATE, MANY, MOST_CELLS, Span, event_name

_MOST_NAMED = 12


class LabelledTime(NamedTuple):
    """When a count is first reached."""

    value: float
    in_hours: bool = False  # or else it is a frame's number


NEVER, ALREADY = LabelledTime(math.inf), LabelledTime(-math.inf)


@dataclass(frozen=True)
class Annotation:
    """One recording's labels. A count that is missing from `reached` was not looked for."""

    name: str
    reached: dict[int, LabelledTime]  # by the number of cells
    patient: str = ""
    last_frame: float = math.inf  # nothing is known of later ones
    first_frame_hours: float | None = None  # in the labels' hours
    time_zero: str = ""  # what the labels' hours count from, if they say
    picture: str | None = None  # the digest of one that the recording must hold


class Still(NamedTuple):
    path: Path
    cells: Span
    embryo: str
    patient: str = ""
    circle: Circle | None = None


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
        """Counts from this one up cannot be told apart by these labels."""
        looked_for = [cells for each in self.annotations for cells in each.reached if cells < LATE]
        open_ended = [
            each.cells.least
            for each in self.stills
            if each.cells.most == MANY > each.cells.least > 1
        ]
        return min([max(looked_for, default=MOST_CELLS), *open_ended])

    def highest_count(self) -> int:
        """The highest that any embryo is said to reach."""
        counts = [each.cells.least for each in self.stills]
        for each in self.annotations:
            counts += [cells for cells, time in each.reached.items() if math.isfinite(time.value)]
        return max((cells for cells in counts if cells < LATE), default=1)


def completed(
    given: Mapping[int, LabelledTime], looked_for: Collection[int], first_cells: int | None
) -> dict[int, LabelledTime]:
    """Gives blanks their meaning: a count between two others was skipped, and one after the last
    was never reached. Before the first, or before a morula, a blank may mean anything."""
    reached = dict(given)
    known = [cells for cells in given if cells < LATE] + ([first_cells] if first_cells else [])
    for cells in set(looked_for) - given.keys():
        later = min((each for each in given if each > cells), default=None)
        if first_cells and cells <= first_cells:
            reached[cells] = ALREADY
        elif known and min(known) < cells and later != LATE:
            reached[cells] = NEVER if later is None else given[later]
    return dict(sorted(reached.items()))


def disorder(reached: Mapping[int, LabelledTime]) -> str | None:
    """The first impossible order among times that are in the same unit."""
    for in_hours in (False, True):
        alike = sorted(
            (cells, time.value)
            for cells, time in reached.items()
            if time.in_hours == in_hours or math.isinf(time.value)
        )
        for (fewer, first), (more, second) in pairwise(alike):
            if second < first:
                earlier = f"{beginning_of(fewer)} ({_text(first, in_hours)})"
                return f"{event_name(more)} ({_text(second, in_hours)}) comes before {earlier}"
    return None


def named(names: Iterable[str]) -> str:
    every = list(names)
    more = len(every) - _MOST_NAMED
    return ", ".join(every[:_MOST_NAMED]) + f" and {more} more" * (more > 0)


def _text(value: float, in_hours: bool) -> str:
    if math.isinf(value):
        return "never" if value > 0 else "before the recording"
    return f"{value:g} h" if in_hours else f"frame {value:g}"
