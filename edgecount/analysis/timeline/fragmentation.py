"""The grade of fragmentation in each frame, and of the embryo."""

from collections.abc import Sequence
from statistics import median_low

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from edgecount.domain.pictures import FRAGMENTATION

_NEARBY_FRAMES = 8  # on each side; fragments come and go from view as the embryo rolls


def frame_grades(grades: Sequence[int | None]) -> list[str | None]:
    """Takes the network's for the frames of cleavage stages, and None for the others."""
    known = np.array([each for each in grades if each is not None])
    if not len(known):
        return [None] * len(grades)
    nearby = sliding_window_view(np.pad(known, _NEARBY_FRAMES, "reflect"), 2 * _NEARBY_FRAMES + 1)
    usual = iter(np.sort(nearby, axis=1)[:, _NEARBY_FRAMES].tolist())
    return [None if each is None else FRAGMENTATION[next(usual)] for each in grades]


def embryo_grade(grades: Sequence[str | None]) -> str | None:
    known = [FRAGMENTATION.index(each) for each in grades if each]
    return FRAGMENTATION[median_low(known)] if known else None
