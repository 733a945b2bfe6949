"""Finds the other embryos of a picture, once one is known.

Most pictures hold one, so each search here begins with a test that costs next to nothing.
"""

import math
from statistics import median

import numpy as np

from edgecount.model import Model
from edgecount.vision.clump import embryo_inside, is_grid, may_be_clump
from edgecount.vision.locate.cascade import Circles, WindowSearch
from edgecount.vision.looks import (
    Candidate,
    Examination,
    look,
    radii_to_edge,
)

MOST_EMBRYOS = 40  # in a picture; those farthest from the middle are left out

_LEAST_ODDS = 3.0  # of each embryo in a group
# The most by which a radius differs from the group's, and the least radii from a centre to the
# picture's edge. A window is only rough, and the network corrects it.
_SIZE_RATIO, _WINDOW_RATIO = 1.45, 1.35
_WHOLE_RADII, _WINDOW_RADII = 0.9, 0.75
# Shares of two circles' summed radii. Circles are a little off, so touching embryos may overlap.
# The two lobes of a hatching blastocyst overlap more than any two zonas.
_APART, _LATE_APART = 0.75, 0.88

_MISSES, _MISSES_IN_GROUP = 2, 12  # places that hold no embryo, before a map is given up
_MAP_RADII_PX = (10, 12, 8.5, 14)  # an embryo that one map misses often shows in another


def embryos_with(
    model: Model, search: WindowSearch, first: Candidate
) -> Examination[list[Candidate]]:
    """Every embryo, nearest the middle first. There are none if `first` is only empty wells."""
    frame, smaller = search.frame, None
    if may_be_clump(frame, first):
        smaller = yield from embryo_inside(model, search, first)
        if is_grid(frame, first):
            if smaller is None:
                return []
            first = smaller
    group = _Group(model, search, smaller or first)
    if not search.has_covered(group.radius):
        search.scan_for(group.radius)
    yield from group.try_windows(search.windows(), _MISSES)
    if smaller or len(group.members) > 1:
        for map_radius_px in _MAP_RADII_PX:
            windows = search.scan_for(group.radius, map_radius_px, lenient=True)
            yield from group.try_windows(windows, _MISSES_IN_GROUP)
    if len(group.members) == 1:
        return [first]  # A lone smaller one may be a cell.
    members = (each for each in group.members if each.odds > _LEAST_ODDS)
    middle = frame.width / 2, frame.height / 2
    return sorted(members, key=lambda each: math.dist(each.circle[:2], middle))[:MOST_EMBRYOS]


class _Group:
    """Embryos of about one size that do not overlap. All but the first are wholly in view."""

    def __init__(self, model: Model, search: WindowSearch, first: Candidate) -> None:
        self._model, self._search = model, search
        self.members = [first]

    @property
    def radius(self) -> float:
        return median(each.circle.r for each in self.members)

    def try_windows(self, windows: Circles, most_misses: int) -> Examination[None]:
        """Tries the likeliest places first, until `most_misses` in a row have held no embryo."""
        misses = 0
        for place in self._search.places(self._with_room(windows)):
            if misses == most_misses:
                return
            if len(self._with_room(np.array([place]))):  # A newer member may have taken it.
                found = yield from look(self._model, self._search.frame, place)
                misses += 1
                if found and self._admits(found):
                    self.members.append(found)
                    misses = 0

    def _with_room(self, windows: Circles) -> Circles:
        """Those worth a look."""
        frame, radius = self._search.frame, self.radius
        x, y, r = windows.T
        to_edge = np.minimum(np.minimum(x, frame.width - x), np.minimum(y, frame.height - y))
        keep = (
            (to_edge > _WINDOW_RADII * r)
            & (r < radius * _WINDOW_RATIO)
            & (r > radius / _WINDOW_RATIO)
        )
        for other in (each.circle for each in self.members):
            keep &= np.hypot(x - other.x, y - other.y) > _APART * (r + other.r)
        return np.asarray(windows[keep])

    def _admits(self, found: Candidate) -> bool:
        return (
            found.odds > _LEAST_ODDS
            and 1 / _SIZE_RATIO < found.circle.r / self.radius < _SIZE_RATIO
            and radii_to_edge(self._search.frame, found.circle) > _WHOLE_RADII
            and all(_are_apart(found, each) for each in self.members)
        )


def _are_apart(*pair: Candidate) -> bool:
    one, other = (each.circle for each in pair)
    is_late = any(each.has_many_cells for each in pair)
    return math.dist(one[:2], other[:2]) > (_LATE_APART if is_late else _APART) * (one.r + other.r)
