"""Chooses a back end. Heavy libraries are imported late, so that the command line starts fast."""

from __future__ import annotations

import logging
from enum import Enum
from typing import TYPE_CHECKING

from edgecount.errors import BackendError
from edgecount.vision.backends.libraries import has_nvidia_gpu, require_gpu_libraries

if TYPE_CHECKING:
    from edgecount.model import Model
    from edgecount.vision.backends.engine_source import BuiltEngine
    from edgecount.vision.backends.runner import Runner

_log = logging.getLogger(__name__)


class Backend(str, Enum):
    AUTO = "auto"
    TENSORRT = "tensorrt"
    CPU = "cpu"


def open_runner(model: Model, backend: Backend) -> Runner:
    """Logs one line that says which back end was taken and why. The caller closes the runner."""
    message = "Using the CPU, as asked."
    if backend is not Backend.CPU:
        try:
            return _open_tensorrt(model)
        except BackendError as error:
            if backend is Backend.TENSORRT:
                raise
            if has_nvidia_gpu():
                message = f"Using the CPU, because TensorRT cannot run here. {error}"
            else:
                message = "Using the CPU: this machine has no NVIDIA GPU."
    from edgecount.vision.backends.cpu import CpuRunner

    runner = CpuRunner(model)
    _log.info(message)
    return runner


def build_engine(model: Model) -> BuiltEngine:
    """Builds an engine for this machine's GPU, checks it, and replaces any earlier one."""
    require_gpu_libraries()
    from edgecount.vision.backends.engine_source import EngineSource

    runner, engine = EngineSource(model).open_new()
    runner.close()
    return engine


def _open_tensorrt(model: Model) -> Runner:
    require_gpu_libraries()
    from edgecount.vision.backends.engine_source import EngineSource

    runner, engine = EngineSource(model).open_saved_or_new()
    _log.info(
        "Using TensorRT %s on %s, because its engine agrees with the CPU to within %.2g.",
        engine.tensorrt_version,
        engine.gpu_name,
        engine.largest_difference,
    )
    return runner
