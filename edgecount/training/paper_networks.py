"""The networks of Khan, Gould and Salzmann 2016 and of Raudonis et al. 2019, for grey pictures."""

from typing import ClassVar

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from edgecount.training.network import INPUT_PX, CountingNetwork

_HIDDEN = 4096
_VGG_BLOCKS = ((64, 2), (128, 2), (256, 3), (512, 3), (512, 3))


class _ResponseNorm(nn.Module):
    """AlexNet's local response normalisation, with Caffe's constants. As a fixed convolution it is
    several times as fast as PyTorch's own, and exports as operators that TensorRT takes."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.energy = nn.Conv2d(channels, channels, 1).requires_grad_(False)
        apart = (torch.arange(channels) - torch.arange(channels)[:, None]).abs()
        self.energy.load_state_dict(
            {"weight": (apart <= 2)[..., None, None] * 1e-4 / 5, "bias": torch.ones(channels)}
        )

    def forward(self, features: Tensor) -> Tensor:
        normalised: Tensor = features * self.energy(features * features) ** -0.75
        return normalised


def alexnet(side_px: int, top: int) -> nn.Sequential:
    def convolution(inputs: int, outputs: int, kernel: int, groups: int) -> list[nn.Module]:
        return [nn.Conv2d(inputs, outputs, kernel, 1, kernel // 2, groups=groups), nn.ReLU(True)]

    features = [
        *(nn.Conv2d(1, 96, 11, 4), nn.ReLU(True), _ResponseNorm(96), nn.MaxPool2d(3, 2)),
        *(*convolution(96, 256, 5, 2), _ResponseNorm(256), nn.MaxPool2d(3, 2)),
        *convolution(256, 384, 3, 1),
        *convolution(384, 384, 3, 2),
        *(*convolution(384, 256, 3, 2), nn.MaxPool2d(3, 2)),
    ]
    return _classifier(features, side_px, top)


def khans_alexnet(side_px: int, top: int) -> nn.Sequential:
    """Its fully connected layers start as small as Caffe's. At the paper's learning rate, larger
    ones overshoot in the first steps, and the network never recovers."""
    network = alexnet(side_px, top)
    for layer in network:
        if isinstance(layer, nn.Linear):
            nn.init.normal_(layer.weight, std=0.01 if layer is network[-1] else 0.005)
    return network


def vgg16(side_px: int, top: int) -> nn.Sequential:
    features: list[nn.Module] = []
    inputs = 1
    for outputs, repeats in _VGG_BLOCKS:
        for _ in range(repeats):
            features += [nn.Conv2d(inputs, outputs, 3, padding=1), nn.ReLU(True)]
            inputs = outputs
        features.append(nn.MaxPool2d(2))
    return _classifier(features, side_px, top)


def _classifier(features: list[nn.Module], side_px: int, top: int) -> nn.Sequential:
    """Adds the three fully connected layers that both networks end in."""
    with torch.no_grad():
        width = nn.Sequential(*features)(torch.zeros(1, 1, side_px, side_px)).numel()
    hidden = [nn.Linear(width, _HIDDEN), nn.ReLU(True), nn.Dropout()]
    hidden += [nn.Linear(_HIDDEN, _HIDDEN), nn.ReLU(True), nn.Dropout()]
    for layer in (*features, *hidden):
        if isinstance(layer, nn.Conv2d | nn.Linear) and layer.bias is not None:
            nn.init.kaiming_normal_(layer.weight, nonlinearity="relu")
            nn.init.zeros_(layer.bias)
    last = nn.Linear(_HIDDEN, top)
    nn.init.normal_(last.weight, std=1e-3)
    return nn.Sequential(*features, nn.Flatten(), *hidden, last)


class GuidedNetwork(nn.Module):
    """A paper's network only counts. So that it makes a whole model, one of ours comes with it,
    unchanged, to say whether there is an embryo and to correct its circle."""

    shrink: Tensor
    sign_outputs: ClassVar[dict[str, int]] = {}

    def __init__(self, guide: CountingNetwork, counter: nn.Sequential, input_px: int) -> None:
        super().__init__()
        self.guide, self.counter, self.input_px = guide, counter, input_px
        # Resizing as two matrix products, which every back end rounds alike.
        rows = np.eye(input_px, dtype=np.float32)
        rows = np.asarray(cv2.resize(rows, (input_px, INPUT_PX), interpolation=cv2.INTER_AREA))
        self.register_buffer("shrink", torch.from_numpy(rows))

    @property
    def last_layer(self) -> nn.Linear:
        layer = self.counter[-1]
        assert isinstance(layer, nn.Linear)
        return layer

    def forward(self, crops: Tensor) -> Tensor:
        logits, circle, *_ = self.guide.heads(self.shrink @ crops @ self.shrink.T)
        no_embryo = logits[:, -1:] - logits[:, :-1].amax(1, keepdim=True)
        return torch.cat([self.counter(crops).log_softmax(1), no_embryo, circle], dim=1)
