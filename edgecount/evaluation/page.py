"""An evaluation as one HTML file that needs no network and runs no script."""

import base64
import heapq
import math
from pathlib import Path
from typing import IO, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from edgecount import report
from edgecount.domain.events import ORDER
from edgecount.domain.species import HUMAN
from edgecount.evaluation import tables
from edgecount.evaluation.outcome import Outcome
from edgecount.evaluation.scores import Scores
from edgecount.report.chart import ticks

_WORST = 12
_LEFT, _WIDTH = 50, 650  # of the plot of errors, whose own width is 720
_FARTHEST_HOURS, _FARTHEST_FRAMES = 12, 48


class Dot(NamedTuple):
    x: float
    y: float  # from -1 to 1 within its row
    title: str
    outside: bool


class ErrorPlot(NamedTuple):
    unit: str
    ticks: list[tuple[float, str]]
    rows: list[tuple[str, tuple[float, float] | None, list[Dot]]]  # with the spread's band


def write_page(scores: Scores, outcomes: list[Outcome], out: IO[bytes]) -> None:
    folders = Path(__file__).parent, Path(report.__file__).with_name("page")
    environment = Environment(
        loader=FileSystemLoader(folders), autoescape=True, undefined=StrictUndefined
    )
    environment.filters["base64"] = lambda data: base64.b64encode(data).decode()
    timings = [(each, *each.worst_timing) for each in outcomes if each.worst_timing]
    frames = [(each, each.worst_frame) for each in outcomes if each.worst_frame]
    pieces = environment.get_template("evaluation.html").generate(
        scores=scores,
        headline=tables.headline(scores),
        accuracy=tables.accuracy_table(scores),
        classes=tables.class_table(scores),
        confusion=tables.confusion_table(scores),
        divisions=tables.division_table(scores) if scores["divisions"] else None,
        embryos=tables.embryo_table(scores),
        errors=_error_plot(outcomes),
        worst_timings=heapq.nlargest(_WORST, timings, key=lambda each: each[1].badness),
        worst_frames=heapq.nlargest(_WORST, frames, key=lambda each: each[1].confidence),
    )
    out.writelines(piece.encode(errors="backslashreplace") for piece in pieces)


def _error_plot(outcomes: list[Outcome]) -> ErrorPlot | None:
    """In hours if any embryo has them. An error beyond the axis is drawn at its end."""
    timings = [(outcome.name, each) for outcome in outcomes for each in outcome.timings]
    timed = any(each.error_hours is not None for _, each in timings)
    errors = [
        (name, each, error)
        for name, each in timings
        if (error := each.error_hours if timed else each.error_frames) is not None
    ]
    if not errors:
        return None
    reach = max(2, *(1.1 * abs(error) for *_, error in errors))
    reach = min(reach, _FARTHEST_HOURS if timed else _FARTHEST_FRAMES)
    unit = "hours" if timed else "frames"

    def x(error: float) -> float:
        return round(_LEFT + _WIDTH * (min(max(error / reach, -1), 1) + 1) / 2, 1)

    rows = []
    for event in sorted({each.event for _, each, _ in errors}, key=ORDER.__getitem__):
        spread = HUMAN.spread_hours.get(event) if timed else None
        own = ((name, each, error) for name, each, error in errors if each.event == event)
        dots = [
            Dot(
                x(error),
                math.sin(2.4 * at),
                f"{name}: {error:+g} {unit}",
                each.within_spread is False,
            )
            for at, (name, each, error) in enumerate(own)
        ]
        rows.append((event, (x(-spread), x(spread)) if spread else None, dots))
    return ErrorPlot(unit, [(x(tick), f"{tick:g}") for tick in ticks(-reach, reach)], rows)
