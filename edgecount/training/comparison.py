"""A new model beside the one that it started from, on embryos that it did not learn from."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from edgecount.evaluation.labelled import LabelledEmbryo
from edgecount.evaluation.outcome import Outcome, outcome_of
from edgecount.evaluation.scores import Scores, gain_interval, score
from edgecount.evaluation.tables import Table, accuracy_row, percent

if TYPE_CHECKING:  # It needs PyTorch, which may be missing when the command loads this.
    from edgecount.training.training_set import TrainingSet

_ENOUGH_EMBRYOS, _SMALL_LOSS = 5, 0.005
_SOURCES = {
    "test": "Test embryos, which nothing was learned or tuned from",
    "trials": "Held-out embryos, counted by trial models before the last training and tuning",
}


class Comparison:
    def __init__(self, training_set: "TrainingSet", top: int) -> None:
        self._training_set, self._top = training_set, top
        self._shared: list[Outcome] = []
        self._own: list[Outcome] = []  # in all of the new model's classes

    def add(self, embryo: LabelledEmbryo) -> None:
        self._shared.append(outcome_of(embryo, self._training_set.shared_top))
        self._own.append(outcome_of(embryo, self._top))

    def scores(self) -> Scores | None:
        if not any(len(each.true) for each in self._shared):
            return None
        prepared = [self._training_set.embryos[each.name] for each in self._shared]
        before, top = [each.before for each in prepared], self._training_set.shared_top
        return {
            "start": (old := score(before, top)),
            "new": (new := score(self._shared, top)),
            "gain": new["accuracy"] - old["accuracy"],
            "gain_interval": gain_interval(before, self._shared),
            "new_in_all_its_classes": score(self._own, self._top) if self._top > top else None,
            "known_to_start": sum(each.is_known for each in prepared),
        }


def comparison_tables(report: Scores) -> Iterator[Table]:
    for key, source in _SOURCES.items():
        if not (compared := report[key]):
            continue
        sides = {"Starting model": compared["start"], "New model": compared["new"]}
        if finer := compared["new_in_all_its_classes"]:
            sides[f"New model, up to {finer['classes'][-1]}"] = finer
        rows = [
            [
                *accuracy_row(title, side),
                percent(side["accuracy_before_crf"]),
                percent((side["all_divisions"] or {}).get("within_spread")),
            ]
            for title, side in sides.items()
        ]
        headings = ["", "Accuracy", "Mean per-class accuracy", "Macro F1", "Before the CRF"]
        size = f"Embryos: {compared['new']['embryos']}. Frames: {compared['new']['frames']}."
        yield Table(f"{source}. {size}", [*headings, "Divisions within the spread"], rows)


def conclusion(report: Scores) -> str:
    if not (compared := report["test"] or report["trials"]):
        return "No embryo was held out, so it was not compared with the model that it started from."
    points, bounds = 100 * compared["gain"], compared["gain_interval"]
    if round(points, 1) == 0:
        return f"It is as accurate as {report['started_from']}, which it started from."
    within = f" (95% interval {100 * bounds[0]:+.1f} to {100 * bounds[1]:+.1f})" if bounds else ""
    return (
        f"It is {abs(points):.1f} points {'more' if points > 0 else 'LESS'} accurate than "
        f"{report['started_from']}, which it started from{within}."
    )


def cautions(report: Scores) -> Iterator[str]:
    compared = report["test"] or report["trials"]
    if not compared or compared["new"]["embryos"] < _ENOUGH_EMBRYOS:
        yield "Too few embryos were held out to judge it by. Run `edgecount evaluate` on others."
    if compared and compared["gain"] < -_SMALL_LOSS:
        yield "It did worse than the starting model. Keep that, or give more embryos or --minutes."
    if compared and (known := compared["known_to_start"]):
        yield (
            f"The starting model was trained on {known} of the embryos that were held out, so both "
            "models' figures are too good."
        )
