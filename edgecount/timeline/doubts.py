"""Reasons for a person to look at a recording before trusting its times."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from edgecount.records import Division

# Hours by which embryologists differ on t2 to t8 (Gomez et al. 2022, arXiv:2203.00531).
SPREAD_HOURS = {2: 0.91, 3: 1.81, 4: 1.34, 5: 1.49, 6: 1.61, 7: 2.93, 8: 5.36}
_USUAL_FRAME_HOURS = 0.25  # to judge a range when capture times are unknown
_NEARBY_FRAMES = 16
_FEWEST_FRAMES = 3
_CLEAR_SUPPORT = 0.8
_LONGEST_DISAGREEMENT = 12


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
    yield from _disagreement(evidence)
    moves = np.hypot(*np.diff(evidence.circles[:, :2], axis=0).T) / evidence.circles[1:, 2]
    # One jump is a medium change. More may be the locator swapping between two embryos.
    if len(jumps := evidence.frames[1:][moves > 1.5]) > 1:
        yield f"The embryo jumps at frames {jumps[0]} and {jumps[1]}: it may be another one."


def _doubt_about(division: Division, evidence: Evidence) -> str | None:
    if division.hours_low is None or division.hours_high is None:
        width = (division.frame_high - division.frame_low) * _USUAL_FRAME_HOURS
    else:
        width = division.hours_high - division.hours_low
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


def _disagreement(evidence: Evidence) -> Iterator[str]:
    """Smoothing cannot let a count fall, so it would hide cells that fuse, or a run of errors."""
    differs = evidence.probabilities.argmax(1) != evidence.path
    edges = np.flatnonzero(np.diff(differs, prepend=False, append=False))
    for start, end in edges.reshape(-1, 2):
        if end - start >= _LONGEST_DISAGREEMENT:
            first, last = evidence.frames[[start, end - 1]]
            yield f"Frames {first} to {last} show another count than the one reported."
            return
