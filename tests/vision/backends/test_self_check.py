"""The tolerance must pass the shipped model in FP16, and refuse engines that are wrong."""

import io

import numpy as np
import onnx
import onnxruntime
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from onnx.reference import ReferenceEvaluator
from onnx.reference.op_run import OpRun
from vision.backends.messages import refusal
from vision.backends.samples import model_answering, model_with

from edgecount.errors import ModelError
from edgecount.model import CIRCLE_OUTPUTS, INPUT_NAME, NETWORK_FP16, REFERENCE_CROPS
from edgecount.vision.backends.cpu import CpuRunner
from edgecount.vision.backends.self_check import SelfCheck


class Conv(OpRun):
    """Rounds its running sum to FP16 after every eight products, as a GPU kernel may.

    ONNX Runtime's CPU kernels add in FP32, which flatters the FP16 graph.
    """

    op_domain = ""

    def _run(self, images, weights, bias, *, pads, strides, **_):
        padded = np.pad(images, [(0, 0), (0, 0), pads[0::2], pads[1::2]])
        windows = sliding_window_view(padded, weights.shape[2:], axis=(2, 3))
        windows = windows[:, :, :: strides[0], :: strides[1]].transpose(0, 2, 3, 4, 5, 1)
        rows = windows.reshape(-1, weights[0].size).astype(np.float32)
        columns = weights.transpose(2, 3, 1, 0).reshape(-1, len(weights)).astype(np.float32)
        total = np.zeros((len(rows), len(weights)), np.float16)
        for start in range(0, len(columns), 8):
            step = slice(start, start + 8)
            total = (total + rows[:, step] @ columns[step]).astype(np.float16)
        return ((total + bias).reshape(*windows.shape[:3], -1).transpose(0, 3, 1, 2),)


@pytest.fixture(scope="module")
def check(model):
    return SelfCheck(model)


def test_the_fp16_graph_passes_in_onnxruntime(model, check):
    session = onnxruntime.InferenceSession(str(model.folder / NETWORK_FP16))
    (answers,) = session.run(None, {INPUT_NAME: check.crops})
    assert answers.dtype == np.float32
    assert 0 < check.compare(answers) < 0.1


def test_the_fp16_graph_passes_with_fp16_accumulation(model, check):
    evaluator = ReferenceEvaluator(onnx.load(model.folder / NETWORK_FP16), new_ops=[Conv])
    (answers,) = evaluator.run(None, {INPUT_NAME: check.crops})
    assert check.compare(answers) > 0


def shifted(answers, column, by):
    answers[-1, column] += by
    return answers


@pytest.mark.parametrize(
    "wrong",
    [
        pytest.param(lambda run, crops: 0 * run(crops), id="zeros"),
        pytest.param(lambda run, crops: np.nan * run(crops), id="NaN"),
        pytest.param(lambda run, crops: np.roll(run(crops), 1, axis=1), id="columns moved"),
        pytest.param(lambda run, crops: shifted(run(crops), 0, 1.5), id="one logit"),
        pytest.param(lambda run, crops: shifted(run(crops), -CIRCLE_OUTPUTS, 0.3), id="one circle"),
    ],
)
def test_wrong_answers_are_refused(model, check, wrong):
    with CpuRunner(model) as cpu, refusal("disagrees with the CPU"):
        check.compare(wrong(cpu.run, check.crops))


@pytest.mark.parametrize(
    "misread",
    [lambda crops: 0 * crops, lambda crops: crops[::-1], lambda crops: crops.swapaxes(2, 3)],
    ids=["blank", "out of order", "transposed"],
)
def test_the_reference_crops_expose_an_engine_that_misreads_its_input(model, check, misread):
    with CpuRunner(model) as cpu:
        if np.abs(cpu.run(check.crops)).max() < 1:
            pytest.skip("an untrained model gives every crop much the same answer")
        with refusal("disagrees with the CPU"):
            check.compare(cpu.run(misread(check.crops)))


def test_each_output_keeps_its_tolerance_wherever_it_lies(model, tmp_path):
    turned = model_answering(model, tmp_path, ["circle", "no-embryo", "extra", "stage"])
    check = SelfCheck(turned)
    with CpuRunner(turned) as cpu:
        for name in ("stage", "no-embryo"):
            check.compare(shifted(cpu.run(check.crops), turned.outputs[name], 0.06))
        for name in ("circle", "extra"):
            with refusal("disagrees with the CPU"):
                check.compare(shifted(cpu.run(check.crops), turned.outputs[name], 0.06))


def saved(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


@pytest.mark.parametrize(
    "content", [b"", b"not an array", saved(np.zeros((2, 3)))], ids=["empty", "text", "shape"]
)
def test_damaged_reference_crops_are_a_model_error(model, tmp_path, content):
    with refusal(f"{REFERENCE_CROPS} is damaged", ModelError):
        SelfCheck(model_with(model, tmp_path, REFERENCE_CROPS, content))
