"""An embryo as soft spheres packed in a shell. Lengths are in outer zona radii."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from edgecount.domain.arrays import Array
from edgecount.domain.events import MOST_CELLS, STAGES

TRAITS = 20
PACK_RADIUS = 0.29  # a fragment this large is a pack of small ones


@dataclass(frozen=True)
class Bodies:
    """Cells or fragments. Traits are standard normal numbers that give each its own looks."""

    centres: Array  # [body, xyz]; z points at the lens
    radii: Array
    traits: Array  # [body, TRAITS]

    def __len__(self) -> int:
        return len(self.radii)

    def __add__(self, other: "Bodies") -> "Bodies":
        return Bodies(
            np.vstack([self.centres, other.centres]),
            np.hstack([self.radii, other.radii]),
            np.vstack([self.traits, other.traits]),
        )

    def __getitem__(self, chosen: slice | NDArray[np.bool_]) -> "Bodies":
        return Bodies(self.centres[chosen], self.radii[chosen], self.traits[chosen])


def new_bodies(rng: Generator, centres: Array, radii: Array) -> Bodies:
    return Bodies(centres, radii, rng.standard_normal((len(radii), TRAITS)))


@dataclass(frozen=True)
class SimulatedEmbryo:
    cells: Bodies
    fragments: Bodies
    cage: float  # the inside of the zona
    spacing: float  # neighbours rest this share of their summed radii apart
    depth: float  # 1 packs in three dimensions; less lays the cells side by side
    plumpness: float  # squeezed cells bulge by this factor
    wobble: float
    fragmentation: float  # 0 is none, and 1 is heavy
    furrow: float = 0.0  # how far the largest cell is into its division, 0 to 1
    unrest: float = 0.0  # how much the two newest cells still heave, 0 to 1
    pronuclei: float = 0.0  # how plainly they show, 0 to 1
    maturity: float = 0.0  # compaction begins at 0; then 1 is tM, 2 tSB, 3 tB, 4 tEB and 5 tHB
    slack: float = 0.0  # how far a morula has loosened, or a cavity collapsed, 0 to 1
    granules: float = 0.0  # 0 is clear cytoplasm, and 1 is as dark as a cow's
    decay: float = 0.0  # how far it has degenerated, 0 to 1

    @property
    def stage(self) -> int:
        """Its number."""
        if self.maturity < 1:
            return min(len(self.cells), MOST_CELLS)
        return min(MOST_CELLS + int(self.maturity), len(STAGES))

    @property
    def fragment_share(self) -> float:
        """Of the area that cells and fragments show, which is what a person grades by."""
        fragments = (self.fragments.radii**2).sum()
        return float(fragments / (fragments + (self.cells.radii**2).sum()))


def zygote(rng: Generator, kind: str = "human") -> SimulatedEmbryo:
    """`kind` is a species, or `poor` for a human embryo that fragments badly."""
    radius = rng.triangular(0.54, 0.7, 0.8)
    cage = float(np.clip(radius + rng.uniform(0.04, 0.22), 0.72, 0.9))
    centre = rng.normal(0, (cage - radius) * 0.3, (1, 3))
    embryo = SimulatedEmbryo(
        cells=new_bodies(rng, centre, np.array([radius])),
        fragments=new_bodies(rng, np.empty((0, 3)), np.empty(0)),
        cage=cage,
        spacing=rng.uniform(0.58, 0.92),
        depth=min(rng.uniform(0.05, 1.7), 1.0) ** 0.7,
        plumpness=rng.uniform(1.03, 1.27),
        wobble=0.005 + 0.06 * rng.random() ** 2.5,
        fragmentation=rng.uniform(0, 1.15) if rng.random() < 0.65 else 0.0,
    )
    embryo = _of_kind(embryo, kind, rng)
    size = 0.18 if kind == "mouse" else 0.13
    polar_bodies = _cluster(rng, _direction(rng, 0.4) * cage, rng.integers(1, 3), size)
    crumbs = _cluster(rng, _direction(rng, 0.4) * cage, rng.poisson(embryo.fragmentation * 5), 0.06)
    return settle(replace(embryo, fragments=polar_bodies + crumbs))


def _of_kind(embryo: SimulatedEmbryo, kind: str, rng: Generator) -> SimulatedEmbryo:
    if kind == "poor":
        return replace(
            embryo,
            fragmentation=rng.uniform(0.3, 1.6),
            granules=0.5 * rng.random() ** 2,
            wobble=rng.uniform(0.01, 0.08),
        )
    if kind == "mouse":
        return replace(embryo, cage=rng.uniform(0.85, 0.91), fragmentation=0.0, wobble=0.01)
    if kind == "bovine":
        return replace(embryo, granules=rng.uniform(0.6, 1), fragmentation=embryo.fragmentation / 2)
    return embryo


def divide(embryo: SimulatedEmbryo, rng: Generator, into_three: bool = False) -> SimulatedEmbryo:
    """Splits the largest cell, which sheds fragments from its furrow.

    `into_three` leaves one daughter twice the size of the other, ready to split again."""
    cells = embryo.cells
    mother = int(np.argmax(cells.radii))
    centre, radius = cells.centres[mother], cells.radii[mother]
    axis = _direction(rng, embryo.depth)
    shed = _shed(embryo, rng, centre, radius, axis)
    volume = max(radius**3 - (shed.radii**3).sum(), 0.7 * radius**3)
    share = rng.normal(1 / 3 if into_three else 0.5, 0.04 + 0.08 * embryo.fragmentation)
    share = np.clip(share, 0.24, 0.76)
    daughters = new_bodies(
        rng,
        centre + np.outer([1, -1], axis) * radius * 0.4,
        np.cbrt(volume * np.array([share, 1 - share])),
    )
    others = cells[np.arange(len(cells)) != mother]
    divided = replace(embryo, cells=others + daughters, fragments=embryo.fragments + shed)
    return settle(replace(divided, furrow=0.0))


def fuse(embryo: SimulatedEmbryo, rng: Generator) -> SimulatedEmbryo:
    """Reverse cleavage: the two newest cells become one again."""
    pair = embryo.cells[-2:]
    fused = new_bodies(rng, pair.centres.mean(0)[None], np.cbrt([(pair.radii**3).sum()]))
    return settle(replace(embryo, cells=embryo.cells[:-2] + fused))


def cleaved(rng: Generator, cells: int, kind: str = "human") -> SimulatedEmbryo:
    embryo = zygote(rng, kind)
    for count in range(1, cells):
        embryo = divide(embryo, rng, into_three=count == 1 and cells > 2 and rng.random() < 0.06)
    return embryo


def _direction(rng: Generator, depth: float) -> Array:
    vector = rng.standard_normal(3) * (1, 1, depth)
    return np.asarray(vector / np.linalg.norm(vector))


def _cluster(rng: Generator, at: Array, count: int | np.integer, size: float) -> Bodies:
    centres = at + rng.normal(0, size * np.cbrt(count) * 0.7, (count, 3))
    return new_bodies(rng, centres, size * rng.uniform(0.45, 1.25, count))


def _shed(
    embryo: SimulatedEmbryo, rng: Generator, centre: Array, radius: float, axis: Array
) -> Bodies:
    side = np.cross(axis, _direction(rng, 1))
    at = centre + side / np.linalg.norm(side) * radius * 0.8
    amount = embryo.fragmentation**1.5 * radius / 0.7 / np.sqrt(len(embryo.cells))
    small = _cluster(rng, at, rng.poisson(20 * amount), rng.uniform(0.04, 0.11))
    # Up to about 45 micrometres across: larger bodies usually hold a nucleus.
    large = _cluster(rng, at, min(rng.poisson(2.2 * amount), 4), min(0.23, radius * 0.38))
    packed = len(embryo.cells) < 3 and rng.random() < 0.4 * amount
    pack = rng.uniform(PACK_RADIUS, max(0.6 * radius, PACK_RADIUS), int(packed))
    return small + large + new_bodies(rng, np.tile(at, (len(pack), 1)), pack)


def settle(embryo: SimulatedEmbryo) -> SimulatedEmbryo:
    """Lets bodies push each other apart while adhesion and the zona hold them together."""
    bodies = embryo.cells + embryo.fragments
    count, radii, centres = len(embryo.cells), bodies.radii, bodies.centres.copy()
    rest = (radii[:, None] + radii) * 0.85
    rest[:count, :count] *= embryo.spacing / 0.85
    yields = radii**3 / (radii[:, None] ** 3 + radii**3)
    room = embryo.cage - radii * np.where(np.arange(len(radii)) < count, 0.82, 0.6)
    pull = 1 - 0.03 * np.array([1, 1, 1 + 3 * (1 - embryo.depth)])
    for _ in range(14):
        if count > 1:
            centres[:count] *= pull
        squares = (centres**2).sum(1)
        apart = np.sqrt(np.maximum(squares[:, None] + squares - 2 * centres @ centres.T, 1e-6))
        push = np.maximum(rest / apart - 1, 0) * yields
        np.fill_diagonal(push, 0)
        centres += 0.8 * (centres * push.sum(1, keepdims=True) - push @ centres)
        centres *= np.minimum(room / (np.sqrt((centres**2).sum(1)) + 1e-6), 1)[:, None]
    settled = replace(bodies, centres=centres)
    return replace(embryo, cells=settled[:count], fragments=settled[count:])
