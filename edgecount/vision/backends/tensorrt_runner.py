"""Runs a TensorRT plan, with pinned buffers and one stream."""

from contextlib import ExitStack

import numpy as np
import pycuda.driver as cuda
import tensorrt as trt

from edgecount.domain.arrays import Floats
from edgecount.errors import BackendError
from edgecount.model import INPUT_NAME, OUTPUT_NAME, Model
from edgecount.vision.backends.builder import BATCH_SIZE, LOGGER, input_shape
from edgecount.vision.backends.gpu import Gpu, cuda_failures
from edgecount.vision.backends.runner import Runner


class _Buffer:
    """A tensor on the device, and the pinned memory that it is copied through."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.host: Floats = cuda.pagelocked_empty(shape, np.float32)
        self.device = cuda.mem_alloc(self.host.nbytes)


class TensorRtRunner(Runner):
    """Its CUDA context stays current until it is closed, so a thread can use one at a time."""

    name = "tensorrt"

    def __init__(self, model: Model, gpu: Gpu, plan: bytes) -> None:
        super().__init__(model, BATCH_SIZE)
        with cuda_failures(), ExitStack() as cleanup:
            cleanup.enter_context(gpu.context())
            cleanup.callback(self._free)
            self._load(plan)
            self._bind()
            self._cleanup = cleanup.pop_all()

    def _load(self, plan: bytes) -> None:
        LOGGER.forget_errors()
        try:
            self._runtime = trt.Runtime(LOGGER)
        except TypeError as error:  # How pybind11 reports a constructor that returned null.
            raise _failure("start") from error
        self._engine = self._runtime.deserialize_cuda_engine(plan)
        if self._engine is None:
            raise _failure("load the engine")
        self._execution = self._engine.create_execution_context()
        if self._execution is None:
            raise _failure("start the engine")

    def _bind(self) -> None:
        self._stream = cuda.Stream()
        self._crops = _Buffer(input_shape(self._model))
        self._answers = _Buffer((BATCH_SIZE, self._model.answer_width))
        if not (
            self._execution.set_input_shape(INPUT_NAME, trt.Dims(list(self._crops.host.shape)))
            and self._execution.set_tensor_address(INPUT_NAME, int(self._crops.device))
            and self._execution.set_tensor_address(OUTPUT_NAME, int(self._answers.device))
        ):
            raise _failure("bind the engine's tensors")
        # TensorRT is given bare addresses, and would write past a buffer that is too small.
        for name, buffer in ((INPUT_NAME, self._crops), (OUTPUT_NAME, self._answers)):
            shape = tuple(self._execution.get_tensor_shape(name))
            dtype = self._engine.get_tensor_dtype(name)
            if shape != buffer.host.shape or dtype != trt.DataType.FLOAT:
                raise BackendError(
                    f"The engine's {name} are {dtype.name} {shape}, not FLOAT "
                    f"{buffer.host.shape}. Restore the model folder from a good copy."
                )

    def _run_batch(self, crops: Floats, answers: Floats) -> None:
        self._crops.host[: len(crops)] = crops
        self._crops.host[len(crops) :] = 0
        LOGGER.forget_errors()
        with cuda_failures():
            try:
                cuda.memcpy_htod_async(self._crops.device, self._crops.host, self._stream)
                if not self._execution.execute_async_v3(self._stream.handle):
                    raise _failure("run the engine")
                cuda.memcpy_dtoh_async(self._answers.host, self._answers.device, self._stream)
            finally:
                # After a failure or a signal too: the buffers must not be freed while in use.
                self._stream.synchronize()
        answers[:] = self._answers.host[: len(crops)]

    def _release(self) -> None:
        self._cleanup.close()

    def _free(self) -> None:
        # Both libraries free an object with its last reference, and the order matters.
        for name in ("_execution", "_engine", "_runtime", "_answers", "_crops", "_stream"):
            vars(self).pop(name, None)


def _failure(action: str) -> BackendError:
    return BackendError(
        f"TensorRT could not {action} ({LOGGER.reason}). "
        "Check that it suits this GPU and driver and that memory is free, or use --backend cpu."
    )
