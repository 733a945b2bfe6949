"""The FP32 network in ONNX Runtime, on one core."""

import os

from edgecount.domain.arrays import Floats
from edgecount.errors import BackendError, ModelError
from edgecount.model import INPUT_NAME, NETWORK, OUTPUT_NAME, Model
from edgecount.vision.backends.runner import Runner

# ONNX Runtime uploads usage events unless this is set. It looks once, while it is imported.
_NO_TELEMETRY = "ORT_DISABLE_TELEMETRY"
_was_set = _NO_TELEMETRY in os.environ
os.environ.setdefault(_NO_TELEMETRY, "1")
try:
    import onnxruntime
    from onnxruntime.capi import onnxruntime_pybind11_state as _state
finally:
    if not _was_set:
        del os.environ[_NO_TELEMETRY]

# These share no base class but Exception.
_FAILURES = (
    _state.Fail,
    _state.InvalidArgument,
    _state.InvalidGraph,
    _state.InvalidProtobuf,
    _state.NoSuchFile,
    _state.NotImplemented,
    _state.RuntimeException,
)
_FATAL_ONLY = 4
_REMEDY = "Restore the model folder from a good copy."


class CpuRunner(Runner):
    name = "cpu"

    def __init__(self, model: Model) -> None:
        # One at a time: a matrix product may add in another order when the batch size changes.
        super().__init__(model, batch_size=1)
        self._session = _open_session(model)

    def _run_batch(self, crops: Floats, answers: Floats) -> None:
        try:
            (answers[:],) = self._session.run([OUTPUT_NAME], {INPUT_NAME: crops})
        except _FAILURES as error:
            raise BackendError(f"ONNX Runtime failed ({_one_line(error)}). {_REMEDY}") from error

    def _release(self) -> None:
        del self._session


def _open_session(model: Model) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # The other cores are decoding frames.
    options.intra_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = _FATAL_ONLY
    path = model.folder / NETWORK
    try:
        session = onnxruntime.InferenceSession(
            str(path), options, providers=["CPUExecutionProvider"], enable_fallback=False
        )
    # ONNX Runtime quotes names from the file, which need not be text when it is damaged.
    except (*_FAILURES, UnicodeDecodeError) as error:
        raise ModelError(f"{path} is damaged ({_one_line(error)}). {_REMEDY}") from error

    ends = (*session.get_inputs(), *session.get_outputs())
    found = {end.name: end.shape[1:] for end in ends}
    expected = {INPUT_NAME: [1, model.input_px, model.input_px], OUTPUT_NAME: [model.answer_width]}
    if found != expected:
        raise ModelError(f"{path} has shapes {found}, and its manifest needs {expected}. {_REMEDY}")
    return session


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split())
