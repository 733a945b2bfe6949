"""Fits the network's last weights for hatching. Its pictures are too few to do so in training."""

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from edgecount.domain.events import number_of
from edgecount.labels.counts import MANY
from edgecount.training.examples import other_look
from edgecount.training.network import CountingNetwork
from edgecount.training.pictures import LabelledPicture
from edgecount.vision.crop import WIDE_RADII

LOOKS = 1500  # of each kind: real or rendered, and hatching or not
HATCHING_WEIGHT = 0.35  # A hatching that is invented is worse than one that is late.


@torch.no_grad()
def fit_hatching(network: CountingNetwork, *sources: list[LabelledPicture]) -> CountingNetwork:
    rng, crops, labels = np.random.default_rng(0), [], []
    for pictures in sources:
        inside = [x for x in pictures if number_of("SB") <= x.stages.least <= x.stages.most < MANY]
        for label, own in enumerate((inside, [x for x in pictures if x.stages.least == MANY])):
            drawn = rng.integers(len(own), size=min(LOOKS, 40 * len(own))) if own else ()
            crops += [other_look(own[at], WIDE_RADII, rng).crop for at in drawn]
            labels += [label] * len(drawn)
    if len(set(labels)) == 2:
        pooled, layer = (
            torch.nn.Sequential(network.trunk, network.top, network.signs[:-1]),
            network.signs[-1],
        )
        features = torch.cat(
            [pooled(each) for each in torch.split(torch.tensor(np.array(crops)), 256)]
        )
        fitted = LogisticRegression(C=0.3, max_iter=1000, class_weight={0: 1, 1: HATCHING_WEIGHT})
        fitted.fit(features.numpy(), labels)
        assert isinstance(layer, torch.nn.Linear)
        layer.weight[-1], layer.bias[-1] = (
            torch.tensor(fitted.coef_[0]),
            float(fitted.intercept_[0]),
        )
    return network
