"""A whole frame: the embryo, its surroundings, and the camera's faults."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from edgecount.domain.arrays import Array, Floats, Grey
from edgecount.domain.pictures import Circle
from edgecount.simulate.embryo import Zona, draw_embryo
from edgecount.simulate.geometry import Bodies, SimulatedEmbryo, cleaved, new_bodies
from edgecount.simulate.optics import Canvas, Contrast, Optics, random_optics, texture
from edgecount.simulate.outline import polar, round_outlines


@dataclass(frozen=True)
class Well:
    centre: Array
    radius: float
    softness: float
    darkness: float  # of the wall, 0 to 1
    glint: float  # the bright arc on the rim
    roughness: float


@dataclass(frozen=True)
class Scene:
    """All that stays the same through a recording. The embryo's centre is the origin."""

    optics: Optics
    well: Well | None
    neighbours: list[tuple[Array, SimulatedEmbryo]]
    debris: Bodies
    bubbles: Bodies
    zona: Bodies
    zona_strength: float
    grit: float  # granules between the cells and the zona
    lighting: Array  # change in shade along x and y
    exposure: float
    blur: float
    noise: float
    lighting_reach: float = 2  # the distance over which the lighting changes


def random_scene(rng: Generator, contrast: Contrast | None = None) -> Scene:
    optics = random_optics(rng, contrast)
    well = random_well(rng, optics) if rng.random() < 0.65 else None
    neighbours = []
    if well is None and rng.random() < 0.6:
        angles = rng.uniform(0, 2 * np.pi) + np.cumsum(rng.uniform(1.1, 2.1, rng.integers(1, 4)))
        neighbours = [
            (polar(rng.uniform(1.95, 2.4), angle), cleaved(rng, int(rng.integers(1, 5))))
            for angle in angles
        ]
    count = rng.integers(4, 26) if rng.random() < 0.3 else rng.integers(0, 3)
    angles = rng.uniform(0, 2 * np.pi) + rng.normal(0, rng.uniform(0.2, 1.2), count)
    places = polar(0.95 + rng.exponential(0.25, count), angles).T
    places[:, 2] = rng.normal(0, 0.35, count)
    bubble_radii = rng.uniform(0.12, 1.2, int(rng.random() < 0.08))
    bubble_places = polar(bubble_radii + rng.uniform(0.9, 1.5), rng.uniform(0, 7) + bubble_radii).T
    dark = optics.contrast is Contrast.DARK_FIELD
    return Scene(
        optics=optics,
        well=well,
        neighbours=neighbours,
        debris=new_bodies(rng, places, 0.02 + 0.11 * rng.random(count) ** 2),
        bubbles=new_bodies(rng, bubble_places, bubble_radii),
        zona=new_bodies(rng, np.array([[0, 0, optics.focus + rng.normal(0, 0.2)]]), np.ones(1)),
        zona_strength=rng.uniform(0.04, 0.32),
        grit=rng.uniform(0.2, 0.9) if rng.random() < 0.35 else 0.0,
        lighting=rng.normal(0, 0.09, 2),
        exposure=rng.uniform(12, 40) if dark else rng.uniform(55, 175),
        blur=0.004 + 0.028 * rng.random() ** 4,
        noise=0.004 + 0.05 * rng.random() ** 4,
    )


def photograph(
    scene: Scene,
    embryo: SimulatedEmbryo | None,
    shape: tuple[int, int],
    circle: Circle,
    rng: Generator,
) -> Grey:
    """A frame of `shape` with the embryo, or the place where it would lie, at `circle`."""
    canvas = Canvas(shape, circle, scene.optics)
    draw_contents(canvas, scene, embryo)
    return expose(transmitted_light(canvas, scene), scene, circle.r, rng)


