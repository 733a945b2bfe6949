"""The steps of training: counting, trials, the final network, tuning and measuring."""

import logging
import time
from collections.abc import Iterator, Sequence
from statistics import mean

import numpy as np
import torch

from edgecount.domain.timelines import CrfWeights
from edgecount.errors import LabelsError
from edgecount.evaluation.cautions import clock_shift
from edgecount.evaluation.dataset import Dataset
from edgecount.evaluation.provenance import Provenance
from edgecount.evaluation.scores import Scores
from edgecount.labels.matching import Names
from edgecount.model import CASCADE, Model
from edgecount.training import methods
from edgecount.training.batches import class_of
from edgecount.training.budget import Budget
from edgecount.training.card import write_card
from edgecount.training.checkpoint import Checkpoint
from edgecount.training.comparison import Comparison, cautions
from edgecount.training.fit_network import Effort, fit
from edgecount.training.fit_timeline import with_stage_lengths
from edgecount.training.methods import Network
from edgecount.training.model_folder import ModelParts, write_model
from edgecount.training.options import TrainingOptions
from edgecount.training.plan import make_plan, names_in, patient_in_name, shuffled_groups
from edgecount.training.starting_network import starting_network
from edgecount.training.tiles import Tile
from edgecount.training.trainers import device
from edgecount.training.training_set import TrainingSet
from edgecount.training.tuning import Tuner

logger = logging.getLogger(__name__)

_SAVE_SECONDS, _WORK_PER_SAVE = 15, 30  # a large network is saved less often
_REPORTS_PER_STRETCH = 5


