"""Stands in for tensorrt on the test driver.

A plan is the ONNX graph and its input shape. Executing one queues work on the stream, which reads
the device's input buffer, runs the graph in ONNX Runtime and writes the device's output buffer.
"""

import ctypes
import enum
import json
import math
import weakref
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from vision.backends.doubles import driver

from edgecount.vision.backends.cpu import onnxruntime  # with its telemetry off

__version__ = "10.3.0"

# Tests read these,
builds = []
executed_shapes = []
crops_given = []  # in each batch, less the padding
timings_given = []  # for each build, how many earlier builds its timing cache had seen
# and set these. A name in `failing` makes that call fail the way TensorRT's does.
failing = set()
new_engines = SimpleNamespace(gain=1.0, gain_from_old_timings=1.0)

DataType = enum.Enum("DataType", "FLOAT HALF")
MemoryPoolType = enum.Enum("MemoryPoolType", "WORKSPACE")
NetworkDefinitionCreationFlag = enum.IntEnum("NetworkDefinitionCreationFlag", "STRONGLY_TYPED")
Dims = tuple


class ILogger:
    Severity = enum.Enum("Severity", "INTERNAL_ERROR ERROR WARNING INFO VERBOSE")


class _Object:
    """Complains on stderr if it is freed after its CUDA context, or after what made it."""

    def __init__(self, logger, maker=None):
        assert driver.has_current_context()
        self._logger = logger
        self._maker = maker and weakref.ref(maker)

    def __del__(self):
        assert driver.has_current_context(), f"{type(self).__name__} outlived its context"
        assert not self._maker or self._maker(), f"{type(self).__name__} outlived its maker"

    def _fails(self, call):
        if call in failing:
            self._logger.log(ILogger.Severity.ERROR, f"{call}\nwent wrong")
        return call in failing


class OnnxParser:
    def __init__(self, network, logger):
        self._network = network

    def parse_from_file(self, model):
        self._network.graph = Path(model).read_bytes()
        return True


class _Profile:
    def set_shape(self, input, min, opt, max):
        self.shape = max


class _TimingCache(_Object):
    def __init__(self, logger, serialized):
        super().__init__(logger)
        fresh = {"version": __version__, "builds": 0}
        self.content = json.loads(serialized) if serialized else fresh

    def serialize(self):
        return None if self._fails("serialize") else memoryview(json.dumps(self.content).encode())


class _Config(_Object):
    timing_cache = None

    def create_timing_cache(self, serialized_timing_cache):
        if self._fails("create_timing_cache"):
            return None
        return _TimingCache(self._logger, serialized_timing_cache)

    def set_timing_cache(self, cache, ignore_mismatch):
        if cache.content["version"] != __version__ and not ignore_mismatch:
            self._logger.log(ILogger.Severity.ERROR, "timing cache header mismatch")
            return False
        self.timing_cache = cache
        return True

    def add_optimization_profile(self, profile):
        self.shape = profile.shape

    def set_memory_pool_limit(self, pool, pool_size):
        pass


class Builder(_Object):
    create_optimization_profile = _Profile

    def create_builder_config(self):
        return _Config(self._logger)

    def create_network(self, flags):
        return SimpleNamespace()

    def build_serialized_network(self, network, config):
        if self._fails("build_serialized_network"):
            return None
        timings = config.timing_cache.content if config.timing_cache else {"builds": 0}
        timings_given.append(timings["builds"])
        gain = new_engines.gain * (new_engines.gain_from_old_timings if timings["builds"] else 1)
        timings["builds"] += 1
        header = {"version": __version__, "shape": config.shape, "gain": gain}
        builds.append(header)
        return memoryview(json.dumps(header).encode() + b"\n" + network.graph)


class Runtime(_Object):
    def deserialize_cuda_engine(self, serialized_engine):
        line, _, graph = serialized_engine.partition(b"\n")
        header = json.loads(line)
        if self._fails("deserialize_cuda_engine") or header["version"] != __version__:
            return None
        return _Engine(self, header, graph)


class _Engine(_Object):
    def __init__(self, runtime, header, graph):
        super().__init__(runtime._logger, runtime)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self.session = onnxruntime.InferenceSession(graph, options)
        self.header = header

    def get_tensor_dtype(self, name):
        ends = [*self.session.get_inputs(), *self.session.get_outputs()]
        (kind,) = (end.type for end in ends if end.name == name)
        return DataType.FLOAT if kind == "tensor(float)" else DataType.HALF

    def create_execution_context(self):
        return None if self._fails("create_execution_context") else _Execution(self)


class _Execution(_Object):
    def __init__(self, engine):
        super().__init__(engine._logger, engine)
        self._session, self._header = engine.session, engine.header
        (self._input,), (self._output,) = self._session.get_inputs(), self._session.get_outputs()
        self._shapes, self._addresses = {}, {}

    def set_input_shape(self, name, shape):
        self._shapes = {name: shape, self._output.name: (shape[0], *self._output.shape[1:])}
        return name == self._input.name and list(shape) == self._header["shape"]

    def get_tensor_shape(self, name):
        return self._shapes[name]

    def set_tensor_address(self, name, memory):
        self._addresses[name] = memory
        return not self._fails("set_tensor_address")

    def execute_async_v3(self, stream_handle):
        if self._fails("execute_async_v3"):
            return False
        crops, answers = self._on_device(self._input.name), self._on_device(self._output.name)
        session, feed, gain = self._session, {self._input.name: crops}, self._header["gain"]

        def compute(_):
            executed_shapes.append(crops.shape)
            crops_given.append(int(crops.any(axis=(1, 2, 3)).sum()))
            answers[:] = gain * session.run(None, feed)[0]

        self._queued = driver.HostFunction(compute)
        return driver.enqueue(stream_handle, self._queued)

    def _on_device(self, name):
        shape, address = self._shapes[name], self._addresses[name]
        memory = ctypes.c_float * math.prod(shape)
        assert driver.is_device_memory(address, ctypes.sizeof(memory))
        return np.frombuffer(memory.from_address(address), np.float32).reshape(shape)
