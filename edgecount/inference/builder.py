"""Compiles a model's FP16 graph into a plan, which is a serialised TensorRT engine."""

import tensorrt as trt

from edgecount.errors import BackendError
from edgecount.inference.tensorrt_log import LOGGER
from edgecount.model import INPUT_NAME, NETWORK_FP16, Model

# An engine takes this batch size and no other, so the same kernels run however many crops come.
BATCH_SIZE = 8
# A Jetson's GPU shares its memory with everything else.
_WORKSPACE_BYTES = 256 << 20


def input_shape(model: Model) -> tuple[int, int, int, int]:
    return (BATCH_SIZE, 1, model.input_px, model.input_px)


def build_plan(model: Model) -> bytes:
    """Builds for the GPU whose context is current."""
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
    plan = builder.build_serialized_network(network, config)
    if plan is None:
        raise BackendError(
            f"TensorRT could not build an engine from {path} ({LOGGER.reason}). "
            "Stop other programs that use the GPU and try again, or use --backend cpu."
        )
    return bytes(plan)
