"""A whole frame: the embryo, its surroundings, and the camera's faults."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from edgecount.domain.arrays import Array, Floats, Grey
from edgecount.domain.pictures import Circle
from edgecount.simulate.geometry import PACK_RADIUS, Bodies, SimulatedEmbryo, cleaved, new_bodies
from edgecount.simulate.optics import Canvas, Contrast, Optics, random_optics, texture
from edgecount.simulate.outline import ANGLES, cell_outlines, round_outlines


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
            (_polar(rng.uniform(1.95, 2.4), angle), cleaved(rng, int(rng.integers(1, 5))))
            for angle in angles
        ]
    count = rng.integers(4, 26) if rng.random() < 0.3 else rng.integers(0, 3)
    angles = rng.uniform(0, 2 * np.pi) + rng.normal(0, rng.uniform(0.2, 1.2), count)
    places = _polar(0.95 + rng.exponential(0.25, count), angles).T
    places[:, 2] = rng.normal(0, 0.35, count)
    bubble_radii = rng.uniform(0.12, 1.2, int(rng.random() < 0.08))
    bubble_places = _polar(bubble_radii + rng.uniform(0.9, 1.5), rng.uniform(0, 7) + bubble_radii).T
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
            _draw_embryo(canvas, scene, resident, place)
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


def _polar(distance: float | Array, angle: float | Array) -> Array:
    return np.array([distance * np.cos(angle), distance * np.sin(angle), 0 * angle])


def random_well(rng: Generator, optics: Optics) -> Well:
    radius = 1.2 + 1.7 * rng.random() ** 1.5
    # Embryos roll to the wall, and often lie partly in its shadow.
    gap = radius - rng.uniform(0.6, 1.1) if rng.random() < 0.65 else rng.uniform(0, radius - 1)
    return Well(
        centre=_polar(gap, rng.uniform(0, 2 * np.pi)),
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


def _draw_embryo(canvas: Canvas, scene: Scene, embryo: SimulatedEmbryo, place: Array) -> None:
    zona, strength = scene.zona, scene.zona_strength
    (shell,) = round_outlines(zona, 0.014)
    canvas.draw(zona.centres[0] + place, shell, zona.traits[0], strength * 0.7, strength, 0)
    lining = strength + 0.45 * scene.grit
    canvas.draw(zona.centres[0] + place, shell * embryo.cage, zona.traits[0], lining, 0, 0)
    if scene.grit:
        canvas.sprinkle(place, embryo.cage, zona.traits[0], scene.grit, 0.02)
    cells, fragments = embryo.cells, embryo.fragments
    outlines = [*cell_outlines(embryo), *round_outlines(fragments, 0.08)]
    bodies = cells + fragments
    if embryo.compaction:
        _draw_compacted(canvas, embryo, zona, place)
    for index in np.argsort(bodies.centres[:, 2]):
        centre, traits = bodies.centres[index] + place, bodies.traits[index]
        if index >= len(cells):
            _draw_fragment(canvas, centre, outlines[index], traits, embryo.fragmentation)
            continue
        clarity = 1 - 0.93 * embryo.compaction
        canvas.draw(centre, outlines[index], traits, clarity, clarity, clarity * (1 + scene.grit))
        if embryo.compaction < 0.6:
            _draw_nuclei(canvas, centre, bodies.radii[index], traits, pronuclei=len(cells) == 1)


def _draw_compacted(canvas: Canvas, embryo: SimulatedEmbryo, zona: Bodies, place: Array) -> None:
    """One outline like a zygote's, told from it by the lumps of many small cells."""
    traits, size = zona.traits[0], embryo.cage * (0.98 if embryo.cavity else 0.92)
    (whole,) = round_outlines(replace(zona, radii=np.array([size])), embryo.wobble)
    if not embryo.cavity:
        whole = 0.95 * whole + 0.07 * np.abs(np.sin(4 * ANGLES + 25 * whole))  # cells bulge out
        canvas.sprinkle(place, size, traits, 0.6 + 0.2 * traits[17], 0.022)
    canvas.draw(place, whole, traits, embryo.compaction, embryo.compaction, 0)
    lumps = 0.06 * np.exp(0.25 * traits[15])
    canvas.sprinkle(place, size, traits, embryo.compaction * (0.7 + 0.15 * traits[16]), lumps)
    if embryo.cavity:
        (hollow,) = round_outlines(replace(zona, radii=np.array([size * embryo.cavity])), 0.05)
        beside = _polar(size * (0.9 - embryo.cavity), traits[19] * 3)
        canvas.draw(place + beside, hollow, traits, 0.7, -0.5, 0)


def _draw_fragment(
    canvas: Canvas, centre: Array, outline: Array, traits: Array, fragmentation: float
) -> None:
    radius = outline.mean()
    if radius > PACK_RADIUS:
        canvas.draw(centre, outline, traits, 0.55 + 0.2 * traits[11], 0.8, 0.7)
        canvas.sprinkle(centre, radius * 1.05, traits, 1.3, 0.028 * np.exp(0.25 * traits[15]))
        return
    canvas.draw(centre, outline, traits, 0.75 + 0.25 * traits[11], 0.8 * (radius > 0.09), 0.7)
    if traits[14] > 2.2 - fragmentation:
        size = 0.025 * np.exp(0.25 * traits[15])
        canvas.sprinkle(centre, 0.15 + radius + 0.05 * abs(traits[16]), traits, 0.75, size)


def _draw_nuclei(
    canvas: Canvas, centre: Array, radius: float, traits: Array, pronuclei: bool
) -> None:
    """Nuclei and vacuoles are round and sharp too, and must not be taken for cells."""
    size = 0.13 + 0.02 * traits[15]
    middle = centre + traits[16:19] * radius * 0.13
    apart = _polar(size * 0.9, traits[19] * 3)
    if traits[14] > (-0.3 if pronuclei else 0.5):
        sign = -1 if canvas.optics.relief > canvas.optics.line else 1
        strength = sign * (0.3 + 0.1 * traits[11])
        for place in (middle + apart, middle - apart) if pronuclei else (middle,):
            canvas.draw(place, np.full_like(ANGLES, size), traits, strength, 0, 0.5)
    if traits[14] < -1.5:
        vacuole = middle + apart * radius * 3
        canvas.draw(vacuole, np.full_like(ANGLES, size * 0.8), traits, 0.8, 0, 1)
