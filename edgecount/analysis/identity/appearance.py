"""How alike two detections look. Granules, the zona and its debris differ between embryos, and
change little from one frame to the next."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from edgecount.domain.arrays import Array, Floats, Mask
from edgecount.domain.pictures import APPEARANCE_PX, APPEARANCE_RADII, Detection
from edgecount.domain.scores import has_many_cells

ALIKE = 1.0  # the likeness that two different embryos hardly ever reach

_RADII, _ANGLES = np.linspace(0.2, 1.25, 16), np.arange(96) * 2 * np.pi / 96
_WAVES = np.arange(len(_ANGLES) // 2 + 1, dtype="f4")  # round a ring
_FINE, _COARSE = _WAVES.clip(0, 20), (_WAVES > 2) & (_WAVES < 12)
_ZONA, _SURROUNDINGS = slice(8, 13), slice(13, 16)
# What is compared: rings from the middle, the weights of waves, and a correlation that is alike.
_PARTS = [(slice(0, 13), _FINE, 0.42), (_ZONA, _FINE, 0.42), (slice(0, 10), _COARSE, 0.52)]
# A circle may be this far out: right and down in radii, and then the ratio of radii.
_POSES = [(x, y, 1.0) for x in (0, -0.06, 0.06) for y in (0, -0.06, 0.06)]
_POSES += [(0, 0, ratio) for ratio in (0.88, 0.94, 1.06, 1.13)]
_STEPS = list(product((-0.03, 0, 0.03), (-0.03, 0, 0.03), (-0.04, 0, 0.04)))  # from the best
_UNSURE = 0.45, 1.5
_FROM_MIDDLE = np.hypot(*(np.indices((APPEARANCE_PX,) * 2) - (APPEARANCE_PX - 1) / 2))
_INSIDE = np.flatnonzero(_FROM_MIDDLE < APPEARANCE_PX / 2 / APPEARANCE_RADII)[::2]
_BLANK = bytes([128]) * APPEARANCE_PX**2  # for one that has none, and so is like no other
_UNCHANGED = 0.5
_FURTHEST_RADII = 0.3
_MOST_REMEMBERED = 200_000

_Rings = NDArray[np.complex64]  # [pose, ring, wave]
_Pose = tuple[float, float, float]
_Pixels = tuple[NDArray[np.intp], Floats]

# Each new frame has its recording's comparisons made again.
_remembered: dict[tuple[int, ...], float] = {}


def unchanged(earlier: Sequence[Detection], later: Sequence[Detection]) -> Mask:
    """The quick test: for each pair, whether it is plainly the same, unturned and in place."""
    one, other = _standardised(earlier), _standardised(later)
    near = [
        math.dist(x.circle, y.circle) < _FURTHEST_RADII * x.circle.r
        for x, y in zip(earlier, later, strict=True)
    ]
    return np.asarray(np.logical_and(near, np.einsum("ij,ij->i", one, other) > _UNCHANGED))


def likeness(
    earlier: Sequence[Detection], later: Sequence[Detection], closely: bool = True
) -> Array:
    """[earlier, later]: by the part that fits best, at the turn that fits best. A close look,
    which is slower, allows for more error in the circles."""
    ones, others = ([_key(each) for each in side] for side in (earlier, later))
    keys = [[(*one, *other, closely) for other in others] for one in ones]
    found = np.array([[_remembered.get(key, np.nan) for key in row] for row in keys])
    if len(_remembered) > _MOST_REMEMBERED:
        _remembered.clear()
    upright: dict[int, list[_Rings]] = {}
    for column in np.flatnonzero(np.isnan(found).any(0)).tolist():
        posed = _parts(later[column], _POSE_PIXELS)
        for row in np.flatnonzero(np.isnan(found[:, column])).tolist():
            if row not in upright:
                upright[row] = _parts(earlier[row], _AS_IT_IS)
            fits = _fits(upright[row], posed)
            if closely and _UNSURE[0] < fits.max() < _UNSURE[1]:
                fits = _fits(upright[row], _parts(later[column], _near_pose(int(fits.argmax()))))
            found[row, column] = _remembered[keys[row][column]] = fits.max()
    return found


def in_place(earlier: Detection, later: Detection) -> tuple[float, float]:
    """The correlations of the zona and of its surroundings, at the same pixels of both pictures."""
    (x, y, r), (later_x, later_y, later_r) = earlier.circle, later.circle
    pose = (x - later_x) / later_r, (y - later_y) / later_r, r / later_r
    if max(abs(pose[0]), abs(pose[1]), abs(pose[2] - 1)) > _FURTHEST_RADII:
        return 0, 0
    one, other = _rings(earlier, _AS_IT_IS), _rings(later, _pixels([pose]))
    by_ring = (_weighted(one, _FINE) * _weighted(other, _FINE).conj())[0].real.sum(1)
    return float(by_ring[_ZONA].mean()), float(by_ring[_SURROUNDINGS].mean())


def _fits(upright: list[_Rings], posed: list[_Rings]) -> Floats:
    """For each pose."""
    both = zip(upright, posed, _PARTS, strict=False)
    waves = [(one * other.conj()).mean(1) / alike for one, other, (_, _, alike) in both]
    return np.asarray(np.fft.irfft(waves).max((0, 2)) * len(_ANGLES) / 2)


@cache
def _near_pose(index: int) -> _Pixels:
    return _pixels([tuple(np.add(_POSES[index], step)) for step in _STEPS])


def _key(detection: Detection) -> tuple[int, int]:
    return hash(detection.appearance), has_many_cells(detection.scores)


def _standardised(detections: Sequence[Detection]) -> Floats:
    pixels = np.frombuffer(b"".join(each.appearance or _BLANK for each in detections), np.uint8)
    detail = pixels.reshape(-1, APPEARANCE_PX**2)[:, _INSIDE].astype(np.float32) - 128
    return np.asarray(detail / (np.sqrt(np.einsum("ij,ij->i", detail, detail))[:, None] + 1e-3))


def _pixels(poses: Sequence[_Pose]) -> _Pixels:
    """The four pixels round each point of each ring, and their weights."""
    right, down, ratio = np.array(poses).T[..., None, None]
    places = [right + ratio * _RADII[:, None] * np.cos(_ANGLES)]
    places += [down + ratio * _RADII[:, None] * np.sin(_ANGLES)]
    inside = ((np.array(places) / APPEARANCE_RADII + 1) * APPEARANCE_PX - 1) / 2
    (x, y), (left, top) = np.modf(inside.clip(0, APPEARANCE_PX - 1.001))
    first = (top * APPEARANCE_PX + left).astype(np.intp)
    corners = np.array([first, first + 1, first + APPEARANCE_PX, first + APPEARANCE_PX + 1])
    return corners, np.array([(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y], np.float32)


_POSE_PIXELS, _AS_IT_IS = _pixels(_POSES), _pixels(_POSES[:1])


def _parts(detection: Detection, pixels: _Pixels) -> list[_Rings]:
    """The pattern of many cells is an embryo's own, and outlasts a slight roll. Two look alike."""
    rings, parts = _rings(detection, pixels), _PARTS[: 2 + has_many_cells(detection.scores)]
    return [_weighted(rings[:, some], weights) for some, weights, _ in parts]


def _rings(detection: Detection, pixels: _Pixels) -> _Rings:
    """As waves round each ring, so that one product compares two embryos at every turn."""
    corners, weights = pixels
    levels = (
        np.frombuffer(detection.appearance or _BLANK, np.uint8).astype(np.float32).take(corners)
    )
    return np.asarray(np.fft.rfft(((levels - 128) * weights).sum(0)), np.complex64)


def _weighted(rings: _Rings, weights: Floats | Mask) -> _Rings:
    waves = rings * weights
    return np.asarray(waves / (np.linalg.norm(waves, axis=2, keepdims=True) + 1e-3))
