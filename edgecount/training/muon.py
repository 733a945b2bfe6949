"""The Muon optimiser (Jordan et al. 2024), for convolutions.

PyTorch's own takes only matrices, and always works in bfloat16, which most CPUs run very slowly.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM = 0.9
_WEIGHT_DECAY = 0.02


class Muon:
    def __init__(self, kernels: Iterable[Tensor]) -> None:
        self._velocities = {kernel: torch.zeros_like(kernel) for kernel in kernels}

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for kernel, velocity in self._velocities.items():
            assert kernel.grad is not None
            velocity.lerp_(kernel.grad, 1 - _MOMENTUM)
            direction = _orthogonal(kernel.grad.lerp(velocity, _MOMENTUM).flatten(1))
            kernel.mul_(1 - rate * _WEIGHT_DECAY).sub_(direction.view(kernel.shape), alpha=rate)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Brings every singular value near 1, by Newton-Schulz iteration."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix
