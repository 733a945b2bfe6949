"""Tells several embryos together from one. The network learned only from single embryos."""

import math
from typing import NamedTuple

from edgecount.model import Model
from edgecount.vision.crop import Pyramid
from edgecount.vision.locate.cascade import WindowSearch
from edgecount.vision.looks import (
    SMALL_RADIUS_PX,
    SMALLEST_RADIUS_PX,
    SURE_ODDS,
    Candidate,
    Examination,
    look,
)
from edgecount.vision.quality import embryo_is_blurred, evenness, is_finely_detailed

_CROWD_RADIUS_PX = 5.5 * SMALLEST_RADIUS_PX  # a smaller circle cannot hold a crowd
_LEAST_EVENNESS = 0.15  # the lowest that we saw in a real embryo was 0.16
_SIZE_STEP, _PLACES_PER_SIZE = 1.45, 2


class _Limits(NamedTuple):
    """Circles within these are searched. Few single embryos are, and they only take longer."""

    evenness: float
    odds: float = math.inf
    least_radius_px: float = _CROWD_RADIUS_PX


_GRIDS = _Limits(0.25), _Limits(0.36, odds=5.5)
_PACKS = _Limits(0.43, odds=6), _Limits(0.52, least_radius_px=230)


def may_be_clump(frame: Pyramid, found: Candidate) -> bool:
    """The network has its doubts about a few embryos together, but takes a crowd for a morula.

    Unlike a morula, a grid of wells has clear medium in it. Packed embryos have less, but their
    detail is finer."""
    if found.odds < SURE_ODDS:
        return True
    if found.circle.r < _CROWD_RADIUS_PX:
        return False
    even = evenness(frame, found.circle)

    def is_within(limits: tuple[_Limits, ...]) -> bool:
        return any(
            found.circle.r >= each.least_radius_px
            and even < each.evenness
            and found.odds < each.odds
            for each in limits
        )

    return is_within(_GRIDS) or (is_within(_PACKS) and is_finely_detailed(frame, found.circle))


def is_grid(frame: Pyramid, found: Candidate) -> bool:
    """It has many cells, sharply seen, and yet more clear medium among them than any embryo."""
    return (
        found.circle.r >= _CROWD_RADIUS_PX
        and found.has_many_cells
        and evenness(frame, found.circle) < _LEAST_EVENNESS
        and not embryo_is_blurred(frame, found.circle)
    )


def embryo_inside(
    model: Model, search: WindowSearch, clump: Candidate
) -> Examination[Candidate | None]:
    """The surest embryo inside `clump`, which gives the size of the rest."""
    inside, radius = [], clump.circle.r
    while radius > _SIZE_STEP * SMALLEST_RADIUS_PX:
        radius = max(radius / _SIZE_STEP, SMALL_RADIUS_PX)
        for place in search.places_within(clump.circle, radius)[:_PLACES_PER_SIZE]:
            found = yield from look(model, search.frame, place)
            if found and found.circle.r * _SIZE_STEP < clump.circle.r:
                inside.append(found)
    sure = (each for each in inside if not may_be_clump(search.frame, each))
    return max(sure, key=lambda each: each.odds, default=None)
