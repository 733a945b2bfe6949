"""Where the embryos of one drop lie from frame to frame. Lengths are in mean zona radii.

Places are complex numbers, x + iy from the middle of the view, so that a turn is a product.
"""

import math
from collections.abc import Collection, Iterator
from enum import Enum
from itertools import count
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from edgecount.domain.arrays import Array, Floats
from edgecount.domain.pictures import Circle

Places = NDArray[np.complex128]

WELL_PITCH, WELL_RADIUS = 3.8, 1.45
_MOST_SHIFT, _MOST_TURN = 2.5, 0.5  # of a dish that is put back; the turn is in radians
_DRIFT, _SPIN = 0.02, 0.03  # in each frame
_JOSTLE, _JOSTLE_SPIN = 0.25, 0.5  # of loose embryos, when the dish is put back
_PACKING = 0.5  # the share of a drop's floor that loose embryos cover


class Layout(Enum):
    LOOSE = "loose"
    MICROWELLS = "microwells"


class Arrangement(NamedTuple):
    """One frame's. Turns are in radians, clockwise in the picture."""

    places: Places
    turns: Array
    wells: Places  # some are empty; a loose drop has none
    shift: complex  # of the dish

    def circles(self, radii: Array, radius_px: float, shape: tuple[int, int]) -> tuple[Circle, ...]:
        centres = self.places * radius_px + complex(shape[1], shape[0]) / 2
        return tuple(
            Circle(centre.real, centre.imag, radius * radius_px)
            for centre, radius in zip(centres.tolist(), radii.tolist(), strict=True)
        )


def random_radii(rng: Generator, embryos: int) -> Array:
    return rng.uniform(0.9, 1.1, embryos)


def floor_radius(layout: Layout, embryos: int) -> float:
    """Every embryo lies wholly within this distance of the dish's middle."""
    if layout is Layout.LOOSE:
        return math.sqrt(embryos / _PACKING) + 0.5
    return float(np.abs(_wells(embryos)).max()) + WELL_RADIUS


def view_side(layout: Layout, embryos: int) -> float:
    """Of a square that shows every embryo whole, wherever the dish is put."""
    return 2 * (floor_radius(layout, embryos) + _MOST_SHIFT + 0.2)


def arrange(
    layout: Layout, radii: Array, put_back: Collection[int], rng: Generator
) -> Iterator[Arrangement]:
    """`put_back` lists the frames, from 1, that first show the dish in a new place."""
    embryos, loose = len(radii), layout is Layout.LOOSE
    wells = np.empty(0, complex) if loose else _wells(embryos)
    homes = np.zeros(embryos, complex) if loose else rng.permutation(wells)[:embryos]
    room = (floor_radius(layout, embryos) if loose else WELL_RADIUS) - radii
    places = homes + _steps(rng, embryos) * room / (4 if loose else 2)
    turns = rng.uniform(0, 2 * np.pi, embryos)
    shift, dish_turn = 0j, 0.0
    for frame in count(1):
        if frame in put_back:
            shift = _MOST_SHIFT * rng.uniform(0.4, 1) * np.exp(2j * np.pi * rng.random())
            dish_turn = rng.uniform(-_MOST_TURN, _MOST_TURN)
        drift, spin = (_JOSTLE, _JOSTLE_SPIN) if loose and frame in put_back else (_DRIFT, _SPIN)
        places = _settled(places + drift * _steps(rng, embryos), radii, homes, room)
        turns = turns + rng.normal(0, spin, embryos)
        turned = np.exp(1j * dish_turn)
        yield Arrangement(places * turned + shift, turns + dish_turn, wells * turned + shift, shift)


def add_turned(picture: Floats, patch: Floats, at: Circle, turn: float) -> None:
    """Adds a square patch to the picture with its middle `at`. Its corners should hold zeros."""
    reach = len(patch) / 2
    left, top = max(int(at.x - reach), 0), max(int(at.y - reach), 0)
    under = picture[top : max(int(at.y + reach) + 1, 0), left : max(int(at.x + reach) + 1, 0)]
    if under.size:
        middle = (len(patch) - 1) / 2
        placing = cv2.getRotationMatrix2D((middle, middle), -math.degrees(turn), 1)
        # OpenCV counts from the middle of the first pixel, and circles from its corner.
        placing[:, 2] = placing[:, 2] + (at.x - left, at.y - top) - (middle + 0.5)
        under += cv2.warpAffine(patch, placing, under.shape[::-1], flags=cv2.INTER_CUBIC)


def _wells(embryos: int) -> Places:
    """A grid with at least one well to spare."""
    columns = math.isqrt(embryos) + 1
    rows = embryos // columns + 1
    grid = (np.arange(columns) + 1j * np.arange(rows)[:, None]).ravel()
    return np.asarray((grid - grid.mean()) * WELL_PITCH)


def _steps(rng: Generator, embryos: int) -> Places:
    return rng.standard_normal(embryos) + 1j * rng.standard_normal(embryos)


def _settled(places: Places, radii: Array, homes: Places, room: Array) -> Places:
    """Embryos roll slowly towards the lowest point, stay within the wall, and do not overlap."""
    places = homes + (places - homes) * 0.99
    for _ in range(200):
        places = homes + (places - homes) * np.minimum(room / np.abs(places - homes), 1)
        towards = places[:, None] - places
        apart = np.abs(towards) + 1e-9
        overlap = np.maximum(radii[:, None] + radii - apart, 0)
        np.fill_diagonal(overlap, 0)
        if overlap.max() < 0.01:
            break
        places = places + 0.5 * (towards / apart * overlap).sum(1)
    return places
