"""The CUDA device and its context, through pycuda."""

import ctypes
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import pycuda.driver as cuda

from edgecount.errors import BackendError

_CUDA_ERROR_STUB_LIBRARY = 34


class Gpu:
    """The first device that CUDA shows. Find it before calling TensorRT, which crashes without."""

    def __init__(self) -> None:
        # The stub has no error texts, so pycuda would read one through an unset pointer.
        if ctypes.CDLL("libcuda.so.1").cuInit(0) == _CUDA_ERROR_STUB_LIBRARY:
            raise BackendError(
                "libcuda.so.1 is the CUDA toolkit's stub, not a driver. "
                "Install the NVIDIA driver, and take the stubs folder out of LD_LIBRARY_PATH."
            )
        try:
            cuda.init()
            self._device = cuda.Device(0)
            self.name: str = self._device.name()
            self.cuda_version: int = cuda.get_driver_version()
            major, minor = self._device.compute_capability()
            processors = self._device.get_attribute(cuda.device_attribute.MULTIPROCESSOR_COUNT)
        except cuda.Error as error:
            raise BackendError(
                f"CUDA found no usable GPU ({error}). Check the NVIDIA driver, and that this user "
                "is in the video and render groups."
            ) from error
        # The name alone is not enough: Jetson modules of different sizes can share one.
        self.identity = f"{self.name}-sm{major}{minor}x{processors}"

    @contextmanager
    def context(self) -> Iterator[None]:
        """A CUDA context, current on this thread. pycuda aborts at exit if one is left pushed."""
        with cuda_failures():
            # Sleep while waiting for the GPU, because the cores are decoding frames.
            context = self._device.make_context(cuda.ctx_flags.SCHED_BLOCKING_SYNC)
        try:
            yield
        except BaseException as error:
            # The traceback would keep TensorRT's objects alive for longer than their context.
            traceback.clear_frames(error.__traceback__)
            raise
        finally:
            # This pops too. pop() itself can raise after a GPU fault, leaving the context pushed.
            context.detach()


@contextmanager
def cuda_failures() -> Iterator[None]:
    try:
        yield
    except cuda.MemoryError as error:
        raise BackendError(
            f"The GPU is out of memory ({error}). Stop other programs that use it."
        ) from error
    except cuda.Error as error:
        raise BackendError(
            f"The GPU failed ({error}). Start edgecount again, and reboot if it fails again."
        ) from error
