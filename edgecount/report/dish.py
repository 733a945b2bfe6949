"""Embryos side by side on one time axis, with a bar for each stage."""

from itertools import pairwise
from typing import NamedTuple

from edgecount.domain.events import timed_by
from edgecount.domain.results import EmbryoResult
from edgecount.log import queries
from edgecount.report.chart import ticks, zero_text
from edgecount.report.view import View


class Bar(NamedTuple):
    stage: str
    level: int  # its place among the model's stages, from 1
    left: float  # in percent of the axis
    width: float


class Dish(NamedTuple):
    bars: list[list[Bar]]  # none for an embryo that has no place on the axis
    ticks: list[tuple[float, str]]
    unit: str
    mixes_zeros: bool


def lay_out(view: View, embryos: list[EmbryoResult]) -> Dish:
    """The axis is in frames only if no embryo has hours."""
    zeros = sorted({zero_text(each) for each in embryos if each.time_source})
    bounds = [_bounds(view, each, timed=bool(zeros)) for each in embryos]
    end = max((value for each in bounds for _, value in each), default=0) or 1

    def percent(value: float) -> float:
        return round(100 * value / end, 2)

    bars = [
        [
            Bar(stage, embryo.stages.index(stage) + 1, percent(start), percent(stop - start))
            for (stage, start), (_, stop) in pairwise(own)
            if stop > start
        ]
        for embryo, own in zip(embryos, bounds, strict=True)
    ]
    unit = f"Hours from {' or '.join(zeros)}" if zeros else "Frame"
    return Dish(bars, [(percent(x), f"{x:g}") for x in ticks(0, end)], unit, len(zeros) > 1)


def _bounds(view: View, embryo: EmbryoResult, timed: bool) -> list[tuple[str, float]]:
    """Where each stage begins, and then where the last ends."""
    first, last = queries.counted_span(view.db, embryo.id, timed)
    if first is None or last is None or not embryo.first_stage:
        return []
    events = [embryo.events[name] for name in timed_by(embryo.stages)]
    starts = zip(embryo.stages[1:], (x.hours if timed else x.frame for x in events), strict=True)
    known = [(stage, start) for stage, start in starts if start is not None]
    return [(embryo.first_stage, first), *known, ("", last)]
