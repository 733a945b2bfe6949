"""A simulated embryo over time, and a camera that saves a dish of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from edgecount.domain.arrays import Grey
from edgecount.domain.events import beginning_of
from edgecount.domain.pictures import Circle
from edgecount.simulate.blastocyst import swelling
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
    pronuclei_hours: tuple[float, ...] = ()
    later_hours: tuple[float, ...] = ()
    decay_hours: float | None = None
    kind: str = "human"

    @classmethod
    def typical(
        cls, seed: int, interval_minutes: float, hours: float, species: str = "human"
    ) -> "SimulatedRecording":
        """An embryo that develops on an ordinary schedule."""
        schedule = ordinary_schedule(np.random.default_rng([seed, 1]), species)
        return cls.following(schedule, seed, interval_minutes, hours, species)

    @classmethod
    def following(
        cls, schedule: Schedule, seed: int, interval_minutes: float, hours: float, kind: str
    ) -> "SimulatedRecording":
        return cls(seed, interval_minutes, schedule.divisions, hours, *schedule[1:], kind)

    @property
    def schedule(self) -> Schedule:
        return Schedule(
            *(self.division_hours, self.fusion_hours, self.pronuclei_hours),
            *(self.later_hours, self.decay_hours),
        )

    def __len__(self) -> int:
        return int(self.hours * 60 / self.interval_minutes) + 1

    def events(self) -> dict[str, int]:
        """The first frame of each that was filmed. Frames are numbered from 1."""
        step = self.interval_minutes / 60
        frames = {name: int(np.ceil(at / step)) + 1 for name, at in self.schedule.events().items()}
        return {name: frame for name, frame in frames.items() if frame <= len(self)}

    def first_frame_with(self, cells: int) -> int | None:
        return self.events().get(beginning_of(cells))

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
        growth = grow(self.schedule, self.interval_minutes / 60, rng, self.kind)
        drift = np.zeros(3)  # x and y in pixels, and the focus
        for embryo in islice(growth, len(self)):
            drift = 0.98 * drift + rng.normal(0, (0.8, 0.8, 0.012))
            blur = scene.blur + (rng.random() < _BLURRED_SHARE) * rng.uniform(0, 0.04)
            circle = Circle(place[0] + drift[0], place[1] + drift[1], radius * swelling(embryo))
            stack = {}
            for depth, noise in noises.items():
                focus = scene.optics.focus + drift[2] + depth / _ZONA_RADIUS_MICRONS
                now = replace(scene, optics=replace(scene.optics, focus=focus), blur=blur)
                stack[depth] = photograph(now, embryo, (FRAME_PX,) * 2, circle, noise)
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
