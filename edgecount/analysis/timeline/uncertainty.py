"""Reasons for a person to look at a recording before trusting its times."""

from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from edgecount.analysis.frames.counted import CountedFrames, seconds_at
from edgecount.domain.arrays import Array, Indices
from edgecount.domain.events import EARLY_DIVISIONS, MOST_CELLS, PAPERS_CELLS, PRONUCLEAR, counts_in
from edgecount.domain.flags import Flag, significant
from edgecount.domain.scores import by_count
from edgecount.domain.species import Species, tolerance_hours

# The least chance of lying within the spread. Most later events are less sure, and get a note.
_WELL_PLACED, _LOOSELY_PLACED = 0.7, 0.3
_POSSIBLE = 0.2
_FEWEST_FRAMES = 3
_STRETCH_FRAMES = 12
_WEAKEST_SUPPORT, _CLEAR_SUPPORT = 0.15, 0.9
_CLEAN_GRADE, _CLEAN_SUPPORT = 0.3, 0.6  # Less will do where no fragments are seen.
_MOST_STRAYS = 0.25
_BLIND_HOURS, _SHORT_CYCLE_HOURS = 3, 5
# A fragment can pass for a cell in every one of a few frames, however clear each of them is.
_SUREST_FROM_ONE_FRAME, _ENOUGH_FRAMES = 0.85, 30


class Solution(NamedTuple):
    counted: CountedFrames
    events: list[str]  # the name of each onset
    reached: Array  # [onset, frame]: the CRF's probability that it has passed
    path: Indices  # the index of each frame's stage
    filmed: tuple[int, int]  # the first and last frame, counted or not
    times: Mapping[int, float]  # in seconds, for the frames that have one
    repeats: Collection[int]  # frames that repeat an earlier picture
    passed: Mapping[str, Array]  # as `reached`, by name, for every event that is assessed


def confidence_in_counts(solution: Solution) -> Array:
    """For each frame. The CRF is too sure of a few frames, so they keep the network's own doubt."""
    top = counts_in(len(solution.reached) + 1)
    path = np.minimum(solution.path, top - 1)
    beliefs = -np.diff(solution.reached[: top - 1], axis=0, prepend=1, append=0)
    belief, share = beliefs[path, np.arange(len(path))].clip(0, 1), len(path) / _ENOUGH_FRAMES
    cautious = np.minimum(belief, _SUREST_FROM_ONE_FRAME * _count_support(solution))
    return np.asarray(belief - (belief - cautious) * max(1 - share**2, 0))


def review_flags(solution: Solution, species: Species) -> Iterator[Flag]:
    # Pronuclei are often faint, and nothing else depends on them, so their doubt gets only a note.
    for event in (each for each in solution.passed if each not in PRONUCLEAR):
        if flag := _about_event(event, solution):
            yield flag
    yield from _short_cycles(solution, species.direct_cleavage_hours or _SHORT_CYCLE_HOURS)
    yield from _disagreement(solution)
    yield from _blind_stretches(solution)
    yield from _wandering(solution.counted)


def _blind_stretches(solution: Solution) -> Iterator[Flag]:
    """Hours with no count may hide a division that has no time, or a change of embryo."""
    counted, path, (first, last) = solution.counted, solution.path, solution.filmed
    bounds = np.array([first - 1, *counted.frames, last + 1])
    steps = np.diff(seconds_at(bounds.tolist(), solution.times))
    long = (steps - np.median(steps / np.diff(bounds))).round() >= _BLIND_HOURS * 3600
    # Nothing that is timed comes before one cell, or after the last stage.
    matters = np.append(path[0] > 0, path < len(solution.reached))
    for at in np.flatnonzero(long & matters)[:1]:
        before, after = bounds[at : at + 2].tolist()
        if after > last and path[-1] >= PAPERS_CELLS - 1 and before + 1 not in solution.repeats:
            yield Flag("last-seen", frame=before)  # Most are taken out before filming ends.
        elif after - before > 1:
            code = "frozen" if before + 1 in solution.repeats else "not-counted"
            yield Flag(code, first=before + 1, last=after - 1)
        else:
            yield Flag("no-pictures", hours=significant(steps[at] / 3600, 3), frame=before)


