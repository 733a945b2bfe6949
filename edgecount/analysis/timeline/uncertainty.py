"""Reasons for a person to look at a recording before trusting its times."""

from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from edgecount.analysis.frames.counted import CountedFrames, seconds_at
from edgecount.domain.arrays import Array, Indices
from edgecount.domain.flags import Flag, significant
from edgecount.domain.species import HUMAN

_WELL_PLACED = 0.7
_POSSIBLE = 0.2
_FEWEST_FRAMES = 3
_STRETCH_FRAMES = 12
_WEAKEST_SUPPORT, _CLEAR_SUPPORT = 0.15, 0.9
_MOST_STRAYS = 0.25
_BLIND_HOURS = 3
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


def confidence_in_stages(solution: Solution) -> Array:
    """For each frame. The CRF is too sure of a few frames, so they keep the network's own doubt."""
    path = solution.path
    beliefs = -np.diff(solution.reached, axis=0, prepend=1, append=0)
    belief, share = beliefs[path, np.arange(len(path))].clip(0, 1), len(path) / _ENOUGH_FRAMES
    cautious = np.minimum(belief, _SUREST_FROM_ONE_FRAME * _support(solution))
    return np.asarray(belief - (belief - cautious) * max(1 - share**2, 0))


def review_flags(solution: Solution) -> Iterator[Flag]:
    for onset in range(len(solution.reached)):
        if flag := _about_event(onset, solution):
            yield flag
    yield from _short_cycles(solution)
    yield from _disagreement(solution)
    yield from _blind_stretches(solution)
    yield from _wandering(solution.counted)


def _blind_stretches(solution: Solution) -> Iterator[Flag]:
    """Hours with no count may hide a division that has no time, or a change of embryo."""
    counted, path, (first, last) = solution.counted, solution.path, solution.filmed
    bounds = np.array([first - 1, *counted.frames, last + 1])
    steps = np.diff(seconds_at(bounds.tolist(), solution.times))
    long = (steps - np.median(steps / np.diff(bounds))).round() >= _BLIND_HOURS * 3600
    # Nothing that is timed comes before one cell, or after the last count.
    matters = np.append(path[0] > 0, path < len(solution.reached))
    for at in np.flatnonzero(long & matters)[:1]:
        before, after = bounds[at : at + 2].tolist()
        if after - before > 1:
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


def _about_event(onset: int, solution: Solution) -> Flag | None:
    reached, frames = solution.reached[onset], solution.counted.frames
    hours = solution.counted.seconds / 3600
    event = solution.events[onset]
    spread = HUMAN.spread_hours.get(event) or max(HUMAN.spread_hours.values())
    at = int((reached < 0.5).sum())
    if at == len(frames):
        overdue = reached[hours < hours[-1] - spread].max(initial=0) > _POSSIBLE
        return Flag("may-have-happened", event=event) if overdue else None
    if at == 0:
        unsure = reached[hours > spread].min(initial=1) < 1 - _POSSIBLE
        return Flag("may-be-later", event=event) if unsure else None
    if min(at, len(frames) - at) < _FEWEST_FRAMES:
        return Flag("few-frames", event=event)
    # Between two frames, any moment is as likely as another.
    early, late = np.interp(hours[at] + np.array([-spread - _step(hours), spread]), hours, reached)
    if late - early < _WELL_PLACED:
        return Flag("wide-range", event=event, hours=spread, frame=int(frames[at]))
    return None


def _step(hours: Array) -> float:
    return float(np.median(np.diff(hours)))


def _short_cycles(solution: Solution) -> Iterator[Flag]:
    """A large fragment taken for a cell gives a cycle that is too short, and repeats the error on
    every frame. Only very clear pictures tell a true direct cleavage from that."""
    path, seconds = solution.path, solution.counted.seconds
    between = (path > 0) & (path < len(solution.reached))
    if between.any() and _support(solution)[between].mean() >= _CLEAR_SUPPORT:
        return
    firsts = {event: path.searchsorted(stage) for stage, event in enumerate(solution.events, 1)}
    # Where t3 came before the recording, t4 stands in for it.
    for born, divides in (("t2", "t3"), ("t3" if firsts.get("t3") else "t4", "t5")):
        start, end = firsts.get(born, 0), firsts.get(divides, len(path))
        seen = start > 0 and end < len(path)
        if seen and seconds[end] - seconds[start] <= HUMAN.direct_cleavage_hours * 3600:
            yield Flag("short-cycle", event=divides, earlier=born)


def _disagreement(solution: Solution) -> Iterator[Flag]:
    """Smoothing would hide cells that fuse, a run of errors, or a division that was half seen."""
    support = _support(solution)
    stretches = sliding_window_view(support, min(_STRETCH_FRAMES, len(support)))
    worst = int(stretches.mean(1).argmin())
    if stretches[worst].mean() < _WEAKEST_SUPPORT:
        first, last = solution.counted.frames[[worst, worst + stretches.shape[1] - 1]].tolist()
        yield Flag("unclear-count", first=first, last=last)


def _support(solution: Solution) -> Array:
    """The network's probability, in each frame, of the count that is reported."""
    return solution.counted.probabilities[np.arange(len(solution.path)), solution.path]
