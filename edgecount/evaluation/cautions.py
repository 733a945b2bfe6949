"""Reasons not to trust an evaluation's figures."""

from collections.abc import Iterator, Sequence
from statistics import median

from edgecount.evaluation.outcome import Outcome
from edgecount.evaluation.provenance import LEARNED_FROM, Provenance
from edgecount.labels.annotation import Labels, named

_ENOUGH_GROUPS = 10
_SHIFT_HOURS, _SHIFTED_SHARE, _FEWEST_DIVISIONS = 0.5, 0.8, 3
_OVERLAPS = {
    "pictures": "These embryos were in the model's training data, so the figures are too good",
    "name": "Embryos with these names were in the model's training data; they may be the same",
    "patient": "These embryos' patients were in the model's training data",
}


def clock_shift(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """Hours from insemination, read as hours from the first frame, make every division late."""
    timings = (timing for each in outcomes if each.labelled_in_hours for timing in each.timings)
    errors = [each.error_hours for each in timings if each.error_hours is not None]
    if len(errors) >= _FEWEST_DIVISIONS and abs(shift := median(errors)) >= _SHIFT_HOURS:
        alike = sum(error / shift > 0.5 for error in errors)
        if alike >= _SHIFTED_SHARE * len(errors):
            side = "after" if shift < 0 else "before"
            yield (
                f"Nearly all labels are about {abs(shift):.1f} h {side} the model's times. If "
                "their hours have another zero than the frames', such as insemination, give a "
                "column first_frame_hours."
            )


def about_training(
    labels: Labels, learned: Provenance | None, overlaps: dict[str, str]
) -> Iterator[str]:
    if learned is None:
        yield f"The model has no {LEARNED_FROM}, so it may have been trained on these embryos."
    elif labels.public_set in learned.public_sets:
        yield (
            f"The labels have the {labels.public_set} format, and part of that data set "
            "was in the model's training data. The model's card says which."
        )
    for sign, text in _OVERLAPS.items():
        if names := [name for name, shared in overlaps.items() if shared == sign]:
            yield f"{text}: {named(names)}."


def about_the_sample(outcomes: Sequence[Outcome]) -> Iterator[str]:
    yield from clock_shift(outcomes)
    if untimed := [each.name for each in outcomes if each.is_recording and each.hours is None]:
        yield (
            f"With no capture times, errors are in frames: {named(untimed)}. Give --interval, or "
            "see why with `watch --dry-run`."
        )
    if 1 < (groups := len({each.group for each in outcomes})) < _ENOUGH_GROUPS:
        yield f"Intervals from only {groups} embryos or patients are too narrow."
