"""The counting network."""

import torch
from torch import Tensor, nn

from edgecount.model import CIRCLE_OUTPUTS, SIGN_OUTPUTS

INPUT_PX = 96
HEAT_PX = INPUT_PX // 8


def _convolution(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class _Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.branch = _convolution(width, width)

    def forward(self, features: Tensor) -> Tensor:
        summed: Tensor = features + self.branch(features)
        return summed


class CountingNetwork(nn.Module):
    """Crops in, answers out, as `edgecount.model` describes them."""

    input_px = INPUT_PX
    sign_outputs = SIGN_OUTPUTS

    def __init__(self, top: int) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            _convolution(1, 16, stride=2, kernel=5),
            _convolution(16, 32, stride=2),
            _Residual(32),
            _convolution(32, 64, stride=2),
            _Residual(64),
            _convolution(64, 96, stride=2),
            _Residual(96),
            _Residual(96),
        )
        self.top = _convolution(96, 160, stride=2)
        self.logits = nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(160, top + 1))
        # Not pooled, because the circle's error is a matter of where things are.
        self.circle = nn.Sequential(nn.Conv2d(160, CIRCLE_OUTPUTS, INPUT_PX // 32), nn.Flatten())
        self.signs = nn.Sequential(
            nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(160, sum(SIGN_OUTPUTS.values()))
        )
        # Used in training only: marking each cell's centre trains it faster than the count alone.
        self.centres = nn.Sequential(nn.Conv2d(96, 4, 1), nn.PixelShuffle(2))

    @property
    def last_layer(self) -> nn.Linear:
        layer = self.logits[-1]
        assert isinstance(layer, nn.Linear)
        return layer

    def hidden_kernels(self) -> list[Tensor]:
        return [
            each for part in (self.trunk, self.top) for each in part.parameters() if each.ndim == 4
        ]

    def heads(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Logits, the circle's error, signs, and a map of cell centres [batch, 1, y, x]."""
        features = self.trunk(crops)
        top = self.top(features)
        return self.logits(top), self.circle(top), self.signs(top), self.centres(features)

    def forward(self, crops: Tensor) -> Tensor:
        return torch.cat(self.heads(crops)[:-1], dim=1)
