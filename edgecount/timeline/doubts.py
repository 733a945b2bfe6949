"""Reasons for a person to look at a recording before trusting its times."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from edgecount.records import Division

# Hours by which embryologists differ on t2 to t8 (Gomez et al. 2022, arXiv:2203.00531).
SPREAD_HOURS = {2: 0.91, 3: 1.81, 4: 1.34, 5: 1.49, 6: 1.61, 7: 2.93, 8: 5.36}
_USUAL_FRAME_HOURS = 0.25  # to judge a duration when capture times are unknown
_NEARBY_FRAMES = 16
_FEWEST_FRAMES = 3
_CLEAR_SUPPORT = 0.8
_STRETCH_FRAMES = 12
_WEAKEST_SUPPORT = 0.6
_SHORTEST_CYCLE_HOURS = 5


class Evidence(NamedTuple):
    """The counted frames, in order."""

    frames: NDArray[np.intp]
    probabilities: NDArray[np.float64]  # [frame, class], before smoothing
    path: NDArray[np.intp]
    circles: NDArray[np.float64]  # [frame, xyr]


def find_doubts(evidence: Evidence, divisions: list[Division]) -> Iterator[str]:
    for division in divisions:
        if doubt := _doubt_about(division, evidence):
            yield f"t{division.cells}: {doubt}."
    yield from _short_cycles(divisions)
    yield from _disagreement(evidence)
    moves = np.hypot(*np.diff(evidence.circles[:, :2], axis=0).T) / evidence.circles[1:, 2]
    # One jump is a medium change. More may be the locator swapping between two embryos.
    if len(jumps := evidence.frames[1:][moves > 1.5]) > 1:
        yield f"The embryo jumps at frames {jumps[0]} and {jumps[1]}: it may be another one."


def _doubt_about(division: Division, evidence: Evidence) -> str | None:
    width = _hours_between(
        division.frame_low, division.frame_high, division.hours_low, division.hours_high
    )
    if width > 2 * SPREAD_HOURS[min(division.cells, max(SPREAD_HOURS))]:
        return f"it may lie anywhere from frame {division.frame_low} to {division.frame_high}"
    at = int(evidence.frames.searchsorted(division.frame))
    reached = evidence.probabilities[:, division.cells - 1 :].sum(1)
    before, after = reached[max(at - _NEARBY_FRAMES, 0) : at], reached[at : at + _NEARBY_FRAMES]
    if min(len(before), len(after)) < _FEWEST_FRAMES:
        return "too few frames lie on one side of it"
    if min(1 - before.mean(), after.mean()) < _CLEAR_SUPPORT:
        return f"the counts round frame {division.frame} are unclear"
    return None


def _short_cycles(divisions: list[Division]) -> Iterator[str]:
    """A large fragment taken for a cell gives a cycle that is too short, and repeats the error on
    every frame. A true direct cleavage looks the same, and deserves a look too."""
    by_cells = {division.cells: division for division in divisions}
    for born, divides in ((2, 3), (3, 5)):
        if born in by_cells and divides in by_cells:
            start, end = by_cells[born], by_cells[divides]
            hours = _hours_between(start.frame, end.frame, start.hours, end.hours)
            if hours <= _SHORTEST_CYCLE_HOURS:
                yield f"t{divides}: so soon after t{born}, a fragment may have been counted."


def _disagreement(evidence: Evidence) -> Iterator[str]:
    """Smoothing would hide cells that fuse, a run of errors, or a division that was half seen."""
    support = evidence.probabilities[np.arange(len(evidence.path)), evidence.path]
    stretches = sliding_window_view(support, min(_STRETCH_FRAMES, len(support)))
    worst = int(stretches.mean(1).argmin())
    if stretches[worst].mean() < _WEAKEST_SUPPORT:
        first, last = evidence.frames[[worst, worst + stretches.shape[1] - 1]]
        yield f"Frames {first} to {last} do not clearly show the count that is reported."


def _hours_between(first: int, last: int, start: float | None, end: float | None) -> float:
    return (last - first) * _USUAL_FRAME_HOURS if start is None or end is None else end - start