def _wandering(counted: CountedFrames) -> Iterator[Flag]:
    moves = np.hypot(*np.diff(counted.circles[:, :2], axis=0).T) / counted.circles[1:, 2]
    jumps = counted.frames[1:][moves > 1.5].tolist()
    # A jump is a medium change. Two may be the locator swapping between embryos, unless their
    # appearance would have shown that.
    most = _STRETCH_FRAMES if counted.has_appearance else np.inf
    if close := [(one, other) for one, other in pairwise(jumps) if other - one < most]:
        yield Flag("jumps", first=close[0][0], last=close[0][1])
    elif counted.strays > _MOST_STRAYS * len(counted.frames):
        yield Flag("strays", frames=counted.strays)


def _about_event(event: str, solution: Solution) -> Flag | None:
    reached, frames = solution.passed[event], solution.counted.frames
    hours, spread = solution.counted.seconds / 3600, tolerance_hours(event)
    at = int((reached < 0.5).sum())
    if at == len(frames):
        overdue = reached[hours < hours[-1] - spread].max(initial=0) > _POSSIBLE
        return Flag("may-have-happened", event=event) if overdue else None
    if at == 0:
        unsure = reached[hours > spread].min(initial=1) < 1 - _POSSIBLE
        return Flag("may-be-later", event=event) if unsure else None
    # Filming often ends soon after one of the many later events, which is then provisional.
    since = len(frames) - at if event in EARLY_DIVISIONS else _FEWEST_FRAMES
    if min(at, since) < _FEWEST_FRAMES:
        return Flag("few-frames", event=event)
    least = _WELL_PLACED if event in EARLY_DIVISIONS else _LOOSELY_PLACED
    if chance_within_spread(solution, event) < least:
        return Flag("wide-range", event=event, hours=spread, frame=int(frames[at]))
    return None


def chance_within_spread(solution: Solution, event: str) -> float:
    """Of an event that has a frame. Between two frames, any moment is as likely as another."""
    reached, hours = solution.passed[event], solution.counted.seconds / 3600
    spread, step = tolerance_hours(event), np.median(np.diff(hours))
    ends = hours[(reached < 0.5).sum()] + np.array([-spread - step, spread])
    return float(np.diff(np.interp(ends, hours, reached))[0])


def _short_cycles(solution: Solution, limit_hours: float) -> Iterator[Flag]:
    """A large fragment taken for a cell gives a cycle that is too short, and repeats the error on
    every frame. Only very clear pictures tell a true direct cleavage from that."""
    path, seconds = solution.path, solution.counted.seconds
    between = (path > 0) & (path < PAPERS_CELLS - 1)
    grades = solution.counted.grades[between]  # NaN, if the model gives none
    needed = _CLEAN_SUPPORT if grades.sum() < _CLEAN_GRADE * len(grades) else _CLEAR_SUPPORT
    if between.any() and _count_support(solution)[between].mean() >= needed:
        return
    firsts = {event: path.searchsorted(stage) for stage, event in enumerate(solution.events, 1)}
    # Where t3 came before the recording, t4 stands in for it.
    for born, divides in (("t2", "t3"), ("t3" if firsts.get("t3") else "t4", "t5")):
        start, end = firsts.get(born, 0), firsts.get(divides, len(path))
        seen = start > 0 and end < len(path)
        if seen and seconds[end] - seconds[start] <= limit_hours * 3600:
            yield Flag("short-cycle", event=divides, earlier=born)


def _disagreement(solution: Solution) -> Iterator[Flag]:
    """Smoothing would hide cells that fuse, a run of errors, or a division that was half seen."""
    # A morula can pass for a zygote, and no count is reported on the strength of it.
    support = np.where(solution.path < MOST_CELLS, _count_support(solution), 1)
    stretches = sliding_window_view(support, min(_STRETCH_FRAMES, len(support)))
    worst = int(stretches.mean(1).argmin())
    if stretches[worst].mean() < _WEAKEST_SUPPORT:
        first, last = solution.counted.frames[[worst, worst + stretches.shape[1] - 1]].tolist()
        yield Flag("unclear-count", first=first, last=last)


def _count_support(solution: Solution) -> Array:
    """The network's probability, in each frame, of the count that is reported."""
    counts = by_count(solution.counted.probabilities, counts_in(len(solution.reached) + 1))
    return np.asarray(
        counts[np.arange(len(counts)), np.minimum(solution.path, counts.shape[1] - 1)]
    )
