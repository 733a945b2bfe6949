"""Finds supposed focal planes that show another embryo than the rest do."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from edgecount.analysis.frames.change import changes
from edgecount.analysis.frames.plane_table import PlaneTable, circle_distance
from edgecount.domain.scores import by_count

_MOST_SAMPLES, _FEWEST_SAMPLES = 48, 3
_STRETCH_SAMPLES = 16
_UNLIKE_SHARE, _MISCOUNTED_SHARE = 0.8, 0.5
_UNLIKE_CHANGE, _APART_RADII = 0.55, 0.07
_SOME_CHANGE, _FAR_RADII = 0.2, 0.12  # one-cell embryos look much alike


def find_strangers(table: PlaneTable) -> list[int]:
    """Their columns. The embryo is the one in most planes, or else in the most central."""
    columns = range(len(table.planes))
    # Distant planes of one embryo may look nothing alike, but those between link them.
    groups = [{column} for column in columns]
    conflicts = []
    for pair in sorted(combinations(columns, 2), key=lambda pair: _depth_between(table, pair)):
        first, second = pair
        shared = np.flatnonzero(table.counted[:, first] & table.counted[:, second])
        if second in groups[first] or len(shared) < _FEWEST_SAMPLES:
            continue
        if _differ(table, shared[:: -(-len(shared) // _MOST_SAMPLES)].tolist(), first, second):
            conflicts += [(first, second), (second, first)]
        else:
            joined = groups[first] | groups[second]
            groups = [joined if column in joined else groups[column] for column in columns]
    # A plane that was never counted beside another has no say.
    contested = {first for first, second in conflicts if second not in groups[first]}
    own = max((group for group in groups if group & contested), key=len, default=set())
    rivals = [groups[second] for first, second in conflicts if first in own and second not in own]
    return sorted(set().union(*rivals))


def _depth_between(table: PlaneTable, pair: Sequence[int]) -> int:
    return abs(table.planes[pair[0]].depth - table.planes[pair[1]].depth)


def _differ(table: PlaneTable, rows: list[int], first: int, second: int) -> bool:
    """Focus can change how the cells look, but seldom their place or their number as well."""
    sketches = [table.sketch(row, column) for row in rows for column in (first, second)]
    change = changes(sketches)[::2]
    distance = circle_distance(table.circles[rows, first], table.circles[rows, second])
    counts = by_count(np.exp(table.scores[rows])).argmax(2)
    miscounted = counts[:, first] != counts[:, second]
    unlike = change > _UNLIKE_CHANGE
    far = (change > _SOME_CHANGE) & (distance > _FAR_RADII)
    elsewhere = far | (unlike & (distance > _APART_RADII))
    stretches = sliding_window_view(elsewhere, min(_STRETCH_SAMPLES, len(rows)))
    # A hidden cell makes the counts differ for a stretch, so they must differ as a rule.
    at_odds = unlike.mean() >= _UNLIKE_SHARE and miscounted.mean() >= _MISCOUNTED_SHARE
    return bool(at_odds or stretches.mean(1).max() >= _UNLIKE_SHARE)
