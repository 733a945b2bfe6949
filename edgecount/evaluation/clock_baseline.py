"""A baseline that never sees a picture: each embryo divides when the others usually do."""

from collections.abc import Sequence
from functools import cache
from statistics import median
from typing import NamedTuple

import numpy as np

from edgecount.domain.events import ORDER
from edgecount.evaluation.outcome import Counts, Outcome
from edgecount.labels.counts import STAGE_AT

_FOLDS = 10


class Guess(NamedTuple):
    counts: Counts  # of the scored frames
    hours: dict[str, float]  # of each division; empty where it goes by frame numbers


def guess_by_clock(outcomes: Sequence[Outcome], top: int) -> list[Guess] | None:
    """No embryo's guess uses its own labels, nor its patient's. None if there are no others."""
    groups = {name: at for at, name in enumerate(sorted({each.group for each in outcomes}))}
    if len(groups) < 2 or not all(each.is_recording for each in outcomes):
        return None

    @cache
    def usual(fold: int, timed: bool) -> dict[str, float]:
        others = [each for each in outcomes if groups[each.group] % _FOLDS != fold]
        return _usual_times(others, timed)

    guesses = []
    for outcome in outcomes:
        fold = groups[outcome.group] % _FOLDS
        times, hours = outcome.frames.astype(float), dict[str, float]()
        if outcome.hours is not None and (hours := usual(fold, True)):
            times = outcome.hours.round(4)
        counts = np.ones(len(times), np.int8)
        for event, time in (hours or usual(fold, False)).items():
            counts[times >= time] = min(STAGE_AT[event.lower()], top)
        guesses.append(Guess(counts, hours))
    return guesses


def _usual_times(outcomes: Sequence[Outcome], timed: bool) -> dict[str, float]:
    times: dict[str, list[float]] = {}
    for timing in (timing for outcome in outcomes for timing in outcome.timings):
        if (time := timing.true_hours if timed else timing.true_frame) is not None:
            times.setdefault(timing.event, []).append(time)
    return {event: median(times[event]) for event in ORDER if event in times}
