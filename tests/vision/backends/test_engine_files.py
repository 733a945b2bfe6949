"""Building, keeping and checking engines, on the test driver with the TensorRT double."""

import platform
import resource
import signal

import numpy as np
import onnx
import pytest
from vision.backends.child import DOUBLE, in_child
from vision.backends.doubles import driver, tensorrt_double
from vision.backends.messages import logged, refusal
from vision.backends.samples import graph_with_last_bias, model_with

from edgecount.model import CASCADE, NETWORK, NETWORK_FP16
from edgecount.vision.backends import engine_file
from edgecount.vision.backends.backend import Backend, build_engine, open_runner

on_test_gpu = in_child(tensorrt=DOUBLE, driver="test-driver")


def builds_to_start(model):
    before = len(tensorrt_double.builds)
    open_runner(model, Backend.TENSORRT).close()
    driver.assert_clean()
    return len(tensorrt_double.builds) - before


@on_test_gpu
def test_build_engine_saves_an_engine_that_later_starts_use(model, cache):
    built = build_engine(model)
    driver.assert_clean()
    assert set(cache.iterdir()) == {built.path, *cache.glob("*.timings")}
    assert (built.gpu_name, built.tensorrt_version) == ("Test GPU", "10.3.0")
    assert 0 < built.largest_difference < 0.1
    assert builds_to_start(model) == 0
    build_engine(model)
    assert len(tensorrt_double.builds) == 2


@on_test_gpu
def test_auto_takes_tensorrt_and_says_so(model):
    with (
        logged("edgecount.vision.backends.backend") as lines,
        open_runner(model, Backend.AUTO) as runner,
    ):
        assert runner.name == "tensorrt"
    (line,) = lines
    assert line.startswith("Using TensorRT 10.3.0 on Test GPU, because"), line


@on_test_gpu
def test_a_stale_engine_is_not_used(model, cache, tmp_path):
    assert builds_to_start(model) == 1
    assert builds_to_start(model_with(model, tmp_path, CASCADE, b"another")) == 1
    tensorrt_double.__version__ = "11.0.0.114"
    assert builds_to_start(model) == 1
    driver.name_gpu("Other GPU 16GB/PCIe")
    assert builds_to_start(model) == 1
    platform.machine = lambda: "another"
    assert builds_to_start(model) == 1
    assert builds_to_start(model) == 0
    assert len(list(cache.glob("*.engine"))) == 5


@on_test_gpu
def test_a_damaged_engine_is_built_again(model):
    path = build_engine(model).path
    sound = path.read_bytes()
    middle = len(sound) // 2
    one_bit_flipped = sound[:middle] + bytes([sound[middle] ^ 1]) + sound[middle + 1 :]
    for damaged in (b"", sound[:middle], one_bit_flipped):
        path.write_bytes(damaged)
        with logged("edgecount.vision.backends") as lines:
            assert builds_to_start(model) == 1
        assert "is damaged" in lines[0], lines
        assert path.read_bytes() == sound


@pytest.mark.parametrize(
    ("sound", "spoilt", "cause"),
    [(b"10.3.0", b"10.4.0", "could not load"), (b'"gain": 1', b'"gain": -9', "disagrees")],
    ids=["does not load", "disagrees"],
)
@on_test_gpu
def test_an_intact_file_with_a_bad_engine_is_built_again(model, sound, spoilt, cause):
    path = build_engine(model).path
    engine_file.write_checked(path, engine_file.read_checked(path).replace(sound, spoilt, 1))
    with logged("edgecount.vision.backends") as lines:
        assert builds_to_start(model) == 1
    assert cause in lines[0], lines
    assert builds_to_start(model) == 0


@on_test_gpu
def test_building_again_is_tried_once_with_the_timing_cache_and_once_without(model):
    build_engine(model)
    tensorrt_double.failing.add("deserialize_cuda_engine")
    with logged("edgecount.vision.backends"), refusal("could not load"):
        open_runner(model, Backend.TENSORRT)
    assert tensorrt_double.timings_given == [0, 1, 0]


@on_test_gpu
def test_a_disagreeing_engine_is_neither_used_nor_saved(model, cache, tmp_path):
    graph = graph_with_last_bias(model.folder / NETWORK_FP16, lambda bias: bias + 2)
    wrong = model_with(model, tmp_path, NETWORK_FP16, graph)
    with refusal("disagrees with the CPU"):
        build_engine(wrong)
    with refusal("disagrees"):
        open_runner(wrong, Backend.TENSORRT)
    with (
        logged("edgecount.vision.backends.backend") as lines,
        open_runner(wrong, Backend.AUTO) as runner,
    ):
        assert runner.name == "cpu"
        driver.assert_clean()
    assert "disagrees" in lines[0]
    assert not list(cache.iterdir())


@on_test_gpu
def test_a_failed_build_leaves_the_saved_engine(model):
    build_engine(model)
    tensorrt_double.new_engines.gain = np.nan
    with logged("edgecount.vision.backends"), refusal("not finite"):
        build_engine(model)
    assert builds_to_start(model) == 0


@on_test_gpu
def test_an_engine_with_other_outputs_is_never_run(model, tmp_path):
    network = onnx.load(model.folder / NETWORK)
    joining = network.graph.node[-1]
    joining.input.append(joining.input[0])
    network.graph.output[0].type.tensor_type.shape.dim[1].dim_value += len(model.stages) + 1
    with refusal("The engine's answers are"):
        build_engine(model_with(model, tmp_path, NETWORK_FP16, network.SerializeToString()))
    assert not tensorrt_double.executed_shapes


@on_test_gpu
def test_a_write_that_fails_half_way_leaves_the_old_file_and_no_other(model, cache):
    path = build_engine(model).path
    sound, files = path.read_bytes(), set(cache.iterdir())
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(sound) // 2,) * 2)
    with refusal("Cannot write .* XDG_CACHE_HOME"):
        build_engine(model)
    driver.assert_clean()
    assert set(cache.iterdir()) == files
    assert path.read_bytes() == sound


@on_test_gpu
def test_an_unusable_cache_is_reported_before_building(model, cache):
    cache.parent.touch()
    with refusal("Cannot write .* XDG_CACHE_HOME"):
        open_runner(model, Backend.TENSORRT)
    assert not tensorrt_double.builds
