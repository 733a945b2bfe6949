import dataclasses
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import pytest
from onnx.reference import ReferenceEvaluator
from vision.backends.messages import refusal
from vision.backends.samples import distinct_crops, graph_with_last_bias, model_with

from edgecount.errors import ModelError
from edgecount.model import INPUT_NAME, NETWORK
from edgecount.vision.backends.cpu import CpuRunner


@pytest.fixture
def runner(model):
    with CpuRunner(model) as runner:
        yield runner


def test_answers_match_onnx_reference_implementation(model, runner):
    crops = distinct_crops(model, 2)
    reference = ReferenceEvaluator(onnx.load(model.folder / NETWORK))
    answers = runner.run(crops)
    assert (answers.dtype, answers.shape) == (np.float32, (2, model.answer_width))
    np.testing.assert_allclose(answers, reference.run(None, {INPUT_NAME: crops})[0], atol=1e-4)


def test_an_answer_is_bit_identical_in_any_batch(model, runner):
    crops = distinct_crops(model, 37)
    together = runner.run(crops)
    for size in (1, 2, 5, 16):
        parts = [runner.run(crops[start : start + size]) for start in range(0, 37, size)]
        np.testing.assert_array_equal(np.concatenate(parts), together)
    np.testing.assert_array_equal(runner.run(crops[::-1]), together[::-1])


def test_memory_layout_does_not_matter(model, runner):
    crops = distinct_crops(model, 3)
    np.testing.assert_array_equal(runner.run(np.asfortranarray(crops)), runner.run(crops))


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda crops: crops.astype(np.float64), id="float64"),
        pytest.param(lambda crops: crops[:0], id="empty"),
        pytest.param(lambda crops: crops[0], id="no batch axis"),
        pytest.param(lambda crops: crops[..., 1:], id="narrow"),
        pytest.param(lambda crops: crops * np.float32("nan"), id="NaN"),
    ],
)
def test_wrong_crops_are_refused(model, runner, spoil):
    with pytest.raises(ValueError, match=r"Expected .*, got "):
        runner.run(spoil(distinct_crops(model, 2)))


def test_a_closed_runner_refuses_work_and_may_be_closed_again(model, runner):
    runner.close()
    runner.close()
    with pytest.raises(RuntimeError, match="closed"):
        runner.run(distinct_crops(model, 1))


def test_another_thread_may_neither_run_nor_close(model, runner):
    with ThreadPoolExecutor(1) as pool:
        for call in (pool.submit(runner.run, distinct_crops(model, 1)), pool.submit(runner.close)):
            with pytest.raises(RuntimeError, match="belongs to thread"):
                call.result()


def test_answers_that_are_not_finite_are_refused(model, tmp_path):
    graph = graph_with_last_bias(model.folder / NETWORK, lambda bias: bias + np.inf)
    with CpuRunner(model_with(model, tmp_path, NETWORK, graph)) as runner, refusal("not finite"):
        runner.run(distinct_crops(model, 1))


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda graph: b"", id="empty"),
        pytest.param(lambda graph: graph[: len(graph) // 2], id="cut short"),
        pytest.param(lambda graph: graph.replace(b"Relu", b"Oops"), id="unknown operator"),
        pytest.param(lambda graph: graph.replace(b"Relu", b"\xff" * 4), id="names are not text"),
        pytest.param(lambda graph: graph.replace(b"crops", b"other"), id="another input"),
    ],
)
def test_a_damaged_network_is_a_model_error_with_no_chatter(model, tmp_path, capfd, damage):
    damaged = model_with(model, tmp_path, NETWORK, damage((model.folder / NETWORK).read_bytes()))
    with refusal(f"{NETWORK} .* Restore", ModelError):
        CpuRunner(damaged)
    assert capfd.readouterr() == ("", "")


def test_a_network_that_does_not_fit_its_manifest_is_refused(model):
    with refusal("manifest needs", ModelError):
        CpuRunner(dataclasses.replace(model, outputs={"stage": slice(0, 4)}))


def test_a_fresh_process_stays_quiet_and_starts_no_threads():
    program = """
import os
from edgecount.vision.backends.cpu import CpuRunner
from edgecount.model import load_model

model = load_model()
before = os.listdir("/proc/self/task")
with CpuRunner(model) as runner:
    runner.run(model.reference_crops())
    assert os.listdir("/proc/self/task") == before
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize("given", [{}, {"ORT_DISABLE_TELEMETRY": "true"}])
def test_telemetry_is_off_and_the_environment_is_as_it_was(tmp_path, given):
    """With telemetry on, ONNX Runtime keeps an identifier and a queue of events in the home."""
    program = """
import os, sys

def check(event, arguments):
    if event == "import" and arguments[0].startswith("onnxruntime"):
        assert os.environ.get("ORT_DISABLE_TELEMETRY")

before = dict(os.environ)
sys.addaudithook(check)
from edgecount.model import load_model
from edgecount.vision.backends.cpu import CpuRunner
assert os.environ == before

model = load_model()
with CpuRunner(model) as runner:
    runner.run(model.reference_crops())
"""
    environment = {"HOME": str(tmp_path), "PYTHONPATH": os.pathsep.join(sys.path), **given}
    subprocess.run([sys.executable, "-c", program], env=environment, check=True)
    assert not list(tmp_path.iterdir())
