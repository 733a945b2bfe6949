"""Labelled pictures to learn from, and the rendering of them."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from edgecount.domain.arrays import Floats, Grey
from edgecount.domain.pictures import Circle
from edgecount.labels.counts import EMPTY, Span
from edgecount.simulate import geometry
from edgecount.simulate.scene import Scene, photograph, random_scene

USUAL_TOP = 5  # the last class of the shipped model, and of both papers
_TILE_PX, TILE_RADIUS_PX = 156, 54
# Most effort goes to the counts that are confused most.
_STAGE_SHARES = {
    **{"1": 0.12, "2": 0.17, "3": 0.19, "4": 0.19, "5": 0.12, "6": 0.05, "7": 0.02, "8": 0.02},
    **{"11": 0.01, "morula": 0.018, "blastocyst": 0.022, "empty": 0.07},
}
_COUNTED_SHARE = 0.13  # of a later count, for a model that has a class for it


@dataclass(frozen=True)
class LabelledPicture:
    image: Grey
    circle: Circle | None  # None where there is no embryo
    cells: Span
    embryo: str = ""  # empty for a rendered picture
    cell_centres: Floats | None = None  # [cell, xy] in pixels


def render_tiles(count: int, seed: int) -> list[LabelledPicture]:
    rng = np.random.default_rng(seed)
    return [render_tile(rng, USUAL_TOP) for _ in range(count)]


def render_tile(rng: Generator, top: int) -> LabelledPicture:
    """A close-up, for a network whose last class is `top`."""
    circle = Circle(_TILE_PX / 2, _TILE_PX / 2, TILE_RADIUS_PX)
    return render_picture(rng, (_TILE_PX, _TILE_PX), circle, random_scene(rng), top)


def render_picture(
    rng: Generator, shape: tuple[int, int], circle: Circle, scene: Scene, top: int
) -> LabelledPicture:
    shares = _STAGE_SHARES | {str(n): _COUNTED_SHARE for n in range(USUAL_TOP + 1, top + 1)}
    stage = rng.choice(list(shares), p=np.array(list(shares.values())) / sum(shares.values()))
    if stage == "empty":
        scene, circle = _decoy(scene, circle, rng)
        return LabelledPicture(photograph(scene, None, shape, circle, rng), None, EMPTY)
    if stage.isdigit():
        embryo = geometry.cleaved(rng, int(stage))
        furrow, unrest = rng.random(2) * (rng.random(2) < (0.15, 0.35))
        embryo = replace(embryo, furrow=furrow, unrest=unrest)
        centres = (embryo.cells.centres[:, :2] * circle.r + circle[:2]).astype(np.float32)
    else:
        embryo = geometry.morula(rng) if stage == "morula" else geometry.blastocyst(rng)
        centres = None
    cells = Span(len(embryo.cells), len(embryo.cells))
    return LabelledPicture(
        photograph(scene, embryo, shape, circle, rng), circle, cells, "", centres
    )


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
