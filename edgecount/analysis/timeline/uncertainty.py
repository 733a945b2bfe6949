"""Reasons for a person to look at a recording before trusting its times."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from edgecount.analysis.frames.counted import CountedFrames, seconds_at
from edgecount.domain.arrays import Array, Indices
from edgecount.domain.events import beginning_of
from edgecount.domain.species import HUMAN

_WELL_PLACED = 0.7
_POSSIBLE = 0.2
_FEWEST_FRAMES = 3
_STRETCH_FRAMES = 12
_WEAKEST_SUPPORT, _CLEAR_SUPPORT = 0.15, 0.9
_MOST_STRAYS = 0.25
_BLIND_HOURS = 3


class Evidence(NamedTuple):
    counted: CountedFrames
    reached: Array  # [onset, frame]: the CRF's probability that the count has been reached
    path: Indices
    filmed: tuple[int, int]  # the first and last frame, counted or not
    times: Mapping[int, float]  # in seconds, for the frames that have one


def find_doubts(evidence: Evidence) -> Iterator[str]:
    for onset in range(len(evidence.reached)):
        if doubt := _doubt_about(onset, evidence):
            yield f"t{onset + 2}: {doubt}."
    yield from _short_cycles(evidence)
    yield from _disagreement(evidence)
    yield from _blind_stretches(evidence)
    yield from _wandering(evidence.counted)


def is_about_counts(doubt: str) -> bool:
    """In general, and not about one division or which embryo it is."""
    return doubt.startswith("No embryo was counted") or "do not clearly show" in doubt


def _blind_stretches(evidence: Evidence) -> Iterator[str]:
    """Hours with no count may hide a division that has no time, or a change of embryo."""
    counted, path, (first, last) = evidence.counted, evidence.path, evidence.filmed
    bounds = np.array([first - 1, *counted.frames, last + 1])
    steps = np.diff(seconds_at(bounds.tolist(), evidence.times))
    long = (steps - np.median(steps / np.diff(bounds))).round() >= _BLIND_HOURS * 3600
    # Nothing that is timed comes before one cell, or after the last count.
    matters = np.append(path[0] > 0, path < len(evidence.reached))
    for at in np.flatnonzero(long & matters)[:1]:
        if bounds[at + 1] - bounds[at] > 1:
            yield f"No embryo was counted in frames {bounds[at] + 1} to {bounds[at + 1] - 1}."
        else:
            yield f"No picture was taken for {steps[at] / 3600:.3g} hours after frame {bounds[at]}."


def _wandering(counted: CountedFrames) -> Iterator[str]:
    moves = np.hypot(*np.diff(counted.circles[:, :2], axis=0).T) / counted.circles[1:, 2]
    # One jump is a medium change. More may be the locator swapping between two embryos.
    if len(jumps := counted.frames[1:][moves > 1.5]) > 1:
        yield f"The embryo jumps at frames {jumps[0]} and {jumps[1]}: it may be another one."
    elif counted.strays > _MOST_STRAYS * len(counted.frames):
        yield f"In {counted.strays} frames the circle is not where it is in the frames nearby."


def _doubt_about(onset: int, evidence: Evidence) -> str | None:
    reached, frames = evidence.reached[onset], evidence.counted.frames
    hours = evidence.counted.seconds / 3600
    spread = HUMAN.spread_hours[beginning_of(min(onset + 2, 8))]
    at = int((reached < 0.5).sum())
    if at == len(frames):
        overdue = reached[hours < hours[-1] - spread].max(initial=0) > _POSSIBLE
        return "it may have happened, but the pictures are unclear" if overdue else None
    if at == 0:
        unsure = reached[hours > spread].min(initial=1) < 1 - _POSSIBLE
        return "it may not have happened before the first frame" if unsure else None
    if min(at, len(frames) - at) < _FEWEST_FRAMES:
        return "too few frames lie on one side of it"
    # Between two frames, any moment is as likely as another.
    early, late = np.interp(hours[at] + np.array([-spread - _step(hours), spread]), hours, reached)
    if late - early < _WELL_PLACED:
        return f"it may be more than {spread:g} hours from frame {frames[at]}"
    return None


def _step(hours: Array) -> float:
    return float(np.median(np.diff(hours)))


def _short_cycles(evidence: Evidence) -> Iterator[str]:
    """A large fragment taken for a cell gives a cycle that is too short, and repeats the error on
    every frame. Only very clear pictures tell a true direct cleavage from that."""
    path, seconds = evidence.path, evidence.counted.seconds
    between = (path > 0) & (path < len(evidence.reached))
    if between.any() and _support(evidence)[between].mean() >= _CLEAR_SUPPORT:
        return
    # Where t3 came before the recording, t4 stands in for it.
    for born, divides in ((2, 3), (3 if path[0] < 2 else 4, 5)):
        start, end = path.searchsorted([born - 1, divides - 1])
        seen = start > 0 and end < len(path)
        if seen and seconds[end] - seconds[start] <= HUMAN.direct_cleavage_hours * 3600:
            yield f"t{divides}: so soon after t{born}, a fragment may have been counted."


def _disagreement(evidence: Evidence) -> Iterator[str]:
    """Smoothing would hide cells that fuse, a run of errors, or a division that was half seen."""
    support = _support(evidence)
    stretches = sliding_window_view(support, min(_STRETCH_FRAMES, len(support)))
    worst = int(stretches.mean(1).argmin())
    if stretches[worst].mean() < _WEAKEST_SUPPORT:
        first, last = evidence.counted.frames[[worst, worst + stretches.shape[1] - 1]]
        yield f"Frames {first} to {last} do not clearly show the count that is reported."


def _support(evidence: Evidence) -> Array:
    """The network's probability, in each frame, of the count that is reported."""
    return evidence.counted.probabilities[np.arange(len(evidence.path)), evidence.path]
