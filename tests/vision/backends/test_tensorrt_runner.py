"""Buffers, stream and clean-up: the real pycuda on the test driver, with the TensorRT double."""

import signal

import numpy as np
import onnxruntime
import pytest
from vision.backends.child import DOUBLE, in_child
from vision.backends.doubles import driver, tensorrt_double
from vision.backends.messages import refusal
from vision.backends.samples import distinct_crops

from edgecount.model import INPUT_NAME, NETWORK_FP16
from edgecount.vision.backends.backend import Backend, open_runner

on_test_gpu = in_child(tensorrt=DOUBLE, driver="test-driver")


@on_test_gpu
def test_each_crop_gets_its_own_answer_in_a_batch_of_any_size(model):
    crops = distinct_crops(model, 25)
    session = onnxruntime.InferenceSession(str(model.folder / NETWORK_FP16))
    expected = session.run(None, {INPUT_NAME: crops})[0]
    with open_runner(model, Backend.TENSORRT) as runner:
        assert runner.name == "tensorrt"
        # Compared only after all have run, so that a reused buffer would show.
        results = [runner.run(crops[-count:]) for count in (25, 1, 7, 8, 9, 16)]
    rounding = 2e-3 * np.abs(expected).max()
    for answers in results:
        np.testing.assert_allclose(answers, expected[-len(answers) :], rtol=0, atol=rounding)
    assert [len(answers) for answers in results] == [25, 1, 7, 8, 9, 16]
    # With one shape, TensorRT has no reason to choose other kernels for other batches.
    assert len(set(tensorrt_double.executed_shapes)) == 1


@on_test_gpu
def test_running_allocates_nothing_and_closing_frees_everything(model):
    with open_runner(model, Backend.TENSORRT) as runner:
        held = driver.live_objects()
        runner.run(distinct_crops(model, 20))
        assert driver.live_objects() == held > 0
    driver.assert_clean()


@pytest.mark.parametrize("call", ["cuCtxCreate", "cuStreamCreate", "cuMemHostAlloc", "cuMemAlloc"])
@on_test_gpu
def test_no_memory_at_the_start(model, call):
    driver.fail(call, driver.OUT_OF_MEMORY)
    with refusal(f"out of memory .{call}.* Stop"):
        open_runner(model, Backend.TENSORRT)
    driver.assert_clean()


@pytest.mark.parametrize(
    "call",
    [
        "build_serialized_network",
        "deserialize_cuda_engine",
        "create_execution_context",
        "set_tensor_address",
        "execute_async_v3",
    ],
)
@on_test_gpu
def test_tensorrt_fails_at_the_start(model, cache, call):
    tensorrt_double.failing.add(call)
    with refusal(f"{call} went wrong"):
        open_runner(model, Backend.TENSORRT)
    driver.assert_clean()
    assert not list(cache.iterdir())


@on_test_gpu
def test_a_gpu_fault_during_work(model):
    with refusal("The GPU failed"), open_runner(model, Backend.TENSORRT) as runner:
        driver.fail("cuStreamSynchronize", driver.LAUNCH_FAILED)
        runner.run(distinct_crops(model, 1))
    driver.assert_clean()


@on_test_gpu
def test_an_interrupt_while_work_is_queued(model):
    with pytest.raises(KeyboardInterrupt), open_runner(model, Backend.TENSORRT) as runner:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        driver.enqueue = lambda *_: signal.raise_signal(signal.SIGINT)
        try:
            runner.run(distinct_crops(model, 1))
        except KeyboardInterrupt as interrupt:
            # The double's own frame holds the execution context. TensorRT's would not.
            raise interrupt.with_traceback(None) from None
    driver.assert_clean()
