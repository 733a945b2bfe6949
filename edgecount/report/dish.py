"""Embryos side by side on one time axis, as stage bars."""

from itertools import pairwise
from typing import NamedTuple

from edgecount.log import queries
from edgecount.log.queries import Row
from edgecount.report.chart import ticks, zero_text
from edgecount.report.tables import View


class Bar(NamedTuple):
    cells: int
    left: float  # in percent of the axis
    width: float


class Dish(NamedTuple):
    bars: list[list[Bar]]  # none for an embryo that has no place on the axis
    ticks: list[tuple[float, str]]
    unit: str


def lay_out(view: View, rows: list[Row]) -> Dish:
    """The axis is in frames only if no embryo has hours."""
    timed = any(row["time_source"] for row in rows)
    bounds = [_bounds(view, row, timed) for row in rows]
    end = max((value for each in bounds for _, value in each), default=0) or 1
    bars = [
        [
            Bar(cells, round(100 * start / end, 2), round(100 * (stop - start) / end, 2))
            for (cells, start), (_, stop) in pairwise(each)
            if stop > start
        ]
        for each in bounds
    ]
    zeros = sorted({zero_text(row) for row in rows if row["time_source"]})
    unit = f"Hours from {' or '.join(zeros)}" if timed else "Frame"
    return Dish(bars, [(round(100 * tick / end, 2), f"{tick:g}") for tick in ticks(0, end)], unit)


def _bounds(view: View, row: Row, timed: bool) -> list[tuple[int, float]]:
    """Where each stage begins, and then where the last ends."""
    first, last = queries.counted_span(view.db, row["id"], timed)
    if first is None or last is None:
        return []
    ending = "" if timed else "_frame"
    onsets = [(cells, row[f"t{cells}{ending}"]) for cells in view.counts]
    known = [(cells, value) for cells, value in onsets if value is not None]
    return [(int(row["first_cells"].rstrip("+")), first), *known, (0, last)]
