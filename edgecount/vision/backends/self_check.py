"""Compares a back end with the CPU on the model's reference crops."""

import numpy as np

from edgecount.domain.arrays import Floats
from edgecount.errors import BackendError, ModelError
from edgecount.model import REFERENCE_CROPS, Model
from edgecount.vision.backends.cpu import CpuRunner

_ABSOLUTE_TOLERANCE = 0.03
_RELATIVE_TOLERANCE = 0.03


class SelfCheck:
    def __init__(self, model: Model) -> None:
        with CpuRunner(model) as cpu:
            try:
                self.crops = model.reference_crops()
                self._expected = cpu.run(self.crops)
            except (OSError, EOFError, ValueError) as error:
                raise ModelError(
                    f"{model.folder / REFERENCE_CROPS} is damaged ({error}). "
                    "Restore the model folder from a good copy."
                ) from error
        self._allowed = _allowed_difference(self._expected, model.outputs)

    def compare(self, answers: Floats) -> float:
        """The largest difference from the CPU's answers for `crops`. Raises if any is too large."""
        difference = np.abs(answers - self._expected)
        if not (difference <= self._allowed).all():
            worst = np.argmax(difference / self._allowed)
            raise BackendError(
                f"The engine disagrees with the CPU by {difference.flat[worst]:.3g}, where "
                f"{self._allowed.flat[worst]:.3g} is allowed. Use --backend cpu, or another "
                "TensorRT version."
            )
        return float(difference.max())


def _allowed_difference(expected: Floats, outputs: dict[str, slice]) -> Floats:
    # Rounding grows with the terms of a sum, not with its result: a logit near zero is as
    # uncertain as the same crop's largest. Every other output has a scale of its own.
    scale, logits = np.abs(expected), np.r_[outputs["stage"], outputs["no-embryo"]]
    for columns in (*outputs.values(), logits):
        scale[:, columns] = scale[:, columns].max(axis=1, keepdims=True)
    return (_ABSOLUTE_TOLERANCE + _RELATIVE_TOLERANCE * scale).astype(np.float32)