def draw_contents(canvas: Canvas, scene: Scene, embryo: SimulatedEmbryo | None) -> None:
    """The embryo, its neighbours and the debris."""
    if embryo is not None:
        for place, resident in [*scene.neighbours, (np.zeros(3), embryo)]:
            draw_embryo(canvas, resident, place, Zona(scene.zona, scene.zona_strength, scene.grit))
    for at, outline in enumerate(round_outlines(scene.debris, 0.12)):
        canvas.draw(scene.debris.centres[at], outline, scene.debris.traits[at], 0.8, 0, 0.5)


def transmitted_light(canvas: Canvas, scene: Scene) -> Floats:
    """What passes the drawn bodies, the well and the bubbles. Clear medium gives about 1."""
    slope_x, slope_y = scene.lighting.astype(np.float32)
    shade = canvas.shade + slope_x * np.tanh(canvas.x / scene.lighting_reach) * 2
    shade += slope_y * np.tanh(canvas.y[:, None] / scene.lighting_reach) * 2
    light: Floats = np.exp(1.6 * np.tanh(shade / 1.6))
    if scene.well:
        light *= well_light(canvas, scene.well)
    for bubble in zip(scene.bubbles.centres, scene.bubbles.radii, strict=True):
        light *= _bubble_light(canvas, *bubble)
    return light


def expose(light: Floats, scene: Scene, radius_px: float, rng: Generator) -> Grey:
    blurred = cv2.GaussianBlur(light, (0, 0), max(scene.blur * radius_px, 0.3))
    noisy = blurred + rng.standard_normal(light.shape, dtype=np.float32) * scene.noise
    return np.asarray(np.clip(noisy * scene.exposure + 2, 0, 255), np.uint8)


def random_well(rng: Generator, optics: Optics) -> Well:
    radius = 1.2 + 1.7 * rng.random() ** 1.5
    # Embryos roll to the wall, and often lie partly in its shadow.
    gap = radius - rng.uniform(0.6, 1.1) if rng.random() < 0.65 else rng.uniform(0, radius - 1)
    return Well(
        centre=polar(gap, rng.uniform(0, 2 * np.pi)),
        radius=radius,
        softness=rng.uniform(0.02, 0.12),
        darkness=rng.uniform(0.4, 0.97),
        glint=rng.uniform(0, 0.1 if optics.contrast is Contrast.BRIGHT_FIELD else 2),
        roughness=rng.uniform(0, 0.18),
    )


def well_light(canvas: Canvas, well: Well) -> Floats:
    x = canvas.x - np.float32(well.centre[0])
    y = canvas.y[:, None] - np.float32(well.centre[1])
    distance = np.sqrt(x * x + y * y) + 1e-6
    beyond = (distance - well.radius) / well.softness
    wall = 0.5 + 0.5 * np.tanh(beyond)
    light_x, light_y = canvas.optics.towards_light.astype(np.float32)
    facing = (x * light_x + y * light_y) / distance
    marks = texture(wall.shape, 0.04 * canvas.scale, well.centre * 50)
    if well.glint > 0.1:
        marks = 0.3 * marks + 0.5 * np.sin(beyond * 3 + 0.6 * marks)
    wall_light = (
        (1 - well.darkness) * (1 + well.roughness * marks) * (1 + 0.45 * well.glint * facing)
    )
    glint = well.glint * np.maximum(facing + 0.3, 0) / (1 + beyond * beyond) ** 2
    if canvas.optics.contrast is Contrast.DARK_FIELD:
        glint = glint + (1 + 2 * well.glint) / (1 + beyond * beyond) ** 2
    return np.asarray(1 - wall + wall * wall_light + glint, np.float32)


def _bubble_light(canvas: Canvas, centre: Array, radius: float) -> Floats:
    """Air bends light so strongly that a bubble is a thick ring with a sharp outside."""
    out = np.hypot(canvas.x - centre[0], canvas.y[:, None] - centre[1]) / radius
    ring = np.clip((1 - out) * radius * canvas.scale, 0, 1) * np.minimum(out * 1.3, 1) ** 4
    strength = 4 if canvas.optics.contrast is Contrast.DARK_FIELD else -0.85
    return np.asarray(1 + strength * ring, np.float32)
