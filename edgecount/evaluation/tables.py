"""An evaluation as tables of text, for the terminal and the page."""

from collections.abc import Sequence
from typing import NamedTuple

from edgecount.evaluation.scores import Scores


class Table(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]


def percent(share: float | None, interval: Sequence[float] | None = None) -> str | None:
    if share is None:
        return None
    return f"{share:.1%}" + (
        f" ({100 * interval[0]:.1f} to {100 * interval[1]:.1f})" if interval else ""
    )


def headline(scores: Scores) -> str:
    skipped, wells = scores["frames_not_scored"], scores["empty_wells"]
    parts = [
        f"Model {scores['model']}. Embryos: {scores['embryos']}.",
        f"Frames scored: {scores['frames']}.",
        f"Given no count, and so wrong: {scores['not_counted']}." * bool(scores["not_counted"]),
        f"With no certain label: {skipped['no_label']}." * bool(skipped["no_label"]),
        f"Broken or black: {skipped['broken_or_black']}." * bool(skipped["broken_or_black"]),
        f"Empty wells given a count: {wells['given_a_count']} of {wells['pictures']}."
        * bool(wells["pictures"]),
    ]
    return " ".join(filter(None, parts))


def tables(scores: Scores) -> list[Table]:
    counts = [accuracy_table(scores), class_table(scores), confusion_table(scores)]
    return [*counts, division_table(scores)] if scores["divisions"] else counts


def accuracy_row(title: str, scores: Scores) -> list[object]:
    return [
        title,
        percent(scores["accuracy"], scores["accuracy_interval"]),
        percent(scores["mean_class_accuracy"], scores["mean_class_accuracy_interval"]),
        percent(scores["macro"]["f1"], scores["macro_f1_interval"]),
    ]


def accuracy_table(scores: Scores) -> Table:
    sides = {"After the CRF": scores, "Before the CRF": scores["before_crf"]}
    if not scores["has_recordings"]:
        sides = {"Each still alone": scores}
    if scores["clock_baseline"]:
        sides["The clock alone"] = scores["clock_baseline"]
    return Table(
        "Counts, with 95% intervals",
        ["", "Accuracy", "Mean per-class accuracy", "Macro F1"],
        [accuracy_row(*side) for side in sides.items()],
    )


def class_table(scores: Scores) -> Table:
    rates = scores["per_class"] | {"Micro": scores["micro"], "Macro": scores["macro"]}
    rows = [
        [name, each.get("frames", scores["frames"])]
        + [
            percent(each[key]) if each.get("frames", 1) else None
            for key in ("precision", "recall", "f1")
        ]
        for name, each in rates.items()
    ]
    return Table("Classes", ["Stage", "Frames", "Precision", "Recall", "F1"], rows)


def confusion_table(scores: Scores) -> Table:
    return Table(
        "Confusion: a row for each label, a column for each answer",
        ["", *scores["classes"], "No count"],
        [[name, *row] for name, row in zip(scores["classes"], scores["confusion"], strict=True)],
    )


def division_table(scores: Scores) -> Table:
    def by_event(side: Scores | None) -> Scores:
        return side["divisions"] | {"All": side["all_divisions"]} if side else {}

    def hours(value: float | None, sign: str = "") -> str | None:
        return None if value is None else f"{value:{sign}.2f} h"

    clock = by_event(scores["clock_baseline"])
    rows = [
        [
            *(event, each["labelled"], each["missed"], each["invented"]),
            hours(each["median_error_hours"])
            or (None if (frames := each["median_error_frames"]) is None else f"{frames:g} frames"),
            hours(each["mean_error_hours"]),
            hours(each["bias_hours"], "+"),
            percent(each["within_spread"], each["within_spread_interval"]),
            None if each["within_spread"] is None else each["outside_spread_unflagged"],
            percent(clock.get(event, {}).get("within_spread")),
        ]
        for event, each in by_event(scores).items()
    ]
    headings = ["", "Labelled", "Missed", "Invented", "Median error", "Mean", "Bias"]
    headings += ["Within the spread", "Outside, unflagged", "The clock alone"]
    return Table("Events, against the spread between embryologists", headings, rows)
