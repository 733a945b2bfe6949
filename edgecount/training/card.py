"""The card of a lab's model. It names no embryo or patient, as it travels with the model."""

from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from edgecount.domain.events import timed_by
from edgecount.evaluation.scores import Scores
from edgecount.evaluation.tables import Table, class_table, confusion_table, division_table
from edgecount.model import OWN_METHOD
from edgecount.training.comparison import cautions, comparison_tables, conclusion
from edgecount.training.methods import title_of

CARD = "README.md"


def write_card(folder: Path, report: Scores) -> None:
    (folder / CARD).write_text("\n\n".join(_paragraphs(report)) + "\n", "utf-8")


def as_markdown(table: Table) -> str:
    rows = [table.headings, ["---"] * len(table.headings), *table.rows]
    cells = (("" if cell is None else str(cell) for cell in row) for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def _paragraphs(report: Scores) -> Iterator[str]:
    events = timed_by(report["classes"])
    yield f"# Model card: {report['model']}"
    yield (
        f"It counts an embryo's cells as {', '.join(report['classes'])}, and times {events[0]} to "
        f"{events[-1]}. It is for research use only. Give this folder as `--model` to "
        "`edgecount build-engine`, `watch` or `evaluate`."
    )
    yield "## Training"
    yield as_markdown(Table("", ["", ""], list(_training_rows(report))))
    yield (
        f"It inherits the terms of its training data and of {report['started_from']}, whose "
        "locator it keeps. Treat whatever descends from edgecount's shipped model as "
        "non-commercial and share-alike."
    )
    yield "## Accuracy"
    yield " ".join([conclusion(report), *cautions(report)])
    tables = list(comparison_tables(report))
    if compared := report["test"] or report["trials"]:
        own = compared["new_in_all_its_classes"] or compared["new"]
        tables += [class_table(own), confusion_table(own)]
        tables += [division_table(own)] if own["divisions"] else []
    for table in tables:
        yield f"**{table.title}**"
        yield as_markdown(table)


def _training_rows(report: Scores) -> Iterator[tuple[str, str]]:
    origin = f"adapted from {report['started_from']}" if report["adapted"] else "trained anew"
    rendered = ", mixed with rendered ones" * (report["method"] == OWN_METHOD)
    yield "Network", f"{title_of(report['method'])} at {report['input_px']} px, {origin}"
    yield "Embryos learned from", str(report["embryos"])
    yield "Their pictures", f"{report['pictures']:,}, rotated and mirrored{rendered}"
    device = "GPU" if report["device"] == "cuda" else "CPU"
    seen = f"{report['images_seen']:,} in {report['learning_seconds']} s on the {device}"
    yield "Images seen", seen
    yield "Split", f"By {report['split_by']}, with seed {report['seed']}"
    if report["trial_images"]:
        yield "Images seen by each trial model", "; ".join(f"{n:,}" for n in report["trial_images"])
    held_out = report["calibrated_on"]
    calibration = f"Temperature {report['temperature']:g}. Held-out embryos: {held_out}."
    yield "Calibration", calibration if held_out else "None, as nothing was held out"
    crf = (
        "Stage lengths from the labelled recordings, if any, and the starting model's. "
        f"Held-out recordings that its weights were fitted to: {report['crf_fitted_on']}."
    )
    yield "CRF", crf
    yield "Made by", f"edgecount {version('edgecount')}, in {report['minutes']:g} minutes"
