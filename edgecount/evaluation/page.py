"""An evaluation as one HTML file that needs no network and runs no script."""

import base64
import heapq
import math
from pathlib import Path
from typing import IO

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from edgecount import report
from edgecount.domain.species import SPREAD_HOURS
from edgecount.evaluation import tables
from edgecount.evaluation.outcome import Outcome, Timing
from edgecount.evaluation.scores import Scores
from edgecount.report.chart import ticks

_WORST = 12
_FARTHEST = {"hours": 12, "frames": 48}  # that the plot of errors reaches


def write_page(scores: Scores, outcomes: list[Outcome], out: IO[bytes]) -> None:
    folders = Path(__file__).parent, Path(report.__file__).with_name("page")
    environment = Environment(
        loader=FileSystemLoader(folders), autoescape=True, undefined=StrictUndefined
    )
    environment.filters["base64"] = lambda data: base64.b64encode(data).decode()
    environment.globals.update(tables=tables, ticks=ticks, sin=math.sin, spreads=SPREAD_HOURS)
    timings = [(each, *each.worst_timing) for each in outcomes if each.worst_timing]
    frames = [(each, each.worst_frame) for each in outcomes if each.worst_frame]
    pieces = environment.get_template("evaluation.html").generate(
        scores=scores,
        embryos=sorted(scores["by_embryo"], key=lambda each: each["accuracy"] or 0),
        plot=_error_plot(outcomes),
        worst_timings=heapq.nlargest(_WORST, timings, key=lambda each: each[1].badness),
        worst_frames=heapq.nlargest(_WORST, frames, key=lambda each: each[1].confidence),
    )
    out.writelines(piece.encode(errors="backslashreplace") for piece in pieces)


def _error_plot(outcomes: list[Outcome]) -> dict[str, object]:
    """The errors of each event, in hours if any embryo has them."""
    timings = [(outcome.name, each) for outcome in outcomes for each in outcome.timings]
    unit = "hours" if any(each.error_hours is not None for _, each in timings) else "frames"
    errors: dict[str, list[tuple[str, Timing, float]]] = {}
    reach = 2.0
    for name, timing in timings:
        if (error := timing.error_hours if unit == "hours" else timing.error_frames) is not None:
            errors.setdefault(timing.event, []).append((name, timing, error))
            reach = max(reach, 1.1 * abs(error))
    return {"unit": unit, "reach": min(reach, _FARTHEST[unit]), "errors": errors}
