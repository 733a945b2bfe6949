"""Finds where one embryo ends and the next begins, in frames that are numbered straight on."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from edgecount.domain.arrays import Array
from edgecount.domain.pictures import BLANK, Content, Status

MAYBE_SAME = "It began after a break, and may be the embryo that was there before."
_MAYBE_OTHER = (
    "The well stood empty for a while, and the one cell after that may be another embryo."
)
_WINDOW_FRAMES, _FEWEST_FRAMES = 8, 3
_ONE_CELL, _SEVERAL_CELLS = 0.7, 0.3  # the mean probability of one cell
_UNWATCHED_HOURS = 3  # with no pictures, or blank ones
_NOTICED_HOURS, _LONGEST_OUTING_HOURS = 1, 6  # with an empty well


class Absence(NamedTuple):
    at: int  # the index of the new embryo's first frame
    doubt: str | None
    splits: bool = True  # or else it is only worth a doubt


def after_gaps(hours: Array, gap_hours: float) -> list[int]:
    return [int(index) + 1 for index in np.flatnonzero(np.diff(hours) > gap_hours)]


def is_one_cell(observations: Sequence[Content]) -> bool | None:
    """Whether the first counted frames show one cell. None if there are none."""
    counted = (seen.scores[0] for seen in observations if seen.scores is not None)
    first = list(islice(counted, _WINDOW_FRAMES))
    return bool(np.exp(first).mean() > _ONE_CELL) if first else None


def after_absences(
    observations: Sequence[Content], hours: Array, gap_hours: float
) -> Iterator[Absence]:
    """An embryo that returns from a medium change has as many cells as when it left."""
    counted = np.flatnonzero([seen.scores is not None for seen in observations])
    if len(counted) < 2:
        return
    empty = np.cumsum([e.status is Status.NO_EMBRYO and e.reason != BLANK for e in observations])
    step = np.median(np.diff(hours))
    away, empty_frames = np.diff(hours[counted]) - step, np.diff(empty[counted])
    begun = 0
    for at in np.flatnonzero((empty_frames > 0) | (away >= _UNWATCHED_HOURS)) + 1:
        before, after = (
            np.exp([observations[index].scores for index in window])
            for window in (counted[begun:at][-_WINDOW_FRAMES:], counted[at : at + _WINDOW_FRAMES])
        )
        empty_hours = empty_frames[at - 1] * step
        if start := _judge(int(counted[at]), before, after, away[at - 1], empty_hours, gap_hours):
            begun = int(at) if start.splits else begun
            yield start


def _judge(
    index: int, before: Array, after: Array, hours: float, empty_hours: float, gap_hours: float
) -> Absence | None:
    one_cell = min(after[:, 0].mean(), after[:_FEWEST_FRAMES, 0].mean()) > _ONE_CELL
    if hours > gap_hours:
        return Absence(index, None if one_cell else MAYBE_SAME)
    if not one_cell or min(len(before), len(after)) < _FEWEST_FRAMES:
        return None
    if before[:, 0].mean() < _SEVERAL_CELLS:
        # Two cells can fuse into one while nobody looks.
        sure = empty_hours >= _NOTICED_HOURS and before.mean(0).argmax() > 1
        return Absence(index, None if sure or empty_hours >= _LONGEST_OUTING_HOURS else MAYBE_SAME)
    if empty_hours >= _LONGEST_OUTING_HOURS:
        return Absence(index, MAYBE_SAME)
    if empty_hours >= _NOTICED_HOURS:
        return Absence(index, _MAYBE_OTHER, splits=False)
    return None
