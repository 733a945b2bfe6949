"""Drops composited from real recordings of single embryos, with the truth about each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from scoring import read_rows

from edgecount.domain.arrays import Array, Floats
from edgecount.domain.pictures import Circle
from edgecount.simulate.arrangement import Layout, add_turned, arrange, random_radii, view_side
from edgecount.simulate.drop import DropFrame
from edgecount.vision.crop import Pyramid

MOUSE, HUMAN = ("mouse-1", "mouse-2", "mouse-3"), ("human-1", "human-2")
_CUT_RADII, _FADE_RADII = 1.08, 0.08  # any wider, and the source's well or neighbours come too
_MEDIUM, _NOISE = 128, 1.0  # in grey levels


@dataclass(frozen=True)
class CompositedDrop:
    """Loose embryos, used as a `SimulatedDrop` is. Each is one of `sources`, taken in turn.

    A source's later copies are turned, resized and every other time mirrored. They are still far
    more alike than two embryos are, and they divide in the same frames."""

    data: Path
    seed: int
    embryos: int
    sources: tuple[str, ...] = MOUSE
    every: int = 4  # takes one in this many of the sources' frames
    put_back: tuple[int, ...] = ()
    radius_px: float = 55
    shape: tuple[int, int] | None = None

    def __len__(self) -> int:
        return min(len(_frames(self.data, name)[:: self.every]) for name in self.sources)

    def source_of(self, embryo: int) -> str:
        return self.sources[embryo % len(self.sources)]

    def first_frame_with(self, embryo: int, cells: int) -> int | None:
        """Embryos are numbered from 0, and frames from 1."""
        source = self.source_of(embryo)
        for row in read_rows(self.data / "onsets.csv"):
            if (row["sequence"], row["event"]) == (source, f"t{cells}"):
                taken = _frames(self.data, source)[:: self.every][: len(self)]
                before = sum(number < int(row["frame"]) for number, _, _ in taken)
                return before + 1 if before < len(taken) else None
        return None

    def frames(self) -> Iterator[DropFrame]:
        return self._film(range(self.embryos))

    def alone(self, embryo: int) -> Iterator[DropFrame]:
        """One embryo with the others taken out: the same pixels, in a small picture."""
        return (frame.close_up(self.radius_px) for frame in self._film([embryo]))

    def _film(self, shown: Sequence[int]) -> Iterator[DropFrame]:
        rng, noise = (np.random.default_rng([self.seed, purpose]) for purpose in (1, 2))
        radii = random_radii(rng, self.embryos)
        shape = self.shape or (round(view_side(Layout.LOOSE, self.embryos) * self.radius_px),) * 2
        arrangements = arrange(Layout.LOOSE, radii, self.put_back, rng)
        for index, now in zip(range(len(self)), arrangements, strict=False):
            circles = now.circles(radii, self.radius_px, shape)
            picture = _MEDIUM + _NOISE * noise.standard_normal(shape, dtype=np.float32)
            sources = {
                name: _load(self.data, name, index * self.every)
                for name in {self.source_of(embryo) for embryo in shown}
            }
            for embryo in shown:
                patch = _cut_out(*sources[self.source_of(embryo)], circles[embryo].r)
                mirrored = embryo // len(self.sources) % 2
                patch = patch[::-1].copy() if mirrored else patch
                add_turned(picture, patch, circles[embryo], now.turns[embryo])
            image = picture.round().clip(0, 255).astype(np.uint8)
            yield DropFrame(image, tuple(circles[embryo] for embryo in shown))


@cache
def _frames(data: Path, source: str) -> list[tuple[int, Path, Circle]]:
    """Each frame's number, file and circle. Only some are labelled; the rest lie between."""
    files = {
        int(re.findall(r"\d+", path.stem)[-1]): path
        for path in (data / "sequences" / source).iterdir()
        if path.suffix.lower() in (".jpg", ".jpeg", ".png")
    }
    rows = [row for row in read_rows(data / "circles.csv") if row["sequence"] == source]
    labelled, *xyr = ([float(row[key]) for row in rows] for key in ("frame", *"xyr"))
    return [
        (number, path, Circle(*(float(np.interp(number, labelled, each)) for each in xyr)))
        for number, path in sorted(files.items())
    ]


def _load(data: Path, source: str, index: int) -> tuple[Pyramid, Circle]:
    _, path, circle = _frames(data, source)[index]
    return Pyramid(np.asarray(cv2.imread(str(path), cv2.IMREAD_GRAYSCALE), np.uint8)), circle


def _cut_out(frame: Pyramid, circle: Circle, radius_px: float) -> Floats:
    """How the embryo differs from the medium round it, fading to nothing outside the zona."""
    side = round(2 * _CUT_RADII * radius_px)
    patch = frame.cut(circle, side, _CUT_RADII)
    across: Array = np.linspace(-_CUT_RADII, _CUT_RADII, side)
    weight = np.clip((_CUT_RADII - np.hypot(across, across[:, None])) / _FADE_RADII, 0, 1)
    medium = np.median(patch[(weight > 0) & (weight < 1)])
    return np.asarray((patch - medium) * weight, np.float32)
