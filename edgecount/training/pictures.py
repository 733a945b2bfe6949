"""Labelled pictures to learn from, and the rendering of them."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from edgecount.domain.arrays import Floats, Grey
from edgecount.domain.events import MORULA, MOST_CELLS, STAGES
from edgecount.domain.pictures import Circle
from edgecount.labels.counts import EMPTY, NO_SIGNS, Signs, Span
from edgecount.simulate import geometry
from edgecount.simulate.geometry import SimulatedEmbryo
from edgecount.simulate.scene import Scene, photograph, random_scene

TILE_RADIUS_PX, ZYGOTE_RADIUS_PX = 54, 78  # a zygote is looked at closely too
_TILE_RADII = 1.45
# Of empty wells, and then each stage. Most effort goes to those that are confused most.
_SHARES = np.array([6, 16, 10, 11, 11, 9, 7, 6, 6, 6, 3.5, 3, 2, 2, 1.5])
_KINDS = {"human": 0.66, "poor": 0.22, "mouse": 0.07, "bovine": 0.05}
_DECAYED_SHARE = 0.05
# The shares of the area that are surely of each grade of fragmentation.
_GRADES = (0, 0.15), (0.22, 0.42), (0.5, 1)


@dataclass(frozen=True)
class LabelledPicture:
    image: Grey
    circle: Circle | None  # None where there is no embryo
    stages: Span
    embryo: str = ""  # empty for a rendered picture
    signs: Signs = NO_SIGNS
    cell_centres: Floats | None = None  # [cell, xy] in pixels


def render_tiles(count: int, seed: int) -> list[LabelledPicture]:
    rng = np.random.default_rng(seed)
    return [render_tile(rng) for _ in range(count)]


def render_tile(rng: Generator) -> LabelledPicture:
    """A close-up."""
    stage = random_stage(rng)
    radius = ZYGOTE_RADIUS_PX if stage == 1 else TILE_RADIUS_PX
    side = round(2 * _TILE_RADII * radius)
    circle = Circle(side / 2, side / 2, radius)
    return render_picture(rng, (side, side), circle, random_scene(rng), stage)


def random_stage(rng: Generator) -> int:
    """0 is an empty well."""
    return int(rng.choice(len(STAGES) + 1, p=_SHARES / _SHARES.sum()))


def render_picture(
    rng: Generator, shape: tuple[int, int], circle: Circle, scene: Scene, stage: int
) -> LabelledPicture:
    if not stage:
        scene, circle = _decoy(scene, circle, rng)
        return LabelledPicture(photograph(scene, None, shape, circle, rng), None, EMPTY)
    embryo = _embryo_at(stage, rng)
    image = photograph(scene, embryo, shape, circle, rng)
    if embryo.maturity:
        return LabelledPicture(image, circle, Span(stage, stage))
    centres = (embryo.cells.centres[:, :2] * circle.r + circle[:2]).astype(np.float32)
    return LabelledPicture(image, circle, Span(stage, stage), "", _signs(embryo), centres)


def _embryo_at(stage: int, rng: Generator) -> SimulatedEmbryo:
    kind = str(rng.choice(list(_KINDS), p=list(_KINDS.values())))
    cells = stage if stage < MOST_CELLS else int(rng.integers(MOST_CELLS, 17))
    embryo = geometry.cleaved(rng, cells, kind)
    furrow, unrest, slack, decay = rng.random(4) * (
        rng.random(4) < (0.15, 0.35, 0.15, _DECAYED_SHARE)
    )
    if stage >= MORULA:
        maturity = stage - MOST_CELLS + rng.random()
        return replace(embryo, maturity=maturity, slack=slack, decay=decay)
    maturity = rng.random() * (stage == MOST_CELLS and rng.random() < 0.5)
    shows = stage == 1 and not furrow and rng.random() < 0.55
    return replace(
        embryo,
        furrow=furrow,
        unrest=unrest,
        decay=decay,
        maturity=maturity,
        pronuclei=min(rng.uniform(0.45, 1.5), 1) * shows,
    )


def _signs(embryo: SimulatedEmbryo) -> Signs:
    if len(embryo.cells) == 1:
        return Signs(pronuclei=embryo.pronuclei > 0)
    grades = (at for at, (low, high) in enumerate(_GRADES) if low <= embryo.fragment_share <= high)
    return Signs(fragmentation=next(grades, None))


def _decoy(scene: Scene, circle: Circle, rng: Generator) -> tuple[Scene, Circle]:
    """Aims at what is most like an embryo: a well or bubble is like one cell, debris like many."""
    chance = rng.random()
    if chance < 0.1:
        while not len(scene.bubbles):
            scene = random_scene(rng)
        target = scene.bubbles.centres[0]
        scale = circle.r * rng.uniform(0.6, 1) / scene.bubbles.radii[0]
    elif chance < 0.4:
        while len(scene.debris) < 4:
            scene = random_scene(rng)
        target, scale = scene.debris.centres[0], circle.r / rng.uniform(0.15, 0.5)
    elif chance < 0.9 and scene.well:
        target, scale = scene.well.centre, circle.r * rng.uniform(0.55, 0.9) / scene.well.radius
    else:
        return scene, circle
    return scene, Circle(circle.x - target[0] * scale, circle.y - target[1] * scale, scale)
