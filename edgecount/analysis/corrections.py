"""Applies people's corrections to one embryo's timeline."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from edgecount.domain.corrections import Correction, Review, Verdict
from edgecount.domain.timelines import Timeline

# Solves with these divisions held at a frame, or at None for never.
Solve = Callable[[Mapping[int, int | None]], Timeline]


def reviewed(
    solve: Solve, corrections: Sequence[Correction], numbers: Mapping[str, int]
) -> Timeline:
    """Takes the recording's corrections, and the frame number of each of the embryo's pictures."""
    automatic = solve({})
    latest = {each.cells: each for each in corrections if each.path in numbers}
    if not latest:
        return automatic
    held = {
        cells: None if each.verdict is Verdict.ABSENT else numbers[each.path]
        for cells, each in latest.items()
        if cells
    }
    timeline = solve(held)
    found = {division.cells: division.frame for division in timeline.divisions}
    before = {division.cells: division for division in automatic.divisions}
    answered = {doubt for each in latest.values() for doubt in each.cleared}
    prefixes = tuple(f"t{cells}:" for cells in held)
    doubts = [
        each for each in timeline.doubts if each not in answered and not each.startswith(prefixes)
    ]
    doubts += [
        f"The correction of t{cells} no longer fits the frames."
        for cells, frame in held.items()
        if found.get(cells) != frame
    ]
    reviews = []
    for cells, each in sorted(latest.items(), key=lambda pair: pair[0] or 0):
        auto = before.get(cells or 0)
        auto_frame, auto_hours = (auto.frame, auto.hours) if auto else (None, None)
        frame = held.get(cells or 0)
        reviews.append(
            Review(
                cells, each.verdict, frame, auto_frame, auto_hours, each.author, each.made, each.why
            )
        )
    return replace(timeline, doubts=doubts, reviews=reviews)
