"""What one step of training does to each kind of network."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

from edgecount.domain.arrays import Floats
from edgecount.training.examples import UNKNOWN
from edgecount.training.muon import Muon
from edgecount.training.network import CountingNetwork

Batch = list[Floats]  # the crops, their spans of stages, and then whatever else the trainer takes

_MUON_RATE, _ADAM_RATE = 0.015, 3e-3
_WARM_UP_STEPS = 30
_SMOOTHING = 0.02
_NO_EMBRYO_SHARE = 1 / 6  # of the smoothing; the odds that the detector asks for depend on it


def device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


class CountingTrainer:
    """`rate_scale` scales the learning rates: keep it low to adapt a network."""

    def __init__(self, network: CountingNetwork, rate_scale: float) -> None:
        self._network, self._rate_scale = network, rate_scale
        _make_ready(network)
        kernels = network.hidden_kernels()
        self._muon = Muon(kernels)
        others = [each for each in network.parameters() if all(each is not k for k in kernels)]
        self._adam = torch.optim.AdamW(others, weight_decay=0.01, fused=True)

    def train_on(self, batch: Batch, step: int, done: float) -> float:
        crops, stages, weight, error, circle_weight, centres, centres_weight, signs = _tensors(
            batch
        )
        with _fast_arithmetic():
            heads = self._network.heads(crops)
        logits, found_error, found_signs, found_centres = (head.float() for head in heads)
        count = (_smoothed_loss(logits.log_softmax(1), stages) * weight).mean()
        circle = functional.smooth_l1_loss(found_error, error, reduction="none", beta=0.04).sum(1)
        marks = ((found_centres - centres) ** 2).sum((1, 2, 3))
        loss = count + 2 * (circle * circle_weight).mean() + 0.3 * (marks * centres_weight).mean()
        loss += _signs_loss(found_signs, signs)
        self._network.zero_grad()
        torch.autograd.backward(loss)
        rate = self._rate_scale * _plateau(step, done)
        self._adam.param_groups[0]["lr"] = rate * _ADAM_RATE
        self._adam.step()
        with _fast_arithmetic():
            self._muon.step(rate * _MUON_RATE)
        return float(count.item())


class PaperTrainer:
    """Softmax loss on the counts alone."""

    def __init__(
        self,
        network: nn.Module,
        optimiser: torch.optim.Optimizer,
        rate: Callable[[int, float], float],
    ) -> None:
        self._network, self._optimiser, self._rate = network, optimiser, rate

    def train_on(self, batch: Batch, step: int, done: float) -> float:
        crops, stages = _tensors(batch)
        with _fast_arithmetic():
            logits = self._network(crops)
        loss = _span_loss(logits.float().log_softmax(1), stages, logits.shape[1]).mean()
        self._optimiser.zero_grad()
        torch.autograd.backward(loss)
        self._optimiser.param_groups[0]["lr"] = self._rate(step, done)
        self._optimiser.step()
        return loss.item()


# `train_on` takes a step, and gives the loss on the counts. `done` rises from 0 to 1.
Trainer = CountingTrainer | PaperTrainer


def khan(network: nn.Module) -> Trainer:
    """As the paper has it: the rate falls tenfold after half of the iterations."""
    sgd = torch.optim.SGD(_make_ready(network), momentum=0.9, weight_decay=5e-4, fused=True)
    return PaperTrainer(network, sgd, lambda _, done: 0.005 if done < 0.5 else 0.0005)


def raudonis(network: nn.Module) -> Trainer:
    """The paper gives no recipe, so this one is ours."""
    adam = torch.optim.AdamW(_make_ready(network), fused=True)
    return PaperTrainer(network, adam, lambda step, done: 1e-4 * _plateau(step, done))


def _plateau(step: int, done: float) -> float:
    """A short warm-up, a plateau, and a long fall to nothing."""
    warm = max(step / _WARM_UP_STEPS, min(5 * done, step / 3))  # sooner, in a very short run
    return min(warm, 1, 1.3 * (1 - done))


def _smoothed_loss(scores: Tensor, stages: Tensor) -> Tensor:
    anything = torch.lerp(scores[:, :-1].mean(1), scores[:, -1], _NO_EMBRYO_SHARE)
    return torch.lerp(_span_loss(scores, stages, scores.shape[1] - 1), -anything, _SMOOTHING)


def _signs_loss(logits: Tensor, signs: Tensor) -> Tensor:
    shows, grade = signs[:, ::2], signs[:, 1].long()  # pronuclei and hatching; fragmentation
    seen = functional.binary_cross_entropy_with_logits(
        logits[:, [0, -1]], shows.clamp(0.01, 0.99), (shows != UNKNOWN).float(), reduction="sum"
    )
    graded = functional.cross_entropy(
        logits[:, 1:-1], grade, ignore_index=UNKNOWN, reduction="sum", label_smoothing=0.05
    )
    return (1.5 * seen + graded) / len(signs)


def _span_loss(scores: Tensor, stages: Tensor, top: int) -> Tensor:
    """Any class within a picture's span is right. The class after `top` is "no embryo"."""
    least, most = stages.clamp(max=top).T[..., None]
    counts = torch.arange(1, scores.shape[1] + 1, device=scores.device) % (top + 1)
    return -scores.masked_fill((counts < least) | (counts > most), -torch.inf).logsumexp(1)


def _make_ready(network: nn.Module) -> list[nn.Parameter]:
    """Gives the parameters that are to learn."""
    network.to(device(), memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    return [each for each in network.parameters() if each.requires_grad]


def _tensors(batch: Batch) -> list[Tensor]:
    crops, *rest = (torch.from_numpy(field).to(device()) for field in batch)
    return [crops.contiguous(memory_format=torch.channels_last), *rest]


def _fast_arithmetic() -> torch.autocast:
    """bfloat16 is nearly twice as fast where the processor has it, and very slow elsewhere."""
    if device() == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu.get_capabilities().get("avx512_bf16", False)
    return torch.autocast(device(), torch.bfloat16, enabled=native)
