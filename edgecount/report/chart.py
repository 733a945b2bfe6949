"""An embryo's stages over time, as shapes that a page or a PDF can draw. y runs downwards."""

import math
from itertools import groupby, pairwise
from typing import NamedTuple

from edgecount.domain.events import counts_in
from edgecount.domain.results import EmbryoResult, FrameResult
from edgecount.report.section import Section

WIDTH, HEIGHT = 720, 270
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 708, 30, 200
_DOUBT_TOP, _AXIS = 208, 236
_INK, _FAINT, _BLUE, _DOUBT, _RANGE, _BAD = (
    *("#1c2733", "#dde3e9", "#5b9bd5", "#d98e04", "#cfe3f7", "#e4d5d5"),
)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str


class Line(NamedTuple):
    points: list[tuple[float, float]]
    colour: str
    width: float


class Text(NamedTuple):
    x: float
    y: float
    text: str
    anchor: str = "middle"


class Chart(NamedTuple):
    boxes: list[Box]
    lines: list[Line]
    texts: list[Text]
    places: list[float]  # the x of each frame


CAPTION = (
    "Line: the stage reported. Blue marks: the network's stage in each frame. Amber: its doubt of "
    "the count. "
    "Blue bands: each event's range. Grey bands: frames that are missing or rejected."
)


def ticks(first: float, last: float) -> list[float]:
    steps = (base * 10**power for power in range(-1, 9) for base in (1, 2, 5))
    step = next(each for each in steps if (last - first) / each <= 12)
    return [step * n for n in range(math.ceil(first / step), math.floor(last / step) + 1)]


def draw(section: Section) -> Chart:
    frames, stages = section.frames, section.embryo.stages
    if not frames:
        return Chart([], [], [], [])
    timed = any(each.hours is not None for each in frames)
    values = _hours(frames) if timed else [each.frame or 0 for each in frames]

    def x(value: float) -> float:
        share = (value - values[0]) / (values[-1] - values[0] or 1)
        return round(_LEFT + share * (_RIGHT - _LEFT), 1)

    def y(stage: str | None) -> float:
        level = stages.index(stage) / max(len(stages) - 1, 1)
        return round(_BOTTOM - 6 - level * (_BOTTOM - _TOP - 12), 1)

    places = list(map(x, values))
    chart = Chart(_blind_bands(frames, places), [], [], places)
    for stage in stages:
        chart.lines.append(Line([(_LEFT, y(stage)), (_RIGHT, y(stage))], _FAINT, 0.7))
        chart.texts.append(Text(_LEFT - 8, y(stage) + 4, stage, "end"))
    for tick in ticks(values[0], values[-1]):
        chart.lines.append(Line([(x(tick), _AXIS), (x(tick), _AXIS + 4)], _INK, 0.7))
        chart.texts.append(Text(x(tick), _AXIS + 16, f"{tick:g}"))
    chart.lines.append(Line([(_LEFT, _AXIS), (_RIGHT, _AXIS)], _INK, 0.7))
    unit = f"hours from {zero_text(section.embryo)}" if timed else "frame"
    chart.texts.append(Text(WIDTH / 2, HEIGHT - 3, unit))
    chart.texts.append(Text(_LEFT - 8, _AXIS - 9, "doubt", "end"))
    label_ends = [-math.inf, -math.inf]  # of two rows
    for strip in section.strips:
        low, high = strip.events[0].low, strip.events[0].high
        if low is not None and high is not None:
            chart.boxes.append(Box(x(low), _TOP, max(x(high) - x(low), 1), _BOTTOM - _TOP, _RANGE))
        label = strip.title
        starts = [max(places[strip.at] - 3 * len(label), end) for end in label_ends]
        start, row = min(starts), starts.index(min(starts))
        left = min(start, WIDTH - 6 * len(label))
        chart.texts.append(Text(left, _TOP - 5 - 12 * row, label, "start"))
        label_ends[row] = start + 6 * len(label) + 4
    counted = [(place, each) for place, each in zip(places, frames, strict=True) if each.cells]
    for raw, run in groupby(counted, key=lambda pair: pair[1].raw_stage):
        own = [place for place, _ in run]
        chart.lines.append(Line([(own[0] - 1, y(raw)), (own[-1] + 1, y(raw))], _BLUE, 6))
    steps: list[tuple[float, float]] = []
    for reported, run in groupby(counted, key=lambda pair: pair[1].stage):
        own = [place for place, _ in run]
        steps += [(own[0], steps[-1][1])] if steps else []
        steps += [(own[0], y(reported)), (own[-1], y(reported))]
    tallest = (_AXIS - _DOUBT_TOP) / (1 - 1 / max(counts_in(len(stages)), 2))
    sure = [(place, each.raw_confidence) for place, each in counted if each.raw_confidence]
    doubt = [(place, round(_AXIS - (1 - share) * tallest, 1)) for place, share in sure]
    chart.lines.extend([Line(steps, _INK, 1.6), Line(doubt, _DOUBT, 1)])
    return chart


def zero_text(embryo: EmbryoResult) -> str:
    words = {"first frame": "the first frame", "instrument": "the instrument's zero"}
    return words.get(embryo.time_zero, embryo.time_zero)


def _hours(frames: list[FrameResult]) -> list[float]:
    """A frame with no time is drawn beside the one before it."""
    hours = [next(each.hours for each in frames if each.hours is not None)]
    for each in frames:
        hours.append(hours[-1] if each.hours is None else each.hours)
    return hours[1:]


def _blind_bands(frames: list[FrameResult], places: list[float]) -> list[Box]:
    gaps = sorted(later - earlier for earlier, later in pairwise(places))
    usual = gaps[len(gaps) // 2] if gaps else 0
    counted = [place for place, each in zip(places, frames, strict=True) if each.cells]
    return [
        Box(one + usual / 2, _TOP, other - one - usual, _AXIS - _TOP, _BAD)
        for one, other in pairwise([places[0] - usual, *counted, places[-1] + usual])
        if other - one > 1.7 * usual + 0.2
    ]
