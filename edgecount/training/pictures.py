"""Labelled pictures to learn from: rendered ones, and real stills listed in a CSV file."""

import csv
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from edgecount.records import Circle, Floats, Grey
from edgecount.simulate import geometry
from edgecount.simulate.scene import Scene, photograph, random_scene

CLASSES = ("1", "2", "3", "4", "5+")
NO_EMBRYO = len(CLASSES)

_TILE_PX, _TILE_RADIUS_PX = 156, 54
# Most effort goes to the counts that are confused most.
_STAGE_SHARES = {
    **{"1": 0.12, "2": 0.17, "3": 0.19, "4": 0.19, "5": 0.12, "6": 0.05, "7": 0.02, "8": 0.02},
    **{"11": 0.01, "morula": 0.018, "blastocyst": 0.022, "empty": 0.07},
}


@dataclass(frozen=True)
class Picture:
    image: Grey
    circle: Circle | None  # None where there is no embryo
    label: int | None  # an index into CLASSES, or NO_EMBRYO; None where the count is unknown
    embryo: str = ""  # empty for a rendered picture
    cell_centres: Floats | None = None  # [cell, xy] in pixels
    stage: str = ""  # as a real still's table has it, where "late" is not yet merged into "5+"


def render_tiles(count: int, seed: int) -> list[Picture]:
    """Close-ups, for the network."""
    rng = np.random.default_rng(seed)
    circle = Circle(_TILE_PX / 2, _TILE_PX / 2, _TILE_RADIUS_PX)
    return [_render(rng, (_TILE_PX, _TILE_PX), circle, random_scene(rng)) for _ in range(count)]


def render_frames(count: int, seed: int) -> list[Picture]:
    """Whole frames with the embryo anywhere, for the locator."""
    rng = np.random.default_rng(seed)
    pictures = []
    for _ in range(count):
        radius = rng.uniform(34, 50)
        side = int(radius / np.exp(rng.uniform(np.log(0.15), np.log(0.5))))
        x, y = np.clip(rng.normal(0.5, 0.18, 2) * side, 0.85 * radius, side - 0.85 * radius)
        scene = random_scene(rng)
        # Drawn small for speed; shrinking a real frame this far would average its faults away.
        scene = replace(scene, noise=scene.noise / 4, blur=scene.blur * 0.7)
        pictures.append(_render(rng, (side, side), Circle(x, y, radius), scene))
    return pictures


def _render(
    rng: np.random.Generator, shape: tuple[int, int], circle: Circle, scene: Scene
) -> Picture:
    stage = rng.choice(list(_STAGE_SHARES), p=list(_STAGE_SHARES.values()))
    if stage == "empty":
        scene, circle = _decoy(scene, circle, rng)
        return Picture(photograph(scene, None, shape, circle, rng), None, NO_EMBRYO)
    if stage.isdigit():
        embryo = geometry.cleaved(rng, int(stage))
        furrow, unrest = rng.random(2) * (rng.random(2) < (0.15, 0.35))
        embryo = replace(embryo, furrow=furrow, unrest=unrest)
        centres = (embryo.cells.centres[:, :2] * circle.r + circle[:2]).astype(np.float32)
    else:
        embryo = geometry.morula(rng) if stage == "morula" else geometry.blastocyst(rng)
        centres = None
    label = min(len(embryo.cells), len(CLASSES)) - 1
    return Picture(photograph(scene, embryo, shape, circle, rng), circle, label, "", centres)


def _decoy(scene: Scene, circle: Circle, rng: np.random.Generator) -> tuple[Scene, Circle]:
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


def read_stills(table: Path, folder: Path) -> list[Picture]:
    """The columns are file, embryo, cells, quality, x, y and r. Unusable stills are left out."""
    labels = {name: index for index, name in enumerate(CLASSES)}
    labels |= {"late": len(CLASSES) - 1, "empty": NO_EMBRYO}
    with table.open(newline="", encoding="utf-8-sig") as rows:
        return [
            Picture(
                image=np.asarray(cv2.imread(str(folder / row["file"]), cv2.IMREAD_GRAYSCALE)),
                circle=Circle(*(float(row[key]) for key in "xyr")) if row["r"] else None,
                label=labels[row["cells"]] if row["cells"] else None,
                embryo=row["embryo"],
                stage=row["cells"],
            )
            for row in csv.DictReader(rows)
            if row["quality"] != "bad"
        ]
