"""Several simulated embryos in one view over time, with the truth about each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from edgecount.domain.arrays import Array, Floats, Grey
from edgecount.domain.pictures import Circle
from edgecount.simulate.arrangement import (
    WELL_PITCH,
    WELL_RADIUS,
    Arrangement,
    Layout,
    add_turned,
    arrange,
    floor_radius,
    random_radii,
    view_side,
)
from edgecount.simulate.blastocyst import hatched_radius
from edgecount.simulate.geometry import SimulatedEmbryo, new_bodies
from edgecount.simulate.growth import grow
from edgecount.simulate.optics import Canvas, Contrast
from edgecount.simulate.recording import SimulatedRecording
from edgecount.simulate.scene import (
    Scene,
    draw_contents,
    expose,
    random_scene,
    random_well,
    transmitted_light,
    well_light,
)
from edgecount.simulate.schedule import Schedule, ordinary_schedule

_PATCH_RADII = 1.45  # holds an embryo and what sticks to it
_ALONE_RADII = 1.9  # half of the side of a picture of one embryo


class DropFrame(NamedTuple):
    image: Grey
    circles: tuple[Circle, ...]  # each embryo has the same index in every frame

    def close_up(self, radius_px: float) -> "DropFrame":
        """The pixels round the first embryo, as a camera that follows it would frame them."""
        (x, y, r), side = self.circles[0], round(2 * _ALONE_RADII * radius_px)
        height, width = self.image.shape
        left = int(np.clip(x - side / 2, 0, width - side))
        top = int(np.clip(y - side / 2, 0, height - side))
        image = self.image[top : top + side, left : left + side].copy()
        return DropFrame(image, (Circle(x - left, y - top, r),))


@dataclass(frozen=True)
class SimulatedDrop:
    seed: int
    embryos: int
    layout: Layout = Layout.LOOSE
    interval_minutes: float = 15
    hours: float = 60
    put_back: tuple[int, ...] = ()  # the frames, from 1, that first show the dish in a new place
    division_hours: tuple[tuple[float, ...], ...] | None = None  # each embryo's; else typical
    radius_px: float = 48  # each embryo's is within 10% of this
    contrast: Contrast | None = None
    shape: tuple[int, int] | None = None  # else a square that always shows every embryo whole
    species: str = "human"

    def __len__(self) -> int:
        return len(self._timings[0])

    def first_frame_with(self, embryo: int, cells: int) -> int | None:
        """Embryos are numbered from 0, and frames from 1."""
        return self._timings[embryo].first_frame_with(cells)

    def frames(self, only: Sequence[int] | None = None) -> Iterator[DropFrame]:
        """With `only`, the other embryos are taken out, and nothing else changes."""
        return self._film(range(self.embryos) if only is None else only)

    def alone(self, embryo: int) -> Iterator[DropFrame]:
        """One embryo with the others taken out: the same pixels, in a small picture."""
        return (frame.close_up(self.radius_px) for frame in self.frames([embryo]))

    @cached_property
    def _timings(self) -> list[SimulatedRecording]:
        schedules = [Schedule(each) for each in self.division_hours or ()] or [
            ordinary_schedule(self._rng(1, embryo), self.species) for embryo in range(self.embryos)
        ]
        filming = self.seed, self.interval_minutes, self.hours, self.species
        return [SimulatedRecording.following(each, *filming) for each in schedules]

    def _rng(self, *purpose: int) -> Generator:
        """Each part draws its own numbers, so that leaving an embryo out changes no other."""
        return np.random.default_rng([self.seed, *purpose])

    def _film(self, shown: Sequence[int]) -> Iterator[DropFrame]:
        rng, noise = self._rng(2), self._rng(3)
        radii = random_radii(rng, self.embryos)
        scene = self._random_dish(rng)
        microwell = _microwell_shade(scene, self.radius_px, rng)
        shape = self.shape or (round(view_side(self.layout, self.embryos) * self.radius_px),) * 2
        scenes = [_with_own_zona(scene, self._rng(4, embryo)) for embryo in shown]
        growths = [self._grow(embryo) for embryo in shown]
        arrangements = arrange(self.layout, radii, self.put_back, rng)
        for _, now in zip(range(len(self)), arrangements, strict=False):
            circles = now.circles(radii, self.radius_px, shape)
            canvas = self._dish(scene, now, shape)
            for embryo, own, growth in zip(shown, scenes, growths, strict=True):
                _draw_turned(canvas, own, next(growth), circles[embryo], now.turns[embryo])
            light = transmitted_light(canvas, scene) * self._walls(microwell, now, shape)
            image = expose(light, scene, self.radius_px, noise)
            yield DropFrame(image, tuple(circles[embryo] for embryo in shown))

    def _grow(self, embryo: int) -> Iterator[SimulatedEmbryo]:
        schedule = self._timings[embryo].schedule
        return grow(schedule, self.interval_minutes / 60, self._rng(5, embryo), self.species)

    def _random_dish(self, rng: Generator) -> Scene:
        """The optics, and at times the drop's edge and a bubble, which cover no embryo."""
        scene, floor = random_scene(rng, self.contrast), floor_radius(self.layout, self.embryos)
        edge = replace(
            random_well(rng, scene.optics), centre=np.zeros(3), radius=floor + rng.uniform(0.2, 2)
        )
        bubbles = scene.bubbles
        outwards = bubbles.centres / np.linalg.norm(bubbles.centres, axis=1, keepdims=True)
        return replace(
            scene,
            well=edge if rng.random() < 0.4 else None,
            neighbours=[],
            lighting_reach=floor,
            bubbles=replace(bubbles, centres=outwards * (floor + bubbles.radii[:, None])),
        )

    def _dish(self, scene: Scene, now: Arrangement, shape: tuple[int, int]) -> Canvas:
        middle = complex(shape[1], shape[0]) / 2 + now.shift * self.radius_px
        return Canvas(shape, Circle(middle.real, middle.imag, self.radius_px), scene.optics)

    def _walls(self, microwell: Floats, now: Arrangement, shape: tuple[int, int]) -> Floats:
        light = np.ones(shape, np.float32)
        wells = now._replace(places=now.wells)
        for circle in wells.circles(np.ones(len(now.wells)), self.radius_px, shape):
            add_turned(light, microwell, circle, 0)
        return light


