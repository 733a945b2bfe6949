"""Draws one embryo: its zona, its cells with their nuclei, and its fragments."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from edgecount.domain.arrays import Array
from edgecount.simulate import blastocyst
from edgecount.simulate.geometry import PACK_RADIUS, Bodies, SimulatedEmbryo
from edgecount.simulate.optics import Canvas
from edgecount.simulate.outline import ANGLES, cell_outlines, polar, round_outlines


class Zona(NamedTuple):
    shell: Bodies  # one body, whose traits also give the looks that the embryo keeps for life
    strength: float
    grit: float  # granules between it and the cells


def draw_embryo(canvas: Canvas, embryo: SimulatedEmbryo, place: Array, zona: Zona) -> None:
    traits, lining = zona.shell.traits[0], blastocyst.lining(embryo)
    (shell,) = round_outlines(zona.shell, 0.014)
    centre, strength = zona.shell.centres[0] + place, zona.strength
    canvas.draw(centre, shell, traits, strength * 0.7, strength, 0)
    canvas.draw(centre, shell * lining, traits, strength + 0.45 * zona.grit, 0, 0)
    if zona.grit and embryo.maturity < blastocyst.FULL:
        canvas.sprinkle(place, lining, traits, zona.grit, 0.02)
    if embryo.maturity:
        blastocyst.draw_mass(canvas, embryo, traits, place)
    if embryo.maturity < blastocyst.FULL:
        _draw_bodies(canvas, _shrunken(embryo), place, zona)
    blastocyst.draw_cavity(canvas, embryo, shell, traits, place)


def _shrunken(embryo: SimulatedEmbryo) -> SimulatedEmbryo:
    if not embryo.decay:
        return embryo
    cells = replace(embryo.cells, radii=embryo.cells.radii * (1 - 0.15 * embryo.decay))
    return replace(embryo, cells=cells, wobble=embryo.wobble + 0.04 * embryo.decay)


def _draw_bodies(canvas: Canvas, embryo: SimulatedEmbryo, place: Array, zona: Zona) -> None:
    cells, fragments = embryo.cells, embryo.fragments
    outlines = [*cell_outlines(embryo), *round_outlines(fragments, 0.08)]
    bodies = cells + fragments
    compaction = blastocyst.compaction(embryo)
    clarity, granules = 1 - 0.93 * compaction, min(embryo.granules + 0.7 * embryo.decay, 1)
    for index in np.argsort(bodies.centres[:, 2]):
        centre, traits = bodies.centres[index] + place, bodies.traits[index]
        if index >= len(cells):
            # A morula leaves out the fragments at its surface, and hides the rest.
            if np.hypot(*bodies.centres[index, :2]) > 0.7 * compaction * embryo.cage:
                _draw_fragment(canvas, centre, outlines[index], traits, embryo.fragmentation)
            continue
        canvas.draw(centre, outlines[index], traits, clarity, clarity, clarity * (1 + zona.grit))
        if granules:
            canvas.granulate(centre, outlines[index].mean(), traits, granules * clarity)
        if embryo.pronuclei:
            _draw_pronuclei(canvas, centre, traits, zona.shell.traits[0], embryo.pronuclei)
        if compaction < 0.6:
            _draw_inclusions(canvas, centre, bodies.radii[index], traits, len(cells) > 1)


def _draw_fragment(
    canvas: Canvas, centre: Array, outline: Array, traits: Array, fragmentation: float
) -> None:
    radius = outline.mean()
    if radius > PACK_RADIUS:
        canvas.draw(centre, outline, traits, 0.55 + 0.2 * traits[11], 0.8, 0.7)
        canvas.sprinkle(centre, radius * 1.05, traits, 1.3, 0.028 * np.exp(0.25 * traits[15]))
        return
    canvas.draw(centre, outline, traits, 0.75 + 0.25 * traits[11], 0.8 * (radius > 0.09), 0.7)
    if traits[14] > 2.2 - min(fragmentation, 1.2):
        size = 0.025 * np.exp(0.25 * traits[15])
        canvas.sprinkle(centre, 0.15 + radius + 0.05 * abs(traits[16]), traits, 0.75, size)


def _draw_pronuclei(
    canvas: Canvas, centre: Array, traits: Array, lasting: Array, plainness: float
) -> None:
    """Smooth discs with a faint rim and a few nucleoli. They grow as they draw together."""
    size = (0.14 + 0.012 * lasting[15]) * (0.55 + 0.45 * plainness)
    middle = centre + traits[16:19] * 0.08
    apart = polar(size * (0.8 + 0.15 * lasting[16]) / plainness, traits[19] + 3 * lasting[19])
    sign = -1 if canvas.optics.relief > canvas.optics.line else 1
    strength = plainness * np.exp(0.35 * lasting[11]) * 0.3
    for side in (1, -1) if lasting[14] > -0.9 else (1,):  # One often hides the other.
        place, own = middle + side * apart, np.roll(traits, side)
        place[2] = canvas.optics.focus + 0.12 * own[0]
        canvas.draw(place, np.full_like(ANGLES, size), traits, sign * strength, 0, 2 * plainness)
        for x, y in np.tanh(own[2:10]).reshape(4, 2)[: 1 + int(abs(lasting[12]) * 3)]:
            nucleolus = place + np.array([x, y, 0]) * 0.55 * size
            canvas.draw(nucleolus, np.full_like(ANGLES, 0.022), traits, 1.5 * strength, 0, 0)


def _draw_inclusions(
    canvas: Canvas, centre: Array, radius: float, traits: Array, has_nucleus: bool
) -> None:
    """Nuclei and vacuoles are round and sharp too, and are neither cells nor pronuclei."""
    size = 0.13 + 0.02 * traits[15]
    middle = centre + traits[16:19] * radius * 0.13
    if has_nucleus and traits[14] > 0.5:
        sign = -1 if canvas.optics.relief > canvas.optics.line else 1
        strength = sign * (0.3 + 0.1 * traits[11])
        canvas.draw(middle, np.full_like(ANGLES, size), traits, strength, 0, 0.5)
    if traits[14] < -1.5:
        vacuole = middle + polar(size * 2.7 * radius, traits[19] * 3)
        canvas.draw(vacuole, np.full_like(ANGLES, size * 0.8), traits, 0.8, 0, 1)
    if not has_nucleus and traits[13] > 0.3:
        # A zygote's organelles gather in its middle, and stay after the pronuclei have gone.
        canvas.sprinkle(middle, radius * (0.4 + 0.1 * traits[12]), traits, 0.25 * traits[13], 0.016)
