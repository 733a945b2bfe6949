"""An embryo from frame to frame: it divides, heaves, settles, rolls and compacts."""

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
_MORULA_CELLS = 12
_COMPACTING_HOURS, _CAVITY_HOURS = 16, 24  # after the last division
_FITS_PER_HOUR = 0.08  # bouts of movement with no division, which a timeline must see through


def grow(schedule: Schedule, step_hours: float, rng: Generator) -> Iterator[SimulatedEmbryo]:
    embryo = geometry.zygote(rng)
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
        if not coming and len(embryo.cells) >= _MORULA_CELLS:
            embryo = _matured(embryo, now - schedule.divisions[-1], rng)
        yield embryo


def _stirred(embryo: SimulatedEmbryo, pace: float, rng: Generator) -> SimulatedEmbryo:
    roll = cv2.Rodrigues(rng.normal(0, 0.3 * pace, 3) * (0.4, 0.4, 1))[0]

    def moved(bodies: Bodies) -> Bodies:
        centres = bodies.centres @ roll + rng.normal(0, 0.05 * pace, bodies.centres.shape)
        traits = bodies.traits * np.sqrt(1 - pace**2) + rng.normal(0, pace, bodies.traits.shape)
        return Bodies(centres, bodies.radii, traits)

    stirred = replace(embryo, cells=moved(embryo.cells), fragments=moved(embryo.fragments))
    return stirred if len(embryo.cells) > _MORULA_CELLS else geometry.settle(stirred)


def _matured(embryo: SimulatedEmbryo, hours: float, rng: Generator) -> SimulatedEmbryo:
    if len(embryo.cells) > _MORULA_CELLS:
        return embryo
    if hours > _CAVITY_HOURS:
        return replace(geometry.blastocyst(rng), fragments=embryo.fragments)
    return replace(embryo, compaction=min(hours / _COMPACTING_HOURS, 1))
