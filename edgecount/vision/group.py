"""Finds the other embryos of a picture, once one is known.

Most pictures hold one, so each search here begins with a test that costs next to nothing.
"""

import math
from statistics import median

import numpy as np

from edgecount.model import Model
from edgecount.vision.crop import Pyramid
from edgecount.vision.locate.cascade import Circles, WindowSearch
from edgecount.vision.looks import (
    SMALL_RADIUS_PX,
    SMALLEST_RADIUS_PX,
    Candidate,
    Examination,
    look,
    radii_to_edge,
)
from edgecount.vision.quality import evenness, is_finely_detailed

MOST_EMBRYOS = 40  # in a picture; those farthest from the middle are left out

_SURE_ODDS = 4.3  # 99% of real embryos have more, and a clump of a few embryos has less
_LEAST_ODDS = 3.0  # of each embryo in a group
_SIZE_RATIO = 1.45  # the most by which an embryo's radius differs from its group's
_WINDOW_RATIO = 1.35  # the same for a window, as the network corrects its size
_WHOLE_RADII = 0.9  # from the centre to the picture's edge
# Shares of two circles' summed radii. Circles are a little off, so touching embryos may overlap.
# The two lobes of a hatching blastocyst overlap more than any two zonas.
_APART, _LATE_APART = 0.75, 0.88

_CROWD_RADIUS_PX = 5.5 * SMALLEST_RADIUS_PX
# The evenness and odds below which so large a circle is searched for embryos
_GRID_LIMITS, _PACKED_LIMITS = ((0.25, math.inf), (0.36, 5.5)), (0.43, 6.0)

_MISSES, _MISSES_IN_GROUP = 2, 12  # places that hold no embryo, before a map is given up
_PLACES_PER_SIZE = 3
_MAP_RADII_PX = (10, 12, 8.5, 14)  # an embryo that one map misses often shows in another


def embryos_with(
    model: Model, search: WindowSearch, first: Candidate
) -> Examination[list[Candidate]]:
    """Every embryo, nearest the middle first. `first` stands if there are not several."""
    frame = search.frame
    smaller = (yield from _smaller(model, search, first)) if _may_be_clump(frame, first) else None
    group = _Group(model, search, smaller or first)
    if not search.has_covered(group.radius):
        search.scan_for(group.radius)
    yield from group.try_windows(search.windows(), _MISSES)
    if smaller or len(group.members) > 1:
        for map_radius_px in _MAP_RADII_PX:
            windows = search.scan_for(group.radius, map_radius_px, lenient=True)
            yield from group.try_windows(windows, _MISSES_IN_GROUP)
    if len(group.members) == 1:
        return [first]
    members = (each for each in group.members if each.odds > _LEAST_ODDS)
    middle = frame.width / 2, frame.height / 2
    return sorted(members, key=lambda each: math.dist(each.circle[:2], middle))[:MOST_EMBRYOS]


def _may_be_clump(frame: Pyramid, found: Candidate) -> bool:
    """The network has its doubts about a few embryos together, but takes a crowd for a morula.

    Unlike a morula, a grid of wells has clear medium in it. Packed embryos have less, but their
    detail is finer."""
    if found.odds < _SURE_ODDS:
        return True
    if found.circle.r < _CROWD_RADIUS_PX:
        return False
    even = evenness(frame, found.circle)
    if any(even < most and found.odds < odds for most, odds in _GRID_LIMITS):
        return True
    most, odds = _PACKED_LIMITS
    return even < most and found.odds < odds and is_finely_detailed(frame, found.circle)


def _smaller(model: Model, search: WindowSearch, clump: Candidate) -> Examination[Candidate | None]:
    """The surest embryo inside `clump`, which gives the size of the rest."""
    inside, radius = [], clump.circle.r
    while radius > _SIZE_RATIO * SMALLEST_RADIUS_PX:
        radius = max(radius / _SIZE_RATIO, SMALL_RADIUS_PX)
        for place in search.places_within(clump.circle, radius)[:_PLACES_PER_SIZE]:
            found = yield from look(model, search.frame, place)
            if found and found.circle.r * _SIZE_RATIO < clump.circle.r:
                inside.append(found)
    sure = (each for each in inside if not _may_be_clump(search.frame, each))
    return max(sure, key=lambda each: each.odds, default=None)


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
        keep = (to_edge > 0.75 * r) & (r < radius * _WINDOW_RATIO) & (r > radius / _WINDOW_RATIO)
        for other, _, _ in self.members:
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
    is_late = any(each.scores.argmax() == len(each.scores) - 1 for each in pair)
    return math.dist(one[:2], other[:2]) > (_LATE_APART if is_late else _APART) * (one.r + other.r)
