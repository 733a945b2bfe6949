"""The training loop. It runs to a number of images or of seconds, whichever ends first."""

import math
import os
import signal
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from edgecount.errors import TrainingError
from edgecount.training.trainers import Batch, Trainer, device

Feed = Callable[[np.random.Generator], Iterator[Batch]]
_MOST_FEEDERS = 8


@dataclass
class Effort:
    """What one stretch of training has had so far."""

    done: float = 0  # from 0 to 1
    images: int = 0
    seconds: float = 0


def fit(
    trainer: Trainer,
    feed: Feed,
    effort: Effort,
    images: float,
    seconds: float = math.inf,
    seed: int = 0,
) -> Iterator[float]:
    """Gives the loss after each step, with `effort` brought up to date. `images` is the whole
    budget, and `seconds` the time for what is left of it."""
    began, before = time.monotonic(), replace(effort)
    for step, batch in enumerate(_batches(feed, [seed, effort.images]), 1):
        if not math.isfinite(loss := trainer.train_on(batch, step, effort.done)):
            raise TrainingError("The network's weights ran away. Try again with another --seed.")
        spent = time.monotonic() - began
        effort.images += len(batch[0])
        effort.seconds = before.seconds + spent
        # Another step is begun only if it is likely to end in time.
        if effort.images >= images or spent + spent / step >= seconds:
            effort.done = 1
        else:
            by_time = before.done + (1 - before.done) * spent / seconds
            effort.done = max(effort.images / images, by_time)
        yield loss
        if effort.done == 1:
            return


class _Dataset(IterableDataset[Batch]):
    def __init__(self, feed: Feed, seed: list[int]) -> None:
        self._feed, self._seed = feed, seed

    def __iter__(self) -> Iterator[Batch]:
        feeder = get_worker_info()
        return self._feed(np.random.default_rng([*self._seed, feeder.id if feeder else 0]))


def _batches(feed: Feed, seed: list[int]) -> Iterable[Batch]:
    """Other processes draw and render while this one learns."""
    cores = len(os.sched_getaffinity(0))
    feeders = min(cores - 1 if device() == "cuda" else (cores + 1) // 3, _MOST_FEEDERS)
    torch.set_num_threads(cores - feeders)
    return DataLoader(
        _Dataset(feed, seed),
        batch_size=None,
        collate_fn=lambda batch: batch,  # Tensors need shared memory, scarce in a container.
        num_workers=feeders,
        multiprocessing_context="fork" if feeders else None,  # The pictures are then not copied.
        worker_init_fn=_leave_ctrl_c_to_the_parent,
    )


def _leave_ctrl_c_to_the_parent(_: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
