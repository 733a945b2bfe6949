"""What every back end does alike: it checks crops and answers, and is closed once."""

import threading
from abc import abstractmethod
from contextlib import AbstractContextManager

import numpy as np

from edgecount.domain.arrays import Floats
from edgecount.errors import BackendError
from edgecount.model import Model


class Runner(AbstractContextManager["Runner"]):
    """Runs a model's network. Create, use and close it on one thread."""

    name: str

    def __init__(self, model: Model, batch_size: int) -> None:
        self._model = model
        self._batch_size = batch_size
        self._thread = threading.current_thread()
        self._closed = False

    def run(self, crops: Floats) -> Floats:
        """Crops [n, 1, y, x] in, a new array of answers [n, answer_width] out."""
        self._check_thread()
        if self._closed:
            raise RuntimeError(f"The {self.name} runner is closed.")
        self._check_crops(crops)
        answers = np.empty((len(crops), self._model.answer_width), np.float32)
        for start in range(0, len(crops), self._batch_size):
            batch = slice(start, start + self._batch_size)
            self._run_batch(crops[batch], answers[batch])
        if not np.isfinite(answers).all():
            raise BackendError(
                f"The {self.name} back end gave answers that are not finite for model "
                f"{self._model.id}. Try another --backend or another model."
            )
        return answers

    def close(self) -> None:
        self._check_thread()
        if not self._closed:
            self._closed = True
            self._release()

    def __exit__(self, *exception: object) -> None:
        self.close()

    @abstractmethod
    def _run_batch(self, crops: Floats, answers: Floats) -> None:
        """Fills `answers` for at most `batch_size` crops."""

    @abstractmethod
    def _release(self) -> None: ...

    def _check_thread(self) -> None:
        # Only CUDA needs this, but the mistake should show on machines with no GPU too.
        if threading.current_thread() is not self._thread:
            raise RuntimeError(f"The {self.name} runner belongs to thread {self._thread.name}.")

    def _check_crops(self, crops: Floats) -> None:
        side = self._model.input_px
        if crops.dtype != np.float32 or crops.shape[1:] != (1, side, side) or not len(crops):
            raise ValueError(
                f"Expected float32 crops of shape [n >= 1, 1, {side}, {side}], "
                f"got {crops.dtype} {list(crops.shape)}."
            )
        # A ReLU can turn NaN into zero, and the answer would then look sound.
        if not np.isfinite(crops).all():
            raise ValueError("Expected finite crops, got NaN or infinity.")
