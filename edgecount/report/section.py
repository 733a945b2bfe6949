"""All that a report says about one embryo, whether on a page or on paper."""

from itertools import pairwise
from typing import NamedTuple

from edgecount.domain.corrections import Verdict
from edgecount.domain.events import DURATIONS
from edgecount.log import queries
from edgecount.log.queries import Row
from edgecount.report.tables import View, describe

STRIP_FRAMES = 3  # on each side of a division
_MOST_LISTED = 6


class Measure(NamedTuple):
    name: str
    hours: str
    detail: str  # the frame, or the formula
    between: str
    reference: str
    side: str | None
    remark: str


class Strip(NamedTuple):
    events: list[str]  # those that share the frame
    at: int  # the index of the division's frame
    indices: range


class Section(NamedTuple):
    row: Row
    frames: list[Row]  # those with a number
    measures: list[Measure]
    strips: list[Strip]
    facts: list[tuple[str, str]]
    findings: list[str]  # less those that the measures show
    corrections: list[str]


def in_order_of_need(view: View) -> list[Row]:
    return sorted(map(view.timing, view.embryos), key=lambda row: not row["doubts"])


def section_of(view: View, row: Row) -> Section:
    pictures = list(view.frames_of(row))
    frames = [each for each in pictures if each["frame"] is not None]
    indices = {each["frame"]: index for index, each in enumerate(frames)}
    events: dict[int, list[str]] = {}
    for cells in view.counts:
        if (frame := row[f"t{cells}_frame"]) is not None:
            events.setdefault(indices[frame], []).append(f"t{cells}")
    strips = [
        Strip(names, at, range(max(at - STRIP_FRAMES, 0), min(at + STRIP_FRAMES, len(frames))))
        for at, names in events.items()
    ]
    measures = [_division(view, row, cells) for cells in view.counts]
    for name, (start, end) in DURATIONS.items():
        formula = f"{end} \N{MINUS SIGN} {start}"
        measures.append(
            Measure(name, hours_text(row[name]), formula, "", *_held(view, row, name), "")
        )
    facts = _facts(row, pictures, frames)
    findings = [each.text for each in row["findings"] if each.flag != "outside-range"]
    return Section(
        row, frames, measures, strips, facts, findings, list(map(describe, row["reviews"]))
    )


def crops_of(view: View, frames: list[Row]) -> list[bytes | None]:
    """A rejected frame's crop is the whole picture, on which a camera may have printed a name."""
    shown = [each["id"] for each in frames if each["cells"] or not view.anonymous]
    crops = queries.crops(view.db, shown)
    return [crops.get(each["id"]) for each in frames]


def hours_text(hours: float | None) -> str:
    return "\N{EN DASH}" if hours is None else f"{hours:.2f}"


def sources(view: View) -> list[str]:
    cited: dict[str, list[str]] = {}
    for measure, limits in view.ranges.items():
        cited.setdefault(limits.source or "no source given", []).append(measure)
    return [f"{', '.join(names)}: {source.rstrip('.')}." for source, names in cited.items()]


def _division(view: View, row: Row, cells: int) -> Measure:
    name = f"t{cells}"
    frame, low, high = (row[f"{name}_{end}"] for end in ("frame", "low", "high"))
    review = next((each for each in row["reviews"] if each.cells == cells), None)
    remark = "may still move" if name in row["recent"] else ""
    detail = f"frame {frame}"
    if frame is None:
        past = int((row["first_cells"] or "0").rstrip("+")) >= cells
        detail = "before the first frame" if past else "not reached"
        if (last := row["cells"] or "").endswith("+") and cells > int(last[:-1]):
            detail = "beyond what its model counts"
    if review:
        remark = "did not happen" if review.verdict is Verdict.ABSENT else review.verdict.value
        if review.auto_frame != review.frame:
            found = f"{hours_text(review.auto_hours)} h, " * (review.auto_hours is not None)
            found = "none" if review.auto_frame is None else f"{found}frame {review.auto_frame}"
            remark += f"; automatic: {found}"
    between = "" if low is None and high is None else f"{hours_text(low)} to {hours_text(high)}"
    return Measure(name, hours_text(row[name]), detail, between, *_held(view, row, name), remark)


def _held(view: View, row: Row, measure: str) -> tuple[str, str | None]:
    if measure not in view.ranges or not view.is_comparable(row, measure):
        return "", None
    return str(view.ranges[measure]), view.side_of_range(row, measure)


def _facts(row: Row, pictures: list[Row], frames: list[Row]) -> list[tuple[str, str]]:
    zero = f"{row['time_zero']}, {row['insemination']}" if row["insemination"] else row["time_zero"]
    if row["time_zero"] != "insemination":
        zero += "; times are not held against ranges until insemination is set"
    rejected: dict[str, list[int]] = {}
    for each in frames:
        if not each["cells"]:
            rejected.setdefault(each["status"], []).append(each["frame"])
    faults = [f"{status}: {_listed(_runs(numbers))}" for status, numbers in rejected.items()]
    if left_out := len(pictures) - len(frames):
        faults.append(f"{left_out} with no frame number")
    numbers = [each["frame"] for each in frames]
    gaps = [(one + 1, other - 1) for one, other in pairwise(numbers) if other > one + 1]
    return [
        ("Time zero", zero),
        ("Time source", row["time_source"] or "none, so there are frame numbers only"),
        (
            "Frames",
            f"{len(frames)}, of which {sum(bool(each['cells']) for each in frames)} counted",
        ),
        ("Missing frames", _listed(gaps) or "none"),
        ("Rejected frames", "; ".join(faults) or "none"),
        ("Model", ", ".join(sorted({f"{each['model']} ({each['backend']})" for each in pictures}))),
    ]


def _runs(numbers: list[int]) -> list[tuple[int, int]]:
    known = set(numbers)
    firsts, lasts = ([n for n in numbers if n + step not in known] for step in (-1, 1))
    return list(zip(firsts, lasts, strict=True))


def _listed(runs: list[tuple[int, int]]) -> str:
    listed = [f"{first} to {last}" if last > first else str(first) for first, last in runs]
    more = f" and {len(listed) - _MOST_LISTED} more" * (len(listed) > _MOST_LISTED)
    return ", ".join(listed[:_MOST_LISTED]) + more
