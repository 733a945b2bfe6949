"""A simulated embryo over time, and a camera that saves a dish of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from edgecount.domain.arrays import Grey
from edgecount.domain.pictures import Circle
from edgecount.simulate.growth import grow
from edgecount.simulate.scene import photograph, random_scene
from edgecount.simulate.schedule import Schedule, ordinary_schedule

FRAME_PX = 220
_BLURRED_SHARE = 0.01
_ZONA_RADIUS_MICRONS = 80


@dataclass(frozen=True)
class SimulatedRecording:
    seed: int
    interval_minutes: float
    division_hours: tuple[float, ...]  # t2, t3 and so on, from the first frame
    hours: float
    fusion_hours: float | None = None

    @classmethod
    def typical(cls, seed: int, interval_minutes: float, hours: float) -> "SimulatedRecording":
        """A human embryo that divides on an ordinary schedule."""
        divisions, _ = ordinary_schedule(np.random.default_rng([seed, 1]))
        return cls(seed, interval_minutes, divisions, hours)

    def __len__(self) -> int:
        return int(self.hours * 60 / self.interval_minutes) + 1

    def first_frame_with(self, cells: int) -> int | None:
        """Frames are numbered from 1."""
        if cells - 2 >= len(self.division_hours):
            return None
        frame = int(np.ceil(self.division_hours[cells - 2] / (self.interval_minutes / 60))) + 1
        return frame if frame <= len(self) else None

    def frames(self) -> Iterator[Grey]:
        return (stack[0] for stack in self.stacks([0]))

    def stacks(self, depths: Sequence[int]) -> Iterator[dict[int, Grey]]:
        """Each frame's focal planes, by their distance in microns from the usual one."""
        rng = np.random.default_rng(self.seed)
        # Other planes draw their own noise, so that filming them leaves the embryo as it was.
        noises = {depth: np.random.default_rng([self.seed, 3, depth % 2**32]) for depth in depths}
        noises[0] = rng
        scene = random_scene(rng)
        place, radius = FRAME_PX * rng.uniform(0.42, 0.58, 2), FRAME_PX * rng.uniform(0.25, 0.3)
        schedule = Schedule(self.division_hours, self.fusion_hours)
        drift = np.zeros(3)  # x and y in pixels, and the focus
        for embryo in islice(grow(schedule, self.interval_minutes / 60, rng), len(self)):
            drift = 0.98 * drift + rng.normal(0, (0.8, 0.8, 0.012))
            blur = scene.blur + (rng.random() < _BLURRED_SHARE) * rng.uniform(0, 0.04)
            x, y = place + drift[:2]
            stack = {}
            for depth, noise in noises.items():
                focus = scene.optics.focus + drift[2] + depth / _ZONA_RADIUS_MICRONS
                now = replace(scene, optics=replace(scene.optics, focus=focus), blur=blur)
                stack[depth] = photograph(now, embryo, (FRAME_PX,) * 2, Circle(x, y, radius), noise)
            yield {depth: stack[depth] for depth in depths}


def film(dish: dict[str, SimulatedRecording], folder: Path) -> Iterator[Path]:
    """Photographs each well in turn, as an incubator does, and yields each file once saved."""
    for well in dish:
        (folder / well).mkdir(parents=True)
    rounds = zip(*(recording.frames() for recording in dish.values()), strict=True)
    for number, images in enumerate(rounds, 1):
        for well, image in zip(dish, images, strict=True):
            path = folder / well / f"frame{number}.jpg"
            path.write_bytes(cv2.imencode(".jpg", image)[1].tobytes())
            yield path
