"""A simulated embryo over time, and a camera that saves a dish of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from edgecount.records import Circle, Grey
from edgecount.simulate.geometry import Embryo, divide, zygote
from edgecount.simulate.optics import Contrast
from edgecount.simulate.scene import photograph, random_scene

FRAME_PX = 240
_FURROW_HOURS = 0.6
_RESTLESSNESS = 0.03  # how far a cell's looks drift between frames


@dataclass(frozen=True)
class Recording:
    seed: int
    interval_minutes: float
    division_hours: tuple[float, ...]  # t2, t3 and so on, from the first frame
    hours: float

    @classmethod
    def typical(cls, seed: int, interval_minutes: float, hours: float) -> "Recording":
        """A human embryo that divides on an ordinary schedule, up to eight cells."""
        rng = np.random.default_rng([seed, 1])
        cycles = [rng.normal(24, 2.5), rng.normal(11, 1), rng.exponential(1.2), rng.normal(12, 1.5)]
        times = np.cumsum([*cycles, *rng.exponential(1.5, 3)])
        return cls(seed, interval_minutes, tuple(times.tolist()), hours)

    def __len__(self) -> int:
        return int(self.hours * 60 / self.interval_minutes) + 1

    def first_frame_with(self, cells: int) -> int | None:
        """Frames are numbered from 1."""
        frame = int(np.ceil(self.division_hours[cells - 2] * 60 / self.interval_minutes)) + 1
        return frame if frame <= len(self) else None

    def frames(self) -> Iterator[Grey]:
        rng = np.random.default_rng(self.seed)
        scene = random_scene(rng, (Contrast.HOFFMAN, Contrast.BRIGHT_FIELD)[self.seed % 2])
        embryo = zygote(rng)
        place, radius = FRAME_PX * rng.uniform(0.42, 0.58, 2), FRAME_PX * rng.uniform(0.24, 0.3)
        coming = list(self.division_hours)
        for index in range(len(self)):
            now = index * self.interval_minutes / 60
            while coming and coming[0] <= now:
                embryo = divide(embryo, rng)
                coming.pop(0)
            furrow = max(1 - (coming[0] - now) / _FURROW_HOURS, 0) if coming else 0
            embryo = replace(_stirred(embryo, rng), furrow=furrow)
            x, y = place + rng.normal(0, 0.5, 2)
            yield photograph(scene, embryo, (FRAME_PX, FRAME_PX), Circle(x, y, radius), rng)


def film(dish: dict[str, Recording], folder: Path) -> Iterator[Path]:
    """Photographs each well in turn, as an incubator does, and yields each file once saved."""
    for well in dish:
        (folder / well).mkdir(parents=True)
    rounds = zip(*(recording.frames() for recording in dish.values()), strict=True)
    for number, images in enumerate(rounds, 1):
        for well, image in zip(dish, images, strict=True):
            path = folder / well / f"frame{number}.jpg"
            path.write_bytes(cv2.imencode(".jpg", image)[1].tobytes())
            yield path


def _stirred(embryo: Embryo, rng: np.random.Generator) -> Embryo:
    traits = embryo.cells.traits * np.sqrt(1 - _RESTLESSNESS**2)
    traits += rng.normal(0, _RESTLESSNESS, traits.shape)
    return replace(embryo, cells=replace(embryo.cells, traits=traits))
