"""Trains the counting network on rendered and real pictures."""

import logging
from collections import Counter

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from edgecount.training.examples import Example, make_example
from edgecount.training.muon import Muon
from edgecount.training.network import CountingNetwork
from edgecount.training.pictures import Picture

logger = logging.getLogger(__name__)

BATCH = 64
REAL_PER_BATCH = 20  # more, and the network learns the few real embryos by heart
_STAGE_IMPORTANCE = {"": 0.02, "empty": 0.2, "5+": 1.5, "late": 1.8}
_MUON_RATE, _ADAM_RATE = 0.015, 3e-3


def fit_network(
    network: CountingNetwork,
    rendered: list[Picture],
    real: list[Picture],
    steps: int,
    rng: np.random.Generator,
    boldness: float = 1.0,
) -> None:
    """`real` may be empty. `boldness` scales the learning rates: keep it low to adapt a network."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    kernels = network.hidden_kernels()
    muon = Muon(kernels)
    others = [each for each in network.parameters() if all(each is not k for k in kernels)]
    adam = torch.optim.AdamW(others, weight_decay=0.01, fused=True)
    shares = _balanced_shares(real) if real else []
    losses = []
    for step in range(1, steps + 1):
        chosen = rng.choice(len(real), REAL_PER_BATCH, p=shares).tolist() if real else []
        pictures = [real[index] for index in chosen]
        pictures += [rendered[i] for i in rng.integers(len(rendered), size=BATCH - len(chosen))]
        parts = _losses(network, [make_example(picture, rng) for picture in pictures], device)
        network.zero_grad()
        parts.sum().backward()  # type: ignore[no-untyped-call]
        # A short warm-up, a plateau, and a long fall to nothing.
        rate = boldness * min(step / 30, 1, 1.3 * (1 - step / (steps + 1)))
        adam.param_groups[0]["lr"] = rate * _ADAM_RATE
        adam.step()
        with _fast_arithmetic(device):
            muon.step(rate * _MUON_RATE)
        losses.append(parts.tolist())
        if step % 250 == 0:
            recent = np.mean(losses[-250:], axis=0)
            logger.info(
                "Step %d of %d: count %.3f, circle %.3f, centres %.3f", step, steps, *recent
            )
    network.cpu().eval()


def _fast_arithmetic(device: str) -> torch.autocast:
    """bfloat16 is nearly twice as fast where the processor has it, and very slow elsewhere."""
    if device == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu.get_capabilities().get("avx512_bf16", False)
    return torch.autocast(device, torch.bfloat16, enabled=native)


def _balanced_shares(real: list[Picture]) -> list[float]:
    """Evens out the stages, and the embryos within each stage."""
    stills = Counter((picture.stage, picture.embryo) for picture in real)
    weights = np.array([stills[picture.stage, picture.embryo] ** -0.6 for picture in real])
    stages = np.array([picture.stage for picture in real])
    for stage in set(stages):
        importance = _STAGE_IMPORTANCE.get(stage, 1.0)
        weights[stages == stage] *= importance / weights[stages == stage].sum()
    return list(weights / weights.sum())


def _losses(network: CountingNetwork, examples: list[Example], device: str) -> Tensor:
    crops, labels, count_weight, error, circle_weight, centres, centres_weight = (
        torch.from_numpy(np.array(field, np.float32)).to(device)
        for field in zip(*examples, strict=True)
    )
    with _fast_arithmetic(device):
        heads = network.heads(crops.contiguous(memory_format=torch.channels_last))
    logits, found_error, found_centres = (head.float() for head in heads)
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
