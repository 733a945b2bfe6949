"""The networks that `train` offers, and how each is trained."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from torch import nn

from edgecount.training import batches, trainers
from edgecount.training.fit_network import Feed
from edgecount.training.network import CountingNetwork
from edgecount.training.paper_networks import GuidedNetwork, alexnet, khans_alexnet, vgg16
from edgecount.training.trainers import Batch, Trainer

Network = CountingNetwork | GuidedNetwork
ADAPTING_RATE_SCALE = 0.3
PAPER_BATCH = 32  # neither paper gives one
# With more, the network learns a few embryos by heart.
_REAL_PER_BATCH, _REAL_PER_BATCH_OF_MANY, _MANY_EMBRYOS = 28, 44, 50
_FRESH_TILES, _FRESH_TILES_ANEW = 5, 10  # for each batch


class Paper(NamedTuple):
    title: str
    network: Callable[[int, int], nn.Sequential]
    trainer: Callable[[nn.Module], Trainer]
    input_px: int
    least_px: int
    balanced: bool
    images: float = math.inf  # where its recipe ends


PAPERS = {
    # Its 5,000 iterations are taken to be of Caffe's standard 256 images.
    "khan": Paper("Khan's AlexNet", khans_alexnet, trainers.khan, 151, 67, False, 5000 * 256),
    "raudonis-alexnet": Paper("Raudonis's AlexNet", alexnet, trainers.raudonis, 227, 67, True),
    "raudonis-vgg16": Paper("Raudonis's VGG16", vgg16, trainers.raudonis, 224, 32, True),
}


def trainer_and_feed(
    network: Network, method: str, samples: Sequence[batches.Sample], top: int, anew: bool
) -> tuple[Trainer, Feed]:
    if isinstance(network, GuidedNetwork):
        paper = PAPERS[method]
        sampler = batches.class_sampler(samples, top, paper.balanced)
        feed = partial(batches.plain_batches, sampler, PAPER_BATCH, network.input_px)
        return paper.trainer(network.counter), feed
    trainer = trainers.CountingTrainer(network, 1 if anew else ADAPTING_RATE_SCALE)
    return trainer, own_feed(samples, top, anew)


def own_feed(samples: Sequence[batches.Sample], top: int, anew: bool) -> Feed:
    sampler = batches.weighted_sampler(samples, top)
    many = len({each.embryo for each in samples}) >= _MANY_EMBRYOS
    real = _REAL_PER_BATCH_OF_MANY if many else _REAL_PER_BATCH
    fresh = _FRESH_TILES_ANEW if anew else _FRESH_TILES

    def feed(rng: np.random.Generator) -> Iterator[Batch]:
        return batches.mixed_batches(sampler, real, batches.rendering(fresh, rng), rng)

    return feed
