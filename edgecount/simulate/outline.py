"""The outline that each body shows to the lens, as a radius for each angle."""

import cv2
import numpy as np

from edgecount.domain.arrays import Array
from edgecount.simulate.geometry import Bodies, SimulatedEmbryo

ANGLES = np.linspace(0, 2 * np.pi, 96, endpoint=False)
HARMONICS = np.array([wave(k * ANGLES) for k in (2, 3, 5, 8) for wave in (np.cos, np.sin)])
_FALLOFF = np.repeat([1.0, 0.6, 0.35, 0.2], 2)
_SOFTNESS = 6  # the lower, the rounder the corner where a cell meets its neighbour


def _sphere_points(count: int) -> Array:
    z = 1 - (2 * np.arange(count) + 1) / count
    turn = np.arange(count) * np.pi * (3 - np.sqrt(5))
    return np.stack([np.sqrt(1 - z**2) * np.cos(turn), np.sqrt(1 - z**2) * np.sin(turn), z], 1)


_DIRECTIONS = _sphere_points(500)


def polar(distance: float | Array, angle: float | Array) -> Array:
    return np.array([distance * np.cos(angle), distance * np.sin(angle), 0 * angle])


def round_outlines(bodies: Bodies, wobble: float) -> Array:
    """[body, angle] for bodies that nothing presses on."""
    waves = (bodies.traits[:, : len(HARMONICS)] * _FALLOFF) @ HARMONICS
    return np.asarray(bodies.radii[:, None] * np.exp(wobble * waves))


def cell_outlines(embryo: SimulatedEmbryo) -> Array:
    """[cell, angle] for cells flattened by each other and by the zona."""
    cells = embryo.cells
    outlines = round_outlines(cells, embryo.wobble) / cells.radii[:, None]
    if len(cells) > 1:
        outlines *= np.exp(0.05 * cells.traits[:, :2] @ HARMONICS[:2])  # daughters stay oval
    outlines[-2:] *= round_outlines(cells[-2:], 0.07 * embryo.unrest) / cells.radii[-2:, None]
    outlines *= [_pressed_outline(embryo, index) for index in range(len(cells))]
    dividing = int(np.argmax(cells.radii))
    along = ANGLES - np.arctan2(*cells.traits[dividing, :2])
    outlines[dividing] *= 1 + embryo.furrow * (0.2 * np.cos(2 * along) - 0.04 * np.cos(4 * along))
    return outlines


def _pressed_outline(embryo: SimulatedEmbryo, index: int) -> Array:
    cells = embryo.cells
    radii = cells.radii * (embryo.plumpness if len(cells) > 1 else 1)
    centre, radius = cells.centres[index], radii[index]
    towards = cells.centres - centre
    apart = np.linalg.norm(towards, axis=1)
    touching = (apart > 0) & (apart < radii + radius)
    apart = apart[touching]
    to_face = (apart**2 + radius**2 - radii[touching] ** 2) / (2 * apart)
    to_face = np.maximum(to_face * 1.1, 0.35 * radius)
    faces = np.maximum(_DIRECTIONS @ towards[touching].T, 0) / (apart * to_face)
    outwards = _DIRECTIONS @ centre
    to_zona = np.sqrt(outwards**2 + max(embryo.cage**2 - centre @ centre, 0.01)) - outwards
    nearness = (faces**_SOFTNESS).sum(1) + radius**-_SOFTNESS
    reach = np.minimum(nearness ** (-1 / _SOFTNESS), to_zona)
    shadow = (_DIRECTIONS[:, :2] * reach[:, None]).astype(np.float32)
    x, y = cv2.convexHull(shadow)[:, 0].T
    outline = np.interp(ANGLES, np.arctan2(y, x), np.hypot(x, y), period=2 * np.pi)
    return np.asarray((np.roll(outline, 1) + outline + np.roll(outline, -1)) / 3)
