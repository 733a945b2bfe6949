"""Applies people's corrections to one embryo's timeline."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

from edgecount.domain.corrections import AppliedCorrection, Correction, Verdict
from edgecount.domain.events import ORDER, are_ordered
from edgecount.domain.flags import Flag, Topic
from edgecount.domain.timelines import Timeline

# Solves with these events fixed at a frame, or at None for never.
Solve = Callable[[Mapping[str, int | None]], Timeline]


def apply_corrections(solve: Solve, corrections: Sequence[tuple[Correction, int]]) -> Timeline:
    """Takes the embryo's corrections, oldest first, each with the number of its frame."""
    automatic = solve({})
    latest = {each.event: each for each, _ in corrections}
    if not latest:
        return automatic
    of_events = ((each, at) for each, at in corrections if each.event in ORDER)
    fixed = {str(x.event): None if x.verdict is Verdict.ABSENT else at for x, at in of_events}
    timeline = solve(fixed) if fixed else automatic
    answered = [flag.key for each in latest.values() for flag in each.answered]
    about_events = (flag for flag in timeline.flags if flag.topic is Topic.EVENT)
    answered += (flag.key for flag in about_events if flag.details["event"] in fixed)
    flags = [flag for flag in timeline.flags if flag.key not in answered]
    applied = []
    for event in sorted(latest, key=lambda event: ORDER.get(event or "", -1)):
        each, frame, auto = latest[event], fixed.get(event or ""), automatic.events.get(event or "")
        auto_frame, hours = (auto.frame, auto.hours) if auto else (None, None)
        said = each.author, each.made, each.why
        applied.append(AppliedCorrection(event, each.verdict, frame, auto_frame, hours, *said))
    return timeline._replace(flags=[*flags, *_misfits(timeline, fixed)], corrections=applied)


def _misfits(timeline: Timeline, fixed: Mapping[str, int | None]) -> Iterator[Flag]:
    found = {event: time.frame for event, time in timeline.events.items()}
    pairs = (pair for pair in pairwise(found) if are_ordered(*pair))
    swapped = [(one, other) for one, other in pairs if found[one] > found[other]]
    for event, frame in fixed.items():
        if found.get(event) != frame or any(event in pair for pair in swapped):
            yield Flag("correction-misfit", event=event)
