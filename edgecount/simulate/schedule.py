"""When embryos develop. Human times are after the Nantes data set (Gomez et al. 2022), and
those of other species are only lifelike."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from edgecount.domain.events import MOST_CELLS, PRONUCLEAR, STAGES, timed_by

_DIRECT_SHARE, _EARLY_FIFTH_SHARE, _FUSION_SHARE = 0.09, 0.08, 0.04
_ARREST_SHARE, _DECAY_SHARE = 0.2, 0.4  # the second is of those that arrest
_COUNTED_DIVISIONS = MOST_CELLS - 1


class _Pace(NamedTuple):
    """The mean and the spread of each stretch, in hours."""

    cycles: tuple[tuple[float, float], ...]  # with one cell, two, four and eight
    later: tuple[tuple[float, float], ...]  # from t9 to tM, and on to tSB, tB, tEB and tHB


_PACES = {
    "human": _Pace(
        ((24, 3), (11, 1.4), (11.5, 2), (15, 3)), ((19, 6), (8, 3), (8, 3), (5, 2.5), (10, 4))
    ),
    "mouse": _Pace(
        ((16, 2), (20, 1.5), (10, 1.2), (10, 1.5)), ((7, 2), (11, 3), (7, 2), (6, 2), (12, 4))
    ),
    "bovine": _Pace(
        ((24, 3), (9, 1.2), (10, 2), (40, 8)), ((28, 8), (22, 6), (12, 4), (12, 4), (18, 6))
    ),
}


class Schedule(NamedTuple):
    """Hours from the first frame."""

    divisions: tuple[float, ...]  # t2, t3 and so on
    fusion: float | None = None  # two cells fuse, and part again at the next division
    pronuclei: tuple[float, ...] = ()  # tPNa and tPNf, if they show
    later: tuple[float, ...] = ()  # tM, tSB and so on
    decay: float | None = None  # it begins to degenerate

    def events(self) -> dict[str, float]:
        names = timed_by(STAGES)
        return dict(
            [
                *zip(PRONUCLEAR, self.pronuclei, strict=False),
                *zip(names[:_COUNTED_DIVISIONS], self.divisions, strict=False),
                *zip(names[_COUNTED_DIVISIONS:], self.later, strict=False),
            ]
        )


def ordinary_schedule(rng: Generator, species: str = "human") -> Schedule:
    return _completed(_ordinary_stages(rng, species), species, rng)


def clinical_schedule(rng: Generator, species: str = "human") -> Schedule:
    """As in a clinic's dish, some embryos cleave directly, fuse their cells, or stop."""
    stages = _ordinary_stages(rng, species)
    chance = rng.random()
    if chance < _DIRECT_SHARE:
        stages[1:4] = _soon(rng, 1.5), rng.normal(10, 2), _soon(rng, 1.0)
    elif chance < _DIRECT_SHARE + _EARLY_FIFTH_SHARE:
        stages[3:5] = _soon(rng, 1.0), rng.normal(10, 2)
    schedule = _completed(stages, species, rng)
    if rng.random() < _ARREST_SHARE:
        schedule = _arrested(schedule, int(rng.integers(1, len(STAGES) - 1)), rng)
    if len(schedule.divisions) > 2 and rng.random() < _FUSION_SHARE:
        fusion = schedule.divisions[rng.choice([0, 2])] + rng.uniform(2, 6)
        return schedule._replace(fusion=fusion)
    return schedule


def _arrested(schedule: Schedule, stage: int, rng: Generator) -> Schedule:
    divisions = schedule.divisions[: stage - 1 if stage <= _COUNTED_DIVISIONS else None]
    later = schedule.later[: max(stage - 1 - _COUNTED_DIVISIONS, 0)]
    stopped = max((*schedule.pronuclei, *divisions, *later))
    decay = stopped + rng.uniform(15, 40) if rng.random() < _DECAY_SHARE else None
    return schedule._replace(divisions=divisions, later=later, decay=decay)


def _ordinary_stages(rng: Generator, species: str) -> list[float]:
    """The hours spent with one cell, two cells and so on, up to sixteen."""
    stages: list[float] = []
    for cycle, (mean, spread) in enumerate(_PACES[species].cycles):
        stages.append(rng.normal(mean, spread))
        stages += [_soon(rng, (0, 0.7, 1.2, 1.0)[cycle]) for _ in range(2**cycle - 1)]
    return stages


def _completed(stages: list[float], species: str, rng: Generator) -> Schedule:
    divisions = np.cumsum(stages)
    fades = divisions[0] - rng.uniform(1.6, 3.2)
    appear = max(fades - rng.normal(15.5, 2.5), 1.0)
    lengths = [max(rng.normal(mean, spread), mean / 3) for mean, spread in _PACES[species].later]
    later = divisions[_COUNTED_DIVISIONS - 1] + np.cumsum(lengths)
    return Schedule(tuple(divisions.tolist()), None, (appear, float(fades)), tuple(later.tolist()))


def _soon(rng: Generator, median_hours: float) -> float:
    """Sister cells divide close together, and a fifth of the time between the same two frames."""
    return 0.0 if rng.random() < 0.2 else median_hours * float(np.exp(rng.normal(0, 0.85)))
