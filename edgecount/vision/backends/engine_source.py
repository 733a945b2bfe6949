"""Gets a checked engine running: the saved one if it is sound, or else a new one."""

import logging
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import tensorrt as trt

from edgecount.errors import BackendError
from edgecount.model import Model
from edgecount.vision.backends import engine_file
from edgecount.vision.backends.builder import BATCH_SIZE, Build, build
from edgecount.vision.backends.gpu import Gpu
from edgecount.vision.backends.runner import Runner
from edgecount.vision.backends.self_check import SelfCheck
from edgecount.vision.backends.tensorrt_runner import TensorRtRunner

_log = logging.getLogger(__name__)


class BuiltEngine(NamedTuple):
    path: Path
    gpu_name: str
    tensorrt_version: str
    largest_difference: float  # from the CPU, over every answer for the reference crops


class EngineSource:
    """One model's engine on this machine's GPU. The caller closes the runner that it is given."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._gpu = Gpu()
        self._check = SelfCheck(model)
        target = trt.__version__, self._gpu.identity
        self._path = engine_file.engine_path(model.digest, *target, BATCH_SIZE)
        self._timings_path = engine_file.timings_path(*target, self._gpu.cuda_version)

    def open_saved_or_new(self) -> tuple[Runner, BuiltEngine]:
        if engine_file.exists(self._path):
            try:
                return self._open(engine_file.read_checked(self._path))
            except BackendError as error:
                _log.warning("Replacing the saved engine, which was refused: %s", error)
        return self.open_new()

    def open_new(self) -> tuple[Runner, BuiltEngine]:
        """Only an engine that passes the self-check is saved, and only its timings."""
        engine_file.require_writable(self._path)
        _log.info("Building a TensorRT engine for %s. This can take minutes.", self._gpu.name)
        built, runner, engine = self._build_with_timings_or_without()
        with ExitStack() as on_failure:
            on_failure.enter_context(runner)
            engine_file.write_checked(self._path, built.plan)
            engine_file.save_timings(self._timings_path, built.timings)
            on_failure.pop_all()
        return runner, engine

    def _build_with_timings_or_without(self) -> tuple[Build, Runner, BuiltEngine]:
        if timings := engine_file.load_timings(self._timings_path):
            try:
                return self._build(timings)
            except BackendError as error:
                # The same timings would choose the same kernels at every start.
                _log.warning("Building again without the timing cache: %s", error)
        return self._build(b"")

    def _build(self, timings: bytes) -> tuple[Build, Runner, BuiltEngine]:
        with self._gpu.context():
            built = build(self._model, timings)
        return built, *self._open(built.plan)

    def _open(self, plan: bytes) -> tuple[Runner, BuiltEngine]:
        with ExitStack() as on_failure:
            runner = on_failure.enter_context(TensorRtRunner(self._model, self._gpu, plan))
            difference = self._check.compare(runner.run(self._check.crops))
            on_failure.pop_all()
        return runner, BuiltEngine(self._path, self._gpu.name, trt.__version__, difference)
