"""Trains a model on a lab's archive: survey, trials, the final network, tuning and measuring."""

import logging
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean

import numpy as np
import torch

from edgecount.domain.models import CrfWeights
from edgecount.errors import LabelsError
from edgecount.evaluation.archive import Archive, Progress
from edgecount.evaluation.evaluate import clock_shift, nothing_usable
from edgecount.evaluation.opening import open_archive, reading_mark
from edgecount.evaluation.provenance import Provenance
from edgecount.evaluation.scores import Scores
from edgecount.files import check_destination
from edgecount.labels.matching import Names
from edgecount.model import CASCADE, Model, load_model
from edgecount.settings import Settings
from edgecount.training import methods
from edgecount.training.batches import class_of
from edgecount.training.card import write_card
from edgecount.training.comparison import Comparison, cautions
from edgecount.training.fit_network import Effort, fit
from edgecount.training.fit_timeline import fit_stage_lengths
from edgecount.training.learners import device
from edgecount.training.methods import Network
from edgecount.training.model_folder import Design, write_model
from edgecount.training.order import Order
from edgecount.training.plan import make_plan, names_in, patient_in_name, shuffled_groups
from edgecount.training.starting import starting_network
from edgecount.training.survey import Survey
from edgecount.training.tiles import Tile
from edgecount.training.timetable import Timetable
from edgecount.training.tuning import Tuner
from edgecount.training.workshop import Workshop, check_free, open_workshop

logger = logging.getLogger(__name__)

_SAVE_SECONDS, _WORK_PER_SAVE = 15, 30  # a large network is saved less often
_REPORTS_PER_STRETCH = 5


def train_model(
    settings: Settings, labels: Path, order: Order, progress: Progress, began: float
) -> Scores:
    """Leaves the model in the order's folder, and gives what its card says. The order's minutes
    count from `began`, on the monotonic clock."""
    check_destination(order.out, "--out", settings.db, [str(settings.folder)])
    check_free(order.out)
    start, archive = load_model(settings.model), open_archive(settings, labels, progress)
    order, reading = order.settled(start, archive.labels), reading_mark(settings)
    said = sorted(map(ascii, [*archive.labels.annotations, *archive.labels.stills]))
    with open_workshop(order.out, order.mark(start.digest, reading, said), reading, began) as shop:
        if shop.resumed:
            logger.info(
                "Resuming a run that was stopped after %.1f minutes.", shop.state.seconds / 60
            )
        return _Training(archive, start, order, shop).run()


