"""When embryos divide, after the timings of the Nantes data set (Gomez et al. 2022)."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

_DIRECT_SHARE, _EARLY_FIFTH_SHARE, _ARREST_SHARE, _FUSION_SHARE = 0.09, 0.08, 0.08, 0.04


class Schedule(NamedTuple):
    """Hours from the first frame."""

    divisions: tuple[float, ...]  # t2, t3 and so on
    fusion: float | None = None  # two cells fuse, and part again at the next division


def ordinary_schedule(rng: Generator) -> Schedule:
    return Schedule(tuple(np.cumsum(_ordinary_stages(rng)).tolist()))


def clinical_schedule(rng: Generator) -> Schedule:
    """As in a clinic's dish, some embryos cleave directly, fuse their cells, or stop."""
    stages = _ordinary_stages(rng)
    chance = rng.random()
    if chance < _DIRECT_SHARE:
        stages[1:4] = _soon(rng, 1.5), rng.normal(10, 2), _soon(rng, 1.0)
    elif chance < _DIRECT_SHARE + _EARLY_FIFTH_SHARE:
        stages[3:5] = _soon(rng, 1.0), rng.normal(10, 2)
    if rng.random() < _ARREST_SHARE:
        stages = stages[: rng.integers(4)]
    times = tuple(np.cumsum(stages).tolist())
    fuses = len(times) > 2 and rng.random() < _FUSION_SHARE
    return Schedule(times, times[rng.choice([0, 2])] + rng.uniform(2, 6) if fuses else None)


def _ordinary_stages(rng: Generator) -> list[float]:
    """The hours spent with one cell, two cells and so on, up to twelve."""
    stages = [rng.normal(24, 3), rng.normal(11, 1.4), _soon(rng, 0.7), rng.normal(11.5, 2)]
    stages += [*(_soon(rng, 1.2) for _ in range(3)), rng.normal(15, 3)]
    return stages + [_soon(rng, 1.5) for _ in range(3)]


def _soon(rng: Generator, median_hours: float) -> float:
    """Sister cells divide close together, and a fifth of the time between the same two frames."""
    return 0.0 if rng.random() < 0.2 else median_hours * float(np.exp(rng.normal(0, 0.85)))
