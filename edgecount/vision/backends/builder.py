"""Compiles a model's FP16 graph into a plan, which is a serialised TensorRT engine."""

from __future__ import annotations

import logging
from typing import NamedTuple

import tensorrt as trt

from edgecount.errors import BackendError
from edgecount.model import INPUT_NAME, NETWORK_FP16, Model

_log = logging.getLogger(__name__)

# An engine takes this batch size and no other, so the same kernels run however many crops come.
BATCH_SIZE = 8
# A Jetson's GPU shares its memory with everything else.
_WORKSPACE_BYTES = 256 << 20


class _Logger(trt.ILogger):  # type: ignore[misc, unused-ignore]
    """TensorRT reports failure as None or False, and gives the reason only to its logger."""

    def __init__(self) -> None:
        trt.ILogger.__init__(self)
        self._first_error: str | None = None

    def log(self, severity: trt.ILogger.Severity, msg: str) -> None:
        _log.debug("%s: %s", severity.name, msg)
        failed = severity in (trt.ILogger.Severity.ERROR, trt.ILogger.Severity.INTERNAL_ERROR)
        # Later errors are mostly consequences of the first.
        if failed and self._first_error is None:
            self._first_error = " ".join(msg.split())

    def forget_errors(self) -> None:
        self._first_error = None

    @property
    def reason(self) -> str:
        return self._first_error or "no reason given"


# TensorRT keeps using the first logger it is given, so there is one and it is never freed.
LOGGER = _Logger()


class Build(NamedTuple):
    plan: bytes
    timings: bytes  # TensorRT's timing cache: how fast each kernel was, for the next build


def input_shape(model: Model) -> tuple[int, int, int, int]:
    return (BATCH_SIZE, 1, model.input_px, model.input_px)


def build(model: Model, timings: bytes = b"") -> Build:
    """Builds for the GPU whose context is current. `timings` are an earlier build's."""
    LOGGER.forget_errors()
    try:
        builder = trt.Builder(LOGGER)
    except TypeError as error:  # How pybind11 reports a constructor that returned null.
        raise BackendError(
            f"TensorRT cannot start ({LOGGER.reason}). "
            "Install a TensorRT that suits this GPU and its driver's CUDA version."
        ) from error

    # Precision comes from the graph's own types: TensorRT 11 has no FP16 flag.
    network = builder.create_network(1 << int(trt.NetworkDefinitionCreationFlag.STRONGLY_TYPED))
    parser = trt.OnnxParser(network, LOGGER)
    path = model.folder / NETWORK_FP16
    if not parser.parse_from_file(str(path)):
        raise BackendError(
            f"TensorRT cannot read {path} ({LOGGER.reason}). "
            "Restore the model folder from a good copy."
        )

    shape = trt.Dims(list(input_shape(model)))
    profile = builder.create_optimization_profile()
    profile.set_shape(INPUT_NAME, shape, shape, shape)
    config = builder.create_builder_config()
    config.add_optimization_profile(profile)
    config.set_memory_pool_limit(trt.MemoryPoolType.WORKSPACE, _WORKSPACE_BYTES)
    timing_cache = _attach_timing_cache(config, timings)
    plan = builder.build_serialized_network(network, config)
    if plan is None:
        raise BackendError(
            f"TensorRT could not build an engine from {path} ({LOGGER.reason}). "
            "Stop other programs that use the GPU and try again, or use --backend cpu."
        )
    new_timings = None if timing_cache is None else timing_cache.serialize()
    return Build(bytes(plan), b"" if new_timings is None else bytes(new_timings))


def _attach_timing_cache(config: trt.IBuilderConfig, timings: bytes) -> trt.ITimingCache | None:
    """The build adds to the cache. It only saves time, so the build can do without."""
    cache = config.create_timing_cache(timings)
    attached = cache is not None and config.set_timing_cache(cache, ignore_mismatch=False)
    reason = LOGGER.reason
    LOGGER.forget_errors()  # They must not be given as the cause of a later failure.
    if attached:
        return cache
    if not timings:
        return None
    _log.warning("Ignoring the saved timing cache, which TensorRT refused (%s).", reason)
    return _attach_timing_cache(config, b"")