class TrainingRun:
    def __init__(
        self, dataset: Dataset, starting: Model, options: TrainingOptions, checkpoint: Checkpoint
    ) -> None:
        self._dataset, self._starting = dataset, starting
        self._options, self._checkpoint = options, checkpoint
        cascade = (starting.folder / CASCADE).read_text("ascii", errors="replace")
        self._parts = ModelParts(
            options.name, options.method, options.top, cascade, starting.line_weights
        )
        self._efforts: list[Effort] = []
        self._training_set = TrainingSet(dataset, starting, options, checkpoint)
        groups, test = shuffled_groups(self._patients(), options.seed), self._test_names()
        self._training_set.cover(groups, test)
        usable = self._training_set.embryos
        groups = [own for group in groups if (own := [name for name in group if name in usable])]
        self._tiles(names_in(groups))  # It says why, if there are none.
        self._plan = make_plan(groups, options.folds, test)
        self._warnings: list[str] = []
        self._warn()  # now, while it costs little to stop and mend the labels

    def run(self) -> Scores:
        options, plan, training_set = self._options, self._plan, self._training_set
        tuner = Tuner(options.top, options.seed)
        network = self._fresh_network(plan.trials[0].learn if plan.trials else plan.final)
        budget = Budget(options, plan, self._dataset, self._checkpoint, network)
        finest = min(options.top, self._dataset.labels.finest_class())
        in_trials, in_test = Comparison(training_set, finest), Comparison(training_set, finest)
        for number, trial in enumerate(plan.trials, 1):
            if number > 1:
                network = self._fresh_network(trial.learn)
            self._learn(f"Trial {number}", network, trial.learn, budget)
            model = self._write("trial", network, self._crf_for(trial.learn), {})
            for embryo in self._dataset.count(model, trial.held_out, self._checkpoint.logs):
                tuner.add(embryo)
                in_trials.add(embryo)
        if plan.final:
            self._learn("The model", network, plan.final, budget)
        with torch.no_grad():
            for weights in network.last_layer.parameters():
                weights.div_(tuner.temperature())
        crf = tuner.crf(self._crf_for(sorted(plan.used)), budget.tuning_is_overdue)
        facts = self._facts(tuner)
        model = self._write("model", network, crf, facts)
        if plan.test:
            for embryo in self._dataset.count(model, plan.test, self._checkpoint.logs):
                in_test.add(embryo)
        # Where the one trial is the model, its embryos have tuned it, and are no fair measure.
        measured = {"test": in_test.scores(), "trials": in_trials.scores() if plan.final else None}
        return self._finish(model, facts | measured)

    def _warn(self, *more: str) -> None:
        """Says whatever is in doubt and has not been said."""
        shift = clock_shift([each.before for each in self._training_set.embryos.values()])
        for text in (*self._dataset.notes, *self._training_set.shortfalls(), *shift, *more):
            if text not in self._warnings:
                self._warnings.append(text)
                logger.warning("%s", text)

    def _patients(self) -> dict[str, str]:
        given, asked = self._dataset.patients, self._options.by_patient
        if asked is False:
            return dict.fromkeys(given, "")
        return {
            name: each or (patient_in_name(name) if asked else "") for name, each in given.items()
        }

    def _test_names(self) -> set[str]:
        matched, problems = Names(self._dataset.sizes, None).match(self._options.test)
        for name, problem in problems.items():
            raise LabelsError(f"Cannot test on {name}: {problem}. Give --test a labelled embryo.")
        return set(matched.values())

    def _tiles(self, names: Sequence[str]) -> list[Tile]:
        tiles = [tile for name in names for tile in self._training_set.embryos[name].tiles]
        if not any(class_of(tile.stages, self._options.top) for tile in tiles):
            raise self._dataset.nothing_usable(*self._training_set.shortfalls())
        return tiles

    def _fresh_network(self, names: Sequence[str]) -> Network:
        options = self._options
        torch.manual_seed(options.seed)
        feed = methods.own_feed(self._tiles(names), options.top, options.anew)
        batches = feed(np.random.default_rng(options.seed))
        return starting_network(
            *(self._starting, options.method, options.input_px, options.top, options.anew),
            crops=lambda: np.vstack([next(batches)[0] for _ in range(2)]),
        )

    def _learn(self, title: str, network: Network, names: Sequence[str], budget: Budget) -> None:
        options, checkpoint, tiles = self._options, self._checkpoint, self._tiles(names)
        self._efforts.append(effort := checkpoint.restore(title, network))
        images, seconds = budget.next_stretch(effort.done)
        if effort.done < 1:
            logger.info(
                "%s: learning on the %s%s. Embryos: %d. Pictures: %d.",
                *(title, "GPU" if device() == "cuda" else "CPU"),
                *(f", from {effort.done:.0%}" * (effort.done > 0), len(names), len(tiles)),
            )
            trainer, feed = methods.trainer_and_feed(
                network, options.method, tiles, options.top, options.anew
            )
            steps = fit(trainer, feed, effort, images, seconds, options.seed)
            try:
                self._follow(title, network, effort, steps)
            except KeyboardInterrupt:
                checkpoint.save(title, network, effort)
                raise
            checkpoint.save(title, network, effort)
        network.cpu().eval()

    def _follow(self, title: str, network: Network, effort: Effort, steps: Iterator[float]) -> None:
        """Says how it goes, and saves it now and then."""
        losses, reported = [], int(effort.done * _REPORTS_PER_STRETCH)
        next_save, shown = time.monotonic() + _SAVE_SECONDS, effort.images
        with self._dataset.progress(title, None) as on_picture:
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
                    self._checkpoint.save(title, network, effort)
                    next_save = now + max(_SAVE_SECONDS, (time.monotonic() - now) * _WORK_PER_SAVE)

    def _crf_for(self, names: Sequence[str]) -> CrfWeights:
        """The starting model's, with the stage lengths of these embryos."""
        seconds = np.array([self._training_set.embryos[name].event_seconds for name in names])
        return with_stage_lengths(self._starting.crf, seconds)

    def _write(self, name: str, network: Network, crf: CrfWeights, facts: Scores) -> Model:
        parts = self._parts if facts else self._parts._replace(name=name)
        return write_model(self._checkpoint.folder / name, parts, network, crf, facts)

    def _facts(self, tuner: Tuner) -> Scores:
        options, plan = self._options, self._plan
        # The model's own network is the last trial's, carried on.
        lineage = self._efforts[max(len(plan.trials) - 1, 0) :]
        return {
            "started_from": self._starting.id,
            "adapted": not options.anew,
            "embryos": len(plan.learned),
            "pictures": len(self._tiles(plan.learned)),
            "images_seen": sum(effort.images for effort in lineage),
            "learning_seconds": round(sum(effort.seconds for effort in lineage)),
            "device": device(),
            "seed": options.seed,
            "split_by": "patient" if any(self._patients().values()) else "embryo",
            "trial_images": [effort.images for effort in self._efforts[: len(plan.trials)]],
            "temperature": tuner.temperature(),
            "calibrated_on": tuner.embryos,
            "crf_fitted_on": tuner.recordings,
        }

    def _finish(self, model: Model, facts: Scores) -> Scores:
        options, plan, training_set = self._options, self._plan, self._training_set
        # Its cascade and CRF come from the starting model, even where its network does not.
        provenance = training_set.learned_before or Provenance()
        for name in plan.used:
            provenance.add(training_set.embryos[name].provenance)
        provenance.write(model.folder)
        report = {"model": model.id, "method": options.method, "classes": model.stages, **facts}
        report |= {"input_px": model.input_px, "minutes": round(self._checkpoint.seconds / 60, 2)}
        write_card(model.folder, report)
        self._checkpoint.finish(model.folder)
        self._warn(
            *["Counting took it past --minutes."] * (report["minutes"] > options.most_minutes)
        )
        warnings = [*self._warnings, *cautions(report)]
        split = {"trials": [each._asdict() for each in plan.trials], "learned": plan.learned}
        return report | {"split": split | {"test": plan.test}, "warnings": warnings}
