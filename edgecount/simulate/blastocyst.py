"""Draws what follows cleavage: the compacted mass, its cavity, and hatching."""

import numpy as np

from edgecount.domain.arrays import Array
from edgecount.simulate.geometry import SimulatedEmbryo
from edgecount.simulate.optics import Canvas
from edgecount.simulate.outline import ANGLES, HARMONICS, polar

# The maturity at which each stage begins.
MORULA, STARTING, FULL, EXPANDED, HATCHING = 1, 2, 3, 4, 5
_CLEAR = 20  # a cover that hides all that is behind it


def compaction(embryo: SimulatedEmbryo) -> float:
    return float(np.interp(embryo.maturity, [0, MORULA, 1.3], [0, 0.88, 1])) - 0.3 * embryo.slack


def swelling(embryo: SimulatedEmbryo) -> float:
    """The zona's radius, as a multiple of its first."""
    return float(np.interp(embryo.maturity, [FULL, EXPANDED, HATCHING], [1, 1.12, 1.35]))


def lining(embryo: SimulatedEmbryo) -> float:
    """The inside of the zona, which is half as thick at tEB."""
    thickness = np.interp(embryo.maturity, [FULL, EXPANDED, HATCHING], [1, 0.5, 0.2])
    return float(1 - (1 - embryo.cage) * thickness / swelling(embryo))


def hatched_radius(embryo: SimulatedEmbryo) -> float:
    return float(np.interp(embryo.maturity, [HATCHING, HATCHING + 0.6], [0.15, 0.5], left=0))


def draw_mass(canvas: Canvas, embryo: SimulatedEmbryo, traits: Array, place: Array) -> None:
    """One outline like a zygote's, told from it by the lumps of many small cells."""
    size, strength, moving = _radius(embryo), compaction(embryo), embryo.cells.traits[0]
    bulges = np.interp(embryo.maturity, [MORULA, FULL], [0.08, 0]) + 0.08 * embryo.slack
    whole = np.exp(0.3 * bulges * moving[:4] @ HARMONICS[:4])
    whole = size * whole * (1 - bulges * (1 - np.abs(np.sin(4.5 * _uneven(moving)))))
    canvas.draw(place, whole, traits, strength, strength, 2 * strength)
    canvas.granulate(place, size, traits, min(embryo.granules + embryo.decay, 1) * strength)
    canvas.sprinkle(place, size, moving, strength * (0.4 + 0.2 * traits[17]), 0.022)
    lumps = np.interp(embryo.maturity, [MORULA, FULL], [0.07, 0.045]) * np.exp(0.2 * traits[15])
    canvas.sprinkle(place, size, moving[2:], strength * (0.55 + 0.15 * traits[16]), lumps)


def draw_cavity(
    canvas: Canvas, embryo: SimulatedEmbryo, shell: Array, traits: Array, place: Array
) -> None:
    if embryo.maturity < STARTING:
        return
    size, moving = _radius(embryo), embryo.cells.traits[0]
    share = np.interp(embryo.maturity, [STARTING, FULL, EXPANDED], [0.27, 0.8, 0.9])
    share *= 1 - 0.45 * embryo.slack
    towards = 3 * traits[19] + 0.3 * moving[19]
    centre = place + polar(size * (0.9 - share) * 0.85, towards)
    wall_cells = round(np.interp(embryo.maturity, [STARTING, FULL, HATCHING], [3, 9, 22]))
    # Each cell of the wall bulges inwards.
    bulges = np.sin(wall_cells / 2 * _uneven(moving)) ** 2 * (1 + 0.4 * moving[4:8] @ HARMONICS[4:])
    hollow = shell * size * share * (1 - bulges * 0.9 / (wall_cells + 4))
    # The wall's cells lie over a young cavity, and stretch thin over an old one.
    clear = np.interp(embryo.maturity, [STARTING, FULL, HATCHING], [0.6, 0.65, 0.95])
    cover = (clear + 0.15 * traits[8]) / (1.001 - canvas.optics.transparency)
    canvas.draw(centre, hollow, traits, 0.9 + 0.15 * traits[13], -0.2, cover)
    mesh = np.interp(wall_cells, [3, 22], [0.13, 0.06]) * np.exp(0.15 * traits[15])
    canvas.sprinkle(
        centre, size * share, moving[4:], (1.5 - clear) * np.exp(0.25 * traits[12]), mesh
    )
    if embryo.maturity > STARTING + 0.6:
        _draw_inner_mass(canvas, embryo, traits, place - polar(size, towards) * _inset(traits))
    if radius := hatched_radius(embryo):
        bleb = place + polar(0.95 + 0.7 * radius, 3 * traits[18])
        outline = radius * np.exp(0.05 * moving[:8] @ HARMONICS)
        canvas.draw(bleb, outline, traits, 1, 0.6, _CLEAR)
        canvas.sprinkle(bleb, radius, moving[6:], 0.8, 0.05)


def _draw_inner_mass(canvas: Canvas, embryo: SimulatedEmbryo, traits: Array, centre: Array) -> None:
    moving, radius = embryo.cells.traits[1], (0.33 + 0.04 * traits[17]) / swelling(embryo)
    outline = radius * np.exp(0.05 * moving[:8] @ HARMONICS)
    canvas.draw(centre, outline, traits, 0.4, 1.3, 1)
    canvas.granulate(centre, radius, traits, embryo.granules)
    canvas.sprinkle(centre, radius * 1.05, moving, 1.1, 0.035)


def _radius(embryo: SimulatedEmbryo) -> float:
    """A morula draws in, and a blastocyst presses on the zona."""
    filling = np.interp(embryo.maturity, [0, MORULA, STARTING, FULL], [0.94, 0.87, 0.88, 0.99])
    collapse = 0.25 * embryo.slack * (embryo.maturity > FULL)
    return float(lining(embryo) * filling * (1 - collapse) * (1 - 0.2 * embryo.decay))


def _inset(traits: Array) -> float:
    """The inner cell mass lies on the wall, so seen from above it is mostly near the rim."""
    return float(0.6 * np.tanh(1.5 * abs(traits[9]) + 0.3))


def _uneven(traits: Array) -> Array:
    """The angles, crowded here and spread there, so that a wall's cells differ in length."""
    return np.asarray(ANGLES + 0.12 * traits[8:12] @ HARMONICS[:4] + traits[12])
