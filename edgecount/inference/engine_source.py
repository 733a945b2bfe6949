"""Gets a checked engine running: the saved one if it is sound, or else a new one."""

import logging
import os
from contextlib import ExitStack

import tensorrt as trt

from edgecount.errors import BackendError
from edgecount.inference import engine_file
from edgecount.inference.builder import BATCH_SIZE, build_plan
from edgecount.inference.built_engine import BuiltEngine
from edgecount.inference.gpu import Gpu
from edgecount.inference.runner import Runner
from edgecount.inference.self_check import SelfCheck
from edgecount.inference.tensorrt_runner import TensorRtRunner
from edgecount.model import Model

_log = logging.getLogger(__name__)


class EngineSource:
    """One model's engine on this machine's GPU. The caller closes the runner that it is given."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._gpu = Gpu()
        self._check = SelfCheck(model)
        self._path = engine_file.engine_path(
            model.digest, trt.__version__, self._gpu.identity, BATCH_SIZE
        )

    def open_saved_or_new(self) -> tuple[Runner, BuiltEngine]:
        # Unlike Path.exists, this does not raise when the folder cannot be searched.
        if os.path.exists(self._path):  # noqa: PTH110
            try:
                return self._open(engine_file.read_plan(self._path))
            except BackendError as error:
                _log.warning("Replacing the saved engine, which was refused: %s", error)
        return self.open_new()

    def open_new(self) -> tuple[Runner, BuiltEngine]:
        """Only an engine that passes the self-check is saved."""
        engine_file.require_writable(self._path)
        _log.info("Building a TensorRT engine for %s. This can take minutes.", self._gpu.name)
        with self._gpu.context():
            plan = build_plan(self._model)
        runner, engine = self._open(plan)
        with ExitStack() as on_failure:
            on_failure.enter_context(runner)
            engine_file.write_plan(self._path, plan)
            on_failure.pop_all()
        return runner, engine

    def _open(self, plan: bytes) -> tuple[Runner, BuiltEngine]:
        with ExitStack() as on_failure:
            runner = on_failure.enter_context(TensorRtRunner(self._model, self._gpu, plan))
            difference = self._check.compare(runner.run(self._check.crops))
            on_failure.pop_all()
        return runner, BuiltEngine(self._path, self._gpu.name, trt.__version__, difference)
