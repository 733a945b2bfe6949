"""Trains the counting network on rendered and real pictures."""

import logging
from collections import Counter

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from edgecount.training.examples import Example, make_example
from edgecount.training.network import CountingNetwork
from edgecount.training.pictures import NO_EMBRYO, Picture

logger = logging.getLogger(__name__)

BATCH = 64
REAL_PER_BATCH = 9  # more, and the network learns the few real embryos by heart


def fit_network(
    network: CountingNetwork,
    rendered: list[Picture],
    real: list[Picture],
    steps: int,
    rng: np.random.Generator,
    peak_rate: float = 3e-3,
) -> None:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, peak_rate, total_steps=steps, pct_start=0.06, anneal_strategy="linear"
    )
    shares = _balanced_shares(real)
    losses = []
    for step in range(1, steps + 1):
        pictures = [real[index] for index in rng.choice(len(real), REAL_PER_BATCH, p=shares)]
        pictures += [rendered[i] for i in rng.integers(len(rendered), size=BATCH - REAL_PER_BATCH)]
        parts = _losses(network, [make_example(picture, rng) for picture in pictures], device)
        optimiser.zero_grad()
        parts.sum().backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
        losses.append(parts.tolist())
        if step % 250 == 0:
            recent = np.mean(losses[-250:], axis=0)
            logger.info(
                "Step %d of %d: count %.3f, circle %.3f, centres %.3f", step, steps, *recent
            )
    network.cpu().eval()


def _balanced_shares(real: list[Picture]) -> list[float]:
    """Evens out the classes, and the embryos within each class."""
    stills = Counter((picture.label, picture.embryo) for picture in real)
    weights = np.array([stills[picture.label, picture.embryo] ** -0.6 for picture in real])
    labels = np.array([-1 if picture.label is None else picture.label for picture in real])
    for label in set(labels):
        importance = {-1: 0.02, NO_EMBRYO - 1: 2.0, NO_EMBRYO: 0.2}.get(label, 1.0)
        weights[labels == label] *= importance / weights[labels == label].sum()
    return list(weights / weights.sum())


def _losses(network: CountingNetwork, examples: list[Example], device: str) -> Tensor:
    crops, labels, count_weight, error, circle_weight, centres, centres_weight = (
        torch.from_numpy(np.array(field, np.float32)).to(device)
        for field in zip(*examples, strict=True)
    )
    logits, found_error, found_centres = network.heads(
        crops.contiguous(memory_format=torch.channels_last)
    )
    count = functional.cross_entropy(logits, labels.long(), reduction="none", label_smoothing=0.02)
    circle = functional.smooth_l1_loss(found_error, error, reduction="none", beta=0.04).sum(1)
    marks = ((found_centres - centres) ** 2).sum((1, 2, 3))
    return torch.stack(
        [
            (count * count_weight).mean(),
            (circle * circle_weight).mean() * 2,
            (marks * centres_weight).mean() * 0.3,
        ]
    )
