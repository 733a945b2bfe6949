"""The card of a lab's model. It names no embryo or patient, as it travels with the model."""

from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from edgecount.domain.events import timed_by
from edgecount.evaluation.scores import Scores
from edgecount.evaluation.tables import Table, class_table, confusion_table, division_table
from edgecount.training.comparison import cautions, comparison_tables, conclusion
from edgecount.training.methods import PAPERS


def write_card(folder: Path, report: Scores) -> None:
    loader = FileSystemLoader(Path(__file__).parent)
    environment = Environment(loader=loader, trim_blocks=True, undefined=StrictUndefined)
    environment.filters |= {"markdown": as_markdown, "thousands": "{:,}".format}
    card = environment.get_template("card.md.jinja").render(
        report,
        events=timed_by(report["classes"]),
        paper=PAPERS.get(report["method"]),
        version=version("edgecount"),
        verdict=[conclusion(report), *cautions(report)],
        tables=_tables(report),
    )
    (folder / "README.md").write_text(card, "utf-8")


def as_markdown(table: Table) -> str:
    rows = [table.headings, ["---"] * len(table.headings), *table.rows]
    cells = (("" if cell is None else str(cell) for cell in row) for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def _tables(report: Scores) -> Iterator[Table]:
    yield from comparison_tables(report)
    if compared := report["test"] or report["trials"]:
        own = compared["new_in_all_its_classes"] or compared["new"]
        yield from (class_table(own), confusion_table(own))
        if own["divisions"]:
            yield division_table(own)
