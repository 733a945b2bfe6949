"""Shares a run's minutes and images among its stretches of training."""

import time

import torch

from edgecount.evaluation.dataset import Dataset
from edgecount.training.checkpoint import Checkpoint
from edgecount.training.methods import Network
from edgecount.training.options import TrainingOptions
from edgecount.training.paper_networks import GuidedNetwork
from edgecount.training.plan import Plan

_SPARE_SHARE = 0.03
_WRITING_SECONDS, _WRITING_SECONDS_PER_WEIGHT = 3, 2e-7  # for a model folder
_TUNING_SECONDS_PER_EMBRYO, _MOST_TUNING_SHARE = 0.4, 0.05
_LOOKS_PER_PICTURE = 2
_LEAST_LEARNING_SHARE = 0.4
_TRIALS_SHARE, _FOLDS_SHARE = 0.45, 0.7


class Budget:
    def __init__(
        self,
        options: TrainingOptions,
        plan: Plan,
        dataset: Dataset,
        checkpoint: Checkpoint,
        network: Network,
    ) -> None:
        self._images, self._checkpoint = options.images, checkpoint
        end = options.most_minutes * 60 * (1 - _SPARE_SHARE)
        pace = checkpoint.state.seconds_per_picture
        if isinstance(network, GuidedNetwork):  # It is far slower than the one that was timed.
            pace += _LOOKS_PER_PICTURE * _seconds_to_answer(network)
        weights = sum(each.numel() for each in network.parameters())
        writing = _WRITING_SECONDS + weights * _WRITING_SECONDS_PER_WEIGHT
        self._tuned_by = end - writing - pace * dataset.size_of(plan.test)
        tuning = _TUNING_SECONDS_PER_EMBRYO * sum(len(each.held_out) for each in plan.trials)
        self._learned_by = self._tuned_by - min(
            tuning, options.most_minutes * 60 * _MOST_TUNING_SHARE
        )
        share = _FOLDS_SHARE if len(plan.trials) > 1 else _TRIALS_SHARE
        share = share * bool(plan.trials) if plan.final else 1
        # Each stretch's share of the learning, and the seconds of counting that follow it.
        self._stretches = [
            (share / len(plan.trials), writing + pace * dataset.size_of(each.held_out))
            for each in plan.trials
        ] + [(1 - share, 0)] * bool(plan.final)

    def next_stretch(self, done: float) -> tuple[float, float]:
        """Its images in all, and the seconds for what is not yet `done` of it."""
        (share, counting), *self._stretches = self._stretches
        left = self._learned_by - self._checkpoint.seconds
        counting += sum(seconds for _, seconds in self._stretches)
        # A trial that has learned nothing would measure nothing.
        free = max(left - counting, left * _LEAST_LEARNING_SHARE)
        own, later = share * (1 - done), sum(each for each, _ in self._stretches)
        return self._images * share, free * own / (own + later) if own else 0

    def tuning_is_overdue(self) -> bool:
        return self._checkpoint.seconds > self._tuned_by


@torch.no_grad()
def _seconds_to_answer(network: Network) -> float:
    crop, times = torch.zeros(1, 1, network.input_px, network.input_px), []
    for _ in range(3):
        began = time.monotonic()
        network.eval()(crop)
        times.append(time.monotonic() - began)
    return min(times)