class _Training:
    def __init__(self, archive: Archive, start: Model, order: Order, workshop: Workshop) -> None:
        self._archive, self._start, self._order, self._workshop = archive, start, order, workshop
        cascade = (start.folder / CASCADE).read_text("ascii", errors="replace")
        self._design = Design(order.name, order.method, order.top, cascade, start.line_weights)
        self._efforts: list[Effort] = []
        self._survey = Survey(archive, start, order, workshop)
        groups, test = shuffled_groups(self._patients(), order.seed), self._test_names()
        self._survey.cover(groups, test)
        usable = self._survey.embryos
        groups = [own for group in groups if (own := [name for name in group if name in usable])]
        self._tiles(names_in(groups))  # It says why, if there are none.
        self._plan = make_plan(groups, order.folds, test)
        self._warnings: list[str] = []
        self._warn()  # now, while it costs little to stop and mend the labels

    def run(self) -> Scores:
        order, plan, survey = self._order, self._plan, self._survey
        tuner = Tuner(order.top, order.seed)
        network = self._fresh_network(plan.trials[0].learn if plan.trials else plan.final)
        timetable = Timetable(order, plan, self._archive, self._workshop, network)
        finest = min(order.top, self._archive.labels.finest_class())
        in_trials, in_test = Comparison(survey, finest), Comparison(survey, finest)
        for number, trial in enumerate(plan.trials, 1):
            if number > 1:
                network = self._fresh_network(trial.learn)
            self._learn(f"Trial {number}", network, trial.learn, timetable)
            model = self._write("trial", network, self._crf_for(trial.learn), {})
            for specimen in self._archive.examine(model, trial.held_out, self._workshop.logs):
                tuner.add(specimen)
                in_trials.add(specimen)
        if plan.final:
            self._learn("The model", network, plan.final, timetable)
        with torch.no_grad():
            for weights in network.last_layer.parameters():
                weights.div_(tuner.temperature())
        crf = tuner.crf(self._crf_for(sorted(plan.used)), timetable.tuning_is_overdue)
        facts = self._facts(tuner)
        model = self._write("model", network, crf, facts)
        if plan.test:
            for specimen in self._archive.examine(model, plan.test, self._workshop.logs):
                in_test.add(specimen)
        # Where the one trial is the model, its embryos have tuned it, and are no fair measure.
        measured = {"test": in_test.scores(), "trials": in_trials.scores() if plan.final else None}
        return self._finish(model, facts | measured)

    def _warn(self, *more: str) -> None:
        """Says whatever is in doubt and has not been said."""
        shift = clock_shift([each.before for each in self._survey.embryos.values()])
        for text in (*self._archive.notes, *self._survey.shortfalls(), *shift, *more):
            if text not in self._warnings:
                self._warnings.append(text)
                logger.warning("%s", text)

    def _patients(self) -> dict[str, str]:
        given, asked = self._archive.patients, self._order.by_patient
        if asked is False:
            return dict.fromkeys(given, "")
        return {
            name: each or (patient_in_name(name) if asked else "") for name, each in given.items()
        }

    def _test_names(self) -> set[str]:
        matched, problems = Names(self._archive.sizes, None).match(self._order.test)
        for name, problem in problems.items():
            raise LabelsError(f"Cannot test on {name}: {problem}. Give --test a labelled embryo.")
        return set(matched.values())

    def _tiles(self, names: Sequence[str]) -> list[Tile]:
        tiles = [tile for name in names for tile in self._survey.embryos[name].tiles]
        if not any(class_of(tile.cells, self._order.top) for tile in tiles):
            raise nothing_usable([*self._archive.notes, *self._survey.shortfalls()])
        return tiles

    def _fresh_network(self, names: Sequence[str]) -> Network:
        order = self._order
        torch.manual_seed(order.seed)
        feed = methods.own_feed(self._tiles(names), order.top, order.anew)
        batches = feed(np.random.default_rng(order.seed))
        return starting_network(
            *(self._start, order.method, order.input_px, order.top, order.anew),
            crops=lambda: np.vstack([next(batches)[0] for _ in range(2)]),
        )

    def _learn(
        self, title: str, network: Network, names: Sequence[str], timetable: Timetable
    ) -> None:
        order, workshop, tiles = self._order, self._workshop, self._tiles(names)
        self._efforts.append(effort := workshop.restore(title, network))
        images, seconds = timetable.next_stretch(effort.done)
        if effort.done < 1:
            logger.info(
                "%s: learning on the %s%s. Embryos: %d. Pictures: %d.",
                *(title, "GPU" if device() == "cuda" else "CPU"),
                *(f", from {effort.done:.0%}" * (effort.done > 0), len(names), len(tiles)),
            )
            learner, feed = methods.lessons(network, order.method, tiles, order.top, order.anew)
            steps = fit(learner, feed, effort, images, seconds, order.seed)
            try:
                self._follow(title, network, effort, steps)
            except KeyboardInterrupt:
                workshop.save(title, network, effort)
                raise
            workshop.save(title, network, effort)
        network.cpu().eval()

    def _follow(self, title: str, network: Network, effort: Effort, steps: Iterator[float]) -> None:
        """Says how it goes, and saves it now and then."""
        losses, reported = [], int(effort.done * _REPORTS_PER_STRETCH)
        next_save, shown = time.monotonic() + _SAVE_SECONDS, effort.images
        with self._archive.progress(title, None) as on_picture:
            for loss in steps:
                losses.append(loss)
                for _ in range(effort.images - shown):
                    on_picture()
                shown = effort.images
                if reported < (reported := int(effort.done * _REPORTS_PER_STRETCH)):
                    text = "%s: %.0f%%, %d images seen, loss %.3f."
                    logger.info(text, title, 100 * effort.done, effort.images, mean(losses))
                    losses = []
                if (now := time.monotonic()) > next_save:
                    self._workshop.save(title, network, effort)
                    next_save = now + max(_SAVE_SECONDS, (time.monotonic() - now) * _WORK_PER_SAVE)

    def _crf_for(self, names: Sequence[str]) -> CrfWeights:
        """The starting model's, with the stage lengths of these embryos."""
        seconds = np.array([self._survey.embryos[name].onset_seconds for name in names])
        return replace(self._start.crf, stage_lengths=fit_stage_lengths(seconds, self._start.crf))

    def _write(self, name: str, network: Network, crf: CrfWeights, facts: Scores) -> Model:
        design = self._design if facts else self._design._replace(name=name)
        return write_model(self._workshop.folder / name, design, network, crf, facts)

    def _facts(self, tuner: Tuner) -> Scores:
        order, plan = self._order, self._plan
        # The model's own network is the last trial's, carried on.
        lineage = self._efforts[max(len(plan.trials) - 1, 0) :]
        return {
            "started_from": self._start.id,
            "adapted": not order.anew,
            "embryos": len(plan.learned),
            "pictures": len(self._tiles(plan.learned)),
            "images_seen": sum(effort.images for effort in lineage),
            "learning_seconds": round(sum(effort.seconds for effort in lineage)),
            "device": device(),
            "seed": order.seed,
            "split_by": "patient" if any(self._patients().values()) else "embryo",
            "trial_images": [effort.images for effort in self._efforts[: len(plan.trials)]],
            "temperature": tuner.temperature(),
            "calibrated_on": tuner.embryos,
            "crf_fitted_on": tuner.recordings,
        }

    def _finish(self, model: Model, facts: Scores) -> Scores:
        order, plan, survey = self._order, self._plan, self._survey
        # Its cascade and CRF come from the starting model, even where its network does not.
        provenance = survey.learned_before or Provenance()
        for name in plan.used:
            provenance.add(survey.embryos[name].provenance)
        provenance.write(model.folder)
        report = {"model": model.id, "method": order.method, "classes": model.classes, **facts}
        report |= {"input_px": model.input_px, "minutes": round(self._workshop.seconds / 60, 2)}
        write_card(model.folder, report)
        self._workshop.hand_over(model.folder)
        self._warn(*["Counting took it past --minutes."] * (report["minutes"] > order.minutes))
        warnings = [*self._warnings, *cautions(report)]
        split = {"trials": [each._asdict() for each in plan.trials], "learned": plan.learned}
        return report | {"split": split | {"test": plan.test}, "warnings": warnings}