def _with_own_zona(dish: Scene, rng: Generator) -> Scene:
    """The zona's texture and shape, and what sticks to it. Its thickness comes with the zygote."""
    stuck = rng.integers(1, 9)
    angles = rng.uniform(0, 2 * np.pi) + rng.normal(0, rng.uniform(0.3, 2), stuck)
    places: Array = np.column_stack([np.cos(angles), np.sin(angles), rng.normal(0, 0.2, stuck)])
    places[:, :2] *= rng.uniform(0.9, 1.08, (stuck, 1))
    depth = dish.optics.focus + rng.normal(0, 0.2)
    return replace(
        dish,
        zona=new_bodies(rng, np.array([[0, 0, depth]]), np.ones(1)),
        zona_strength=dish.zona_strength * rng.uniform(0.8, 1.3),
        grit=dish.grit * rng.uniform(0, 1.2),
        debris=new_bodies(rng, places, 0.025 + 0.08 * rng.random(stuck) ** 2),
    )


def _blank_patch(scene: Scene, radius_px: float, radii: float) -> Canvas:
    side = round(2 * radii * radius_px)
    return Canvas((side, side), Circle(side / 2, side / 2, radius_px), scene.optics)


def _draw_turned(
    canvas: Canvas, scene: Scene, embryo: SimulatedEmbryo, circle: Circle, turn: float
) -> None:
    # Lit from the other way round, so that once turned it is lit like the rest.
    optics = replace(scene.optics, light_angle=scene.optics.light_angle - turn)
    reach = _PATCH_RADII + hatched_radius(embryo)
    patch = _blank_patch(replace(scene, optics=optics), circle.r, reach)
    draw_contents(patch, scene, embryo)
    add_turned(canvas.shade, patch.shade, circle, turn)


def _microwell_shade(scene: Scene, radius_px: float, rng: Generator) -> Floats:
    """What one well's wall adds to the light. The floor between wells is level, and clear."""
    well = replace(random_well(rng, scene.optics), centre=np.zeros(3), radius=WELL_RADIUS + 0.05)
    patch = _blank_patch(scene, radius_px, WELL_PITCH / 2)
    sloping = np.clip((WELL_PITCH / 2 - np.hypot(patch.x, patch.y[:, None])) * 8, 0, 1)
    return np.asarray((well_light(patch, well) - 1) * sloping, np.float32)
