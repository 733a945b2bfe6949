"""Finds where one embryo ends and the next begins, in frames that are numbered straight on."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from edgecount.analysis.frames.plane_table import all_scores
from edgecount.analysis.frames.planes import Frame
from edgecount.domain.arrays import Array, Floats
from edgecount.domain.flags import Flag
from edgecount.domain.pictures import Status
from edgecount.domain.reasons import Reason

_WINDOW_FRAMES, _FEWEST_FRAMES = 8, 3
_ONE_CELL, _SEVERAL_CELLS = 0.7, 0.3  # the mean probability of one cell
_UNWATCHED_HOURS = 3  # with no pictures, or blank ones
_NOTICED_HOURS, _LONGEST_OUTING_HOURS = 1, 6  # with an empty well


class Absence(NamedTuple):
    end: int  # the index of the next frame with an embryo
    flag: Flag | None
    splits: bool = True  # or else it is only worth a flag


def is_one_cell(frames: Iterable[Frame]) -> bool | None:
    """Whether the first counted frames show one cell. None if there are none."""
    counted = (each.detection.scores[0] for each in frames if each.detection)
    first = list(islice(counted, _WINDOW_FRAMES))
    return bool(np.exp(first).mean() > _ONE_CELL) if first else None


def find_absences(frames: Sequence[Frame], hours: Array, gap_hours: float) -> Iterator[Absence]:
    """An embryo that returns from a medium change has as many cells as when it left."""
    detections = [each.detection for each in frames if each.detection]
    if len(detections) < 2:
        return
    counted = np.flatnonzero([each.detection is not None for each in frames])
    empty = np.cumsum([e.status is Status.NO_EMBRYO and e.reason != Reason.BLANK for e in frames])
    step = np.median(np.diff(hours))
    away, empty_frames = np.diff(hours[counted]) - step, np.diff(empty[counted])
    begun = 0
    for at in (np.flatnonzero((empty_frames > 0) | (away >= _UNWATCHED_HOURS)) + 1).tolist():
        before = np.exp(all_scores(detections[max(begun, at - _WINDOW_FRAMES) : at]))
        after = np.exp(all_scores(detections[at : at + _WINDOW_FRAMES]))
        end, empty_hours = int(counted[at]), empty_frames[at - 1] * step
        if absence := _judge(end, before, after, away[at - 1] > gap_hours, empty_hours):
            begun = at if absence.splits else begun
            yield absence


def _judge(
    end: int, before: Floats, after: Floats, is_long: bool, empty_hours: float
) -> Absence | None:
    one_cell = min(after[:, 0].mean(), after[:_FEWEST_FRAMES, 0].mean()) > _ONE_CELL
    maybe_same = Flag("maybe-same")
    if is_long:
        return Absence(end, None if one_cell else maybe_same)
    if not one_cell or min(len(before), len(after)) < _FEWEST_FRAMES:
        return None
    if before[:, 0].mean() < _SEVERAL_CELLS:
        # Two cells can fuse into one while nobody looks.
        sure = empty_hours >= _NOTICED_HOURS and before.mean(0).argmax() > 1
        return Absence(end, None if sure or empty_hours >= _LONGEST_OUTING_HOURS else maybe_same)
    if empty_hours >= _LONGEST_OUTING_HOURS:
        return Absence(end, maybe_same)
    if empty_hours >= _NOTICED_HOURS:
        return Absence(end, Flag("maybe-other"), splits=False)
    return None
