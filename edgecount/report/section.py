"""All that a report says about one embryo, whether on a page or on paper."""

from itertools import pairwise
from typing import NamedTuple

from edgecount.domain.corrections import Verdict
from edgecount.domain.events import DURATIONS, PRONUCLEAR, timed_by
from edgecount.domain.flags import Topic
from edgecount.domain.results import EmbryoResult, EventResult, FrameResult
from edgecount.domain.times import utc_text
from edgecount.report.view import View

STRIP_FRAMES = 3  # on each side of an event
_MOST_LISTED = 6


class Measure(NamedTuple):
    name: str
    hours: str
    detail: str  # the frame, or the formula
    between: str
    reference: str
    side: str | None
    comment: str


class Strip(NamedTuple):
    events: list[EventResult]  # those that share the frame
    at: int  # the index of that frame
    indices: range

    @property
    def title(self) -> str:
        return " ".join(each.name for each in self.events)


class Section(NamedTuple):
    embryo: EmbryoResult
    frames: list[FrameResult]  # those with a number
    measures: list[Measure]
    strips: list[Strip]
    facts: list[tuple[str, str]]
    review: list[str]
    notes: list[str]  # less those that the measures show


def section_of(view: View, embryo: EmbryoResult) -> Section:
    pictures = view.frames_of(embryo)
    frames = [each for each in pictures if each.frame is not None]
    indices = {each.frame: index for index, each in enumerate(frames)}
    events: dict[int, list[EventResult]] = {}
    for event in embryo.events.values():
        if event.frame is not None:
            events.setdefault(indices[event.frame], []).append(event)
    strips = [
        Strip(own, at, range(max(at - STRIP_FRAMES, 0), min(at + STRIP_FRAMES, len(frames))))
        for at, own in events.items()
    ]
    measures = [_event(view, embryo, each) for each in embryo.events.values()]
    for name, (start, end) in DURATIONS.items():
        measures.append(_measure(view, embryo, name, f"{end} \N{MINUS SIGN} {start}"))
    review = [str(flag) for flag in embryo.flags if flag.needs_review]
    notes = [str(x) for x in embryo.flags if not (x.needs_review or x.topic is Topic.OUTSIDE_RANGE)]
    return Section(embryo, frames, measures, strips, _facts(embryo, pictures), review, notes)


def hours_text(hours: float | None) -> str:
    return "\N{EN DASH}" if hours is None else f"{hours:.2f}"


def sources(view: View, embryos: list[EmbryoResult]) -> list[str]:
    cited: dict[str, list[str]] = {}
    in_use = {measure: x for each in embryos for measure, x in view.ranges_of(each).items()}
    for measure, limits in in_use.items():
        cited.setdefault(limits.source or "no source given", []).append(measure)
    return [f"{', '.join(names)}: {source.rstrip('.')}." for source, names in cited.items()]


def _event(view: View, embryo: EmbryoResult, event: EventResult) -> Measure:
    detail = event.state.replace("-", " ") if event.frame is None else f"frame {event.frame}"
    timed = *PRONUCLEAR, *timed_by(embryo.stages)
    comment = "may still move" * event.provisional
    if event.state == "before-recording":
        detail = "before the first frame"
    elif event.state == "not-assessed" and embryo.stage and event.name not in timed:
        detail = "beyond what its model times"
    for each in (each for each in embryo.corrections if each.event == event.name):
        comment = "did not happen" if each.verdict is Verdict.ABSENT else each.verdict.value
        if each.auto_frame != each.frame:
            found = f"{hours_text(each.auto_hours)} h, " * (each.auto_hours is not None)
            found = "none" if each.auto_frame is None else f"{found}frame {each.auto_frame}"
            comment += f"; automatic: {found}"
    ends = event.low, event.high
    between = "" if ends == (None, None) else " to ".join(map(hours_text, ends))
    return _measure(view, embryo, event.name, detail)._replace(between=between, comment=comment)


def _measure(view: View, embryo: EmbryoResult, name: str, detail: str) -> Measure:
    hours, limits = embryo.hours(name), view.range_of(embryo, name)
    side = limits.side_of(hours) if limits and hours is not None else None
    return Measure(name, hours_text(hours), detail, "", str(limits or ""), side, "")


def _facts(embryo: EmbryoResult, pictures: list[FrameResult]) -> list[tuple[str, str]]:
    zero = ", ".join(filter(None, [embryo.time_zero, utc_text(embryo.insemination)]))
    if embryo.time_zero != "insemination":
        zero += "; times are not held against ranges until insemination is set"
    frames = {each.frame: each for each in pictures if each.frame is not None}
    rejected: dict[str, list[int]] = {}
    for number, each in frames.items():
        if not each.cells:
            rejected.setdefault(each.status, []).append(number)
    faults = [f"{status}: {_listed(_runs(numbers))}" for status, numbers in rejected.items()]
    if left_out := len(pictures) - len(frames):
        faults.append(f"{left_out} with no frame number")
    gaps = [(one + 1, other - 1) for one, other in pairwise(frames) if other > one + 1]
    counted = sum(bool(each.cells) for each in pictures)
    return [
        ("Species", embryo.species),
        ("Fragmentation", embryo.fragmentation or "not graded"),
        ("Time zero", zero),
        ("Time source", embryo.time_source or "none, so there are frame numbers only"),
        ("Frames", f"{len(frames)}, of which {counted} counted"),
        ("Missing frames", _listed(gaps) or "none"),
        ("Rejected frames", "; ".join(faults) or "none"),
        ("Model", ", ".join(sorted({f"{each.model} ({each.backend})" for each in pictures}))),
    ]


def _runs(numbers: list[int]) -> list[tuple[int, int]]:
    known = set(numbers)
    firsts, lasts = ([n for n in numbers if n + step not in known] for step in (-1, 1))
    return list(zip(firsts, lasts, strict=True))


def _listed(runs: list[tuple[int, int]]) -> str:
    listed = [f"{first} to {last}" if last > first else str(first) for first, last in runs]
    more = f" and {len(listed) - _MOST_LISTED} more" * (len(listed) > _MOST_LISTED)
    return ", ".join(listed[:_MOST_LISTED]) + more
