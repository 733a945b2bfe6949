"""An embryo from frame to frame: it divides, heaves, settles, rolls, compacts and cavitates."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

import cv2
import numpy as np
from numpy.random import Generator

from edgecount.simulate import geometry
from edgecount.simulate.geometry import Bodies, SimulatedEmbryo
from edgecount.simulate.schedule import Schedule

_FURROW_HOURS = 0.5
_PRONUCLEI_GROW_HOURS, _COMPACTING_HOURS, _HATCHING_HOURS, _DECAY_HOURS = 4, 10, 12, 20
_SLACKENINGS_PER_HOUR, _RECOVERY_HOURS = 0.04, 1.5  # a morula loosens, or a cavity collapses
_FITS_PER_HOUR = 0.08  # bouts of movement with no division, which a timeline must see through


def grow(
    schedule: Schedule, step_hours: float, rng: Generator, kind: str = "human"
) -> Iterator[SimulatedEmbryo]:
    embryo = geometry.zygote(rng, kind)
    # A fragmented embryo takes hours to come to rest, and a clean one minutes.
    calming = np.exp(-step_hours / (rng.uniform(0.1, 0.4) + 1.3 * embryo.fragmentation))
    fidget = rng.uniform(0.01, 0.05) + 0.04 * embryo.fragmentation
    coming, fusion, fit = list(schedule.divisions), schedule.fusion, 0.0
    for index in count():
        now, unrest = index * step_hours, embryo.unrest * calming
        if fusion is not None and fusion <= now:
            embryo, fusion, unrest = geometry.fuse(embryo, rng), None, 0.5
        while coming and coming[0] <= now:
            born = coming.pop(0)
            while len(embryo.cells) <= len(schedule.divisions) - len(coming):
                direct = len(embryo.cells) == 1 and bool(coming) and coming[0] - born < 5
                embryo, unrest = geometry.divide(embryo, rng, into_three=direct), 1.0
        fit = fit * calming + (rng.random() < _FITS_PER_HOUR * step_hours) * rng.exponential(0.25)
        furrow = max(1 - (coming[0] - now) / _FURROW_HOURS, 0) if coming else 0
        embryo = replace(embryo, unrest=unrest, furrow=furrow)
        pace = (fidget + fit + 0.6 * unrest) * np.sqrt(step_hours / 0.25)
        embryo = _stirred(embryo, min(pace, 0.9), rng)
        embryo = replace(
            embryo,
            pronuclei=_pronuclei(schedule.pronuclei, now),
            maturity=_maturity(schedule, now),
            slack=_slack(embryo, step_hours, rng),
            decay=0.0 if schedule.decay is None else _share(now - schedule.decay, _DECAY_HOURS),
        )
        yield embryo


def _pronuclei(hours: tuple[float, ...], now: float) -> float:
    """They come slowly, and go at once."""
    if not hours or not hours[0] <= now < hours[1]:
        return 0.0
    return 0.45 + 0.55 * _share(now - hours[0], _PRONUCLEI_GROW_HOURS)


def _maturity(schedule: Schedule, now: float) -> float:
    if not (later := schedule.later):
        return 0.0
    begins = max(later[0] - _COMPACTING_HOURS, schedule.events().get("t9", -np.inf))
    hours = [begins, *later, later[-1] + _HATCHING_HOURS]
    # It stops well inside its last stage.
    return float(np.interp(now, hours, [*range(len(later) + 1), len(later) + 0.6]))


def _slack(embryo: SimulatedEmbryo, step_hours: float, rng: Generator) -> float:
    if embryo.maturity > 1.2 and rng.random() < _SLACKENINGS_PER_HOUR * step_hours:
        return rng.uniform(0.3, 1)
    return float(embryo.slack * np.exp(-step_hours / _RECOVERY_HOURS))


def _share(hours: float, whole: float) -> float:
    return min(max(hours / whole, 0), 1)


def _stirred(embryo: SimulatedEmbryo, pace: float, rng: Generator) -> SimulatedEmbryo:
    roll = cv2.Rodrigues(rng.normal(0, 0.3 * pace, 3) * (0.4, 0.4, 1))[0]

    def moved(bodies: Bodies) -> Bodies:
        centres = bodies.centres @ roll + rng.normal(0, 0.05 * pace, bodies.centres.shape)
        traits = bodies.traits * np.sqrt(1 - pace**2) + rng.normal(0, pace, bodies.traits.shape)
        return Bodies(centres, bodies.radii, traits)

    stirred = replace(embryo, cells=moved(embryo.cells), fragments=moved(embryo.fragments))
    return geometry.settle(stirred)
