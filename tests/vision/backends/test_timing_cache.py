"""Kernel timings between builds, on the test driver with the TensorRT double."""

import platform

import pytest
from vision.backends.child import DOUBLE, in_child
from vision.backends.doubles import driver, tensorrt_double
from vision.backends.messages import logged, refusal
from vision.backends.samples import model_with

from edgecount.model import CASCADE
from edgecount.vision.backends import engine_file
from edgecount.vision.backends.backend import build_engine

on_test_gpu = in_child(tensorrt=DOUBLE, driver="test-driver")


def earlier_builds_used(model):
    build_engine(model)
    driver.assert_clean()
    return tensorrt_double.timings_given[-1]


@on_test_gpu
def test_each_build_adds_to_the_timings_whatever_its_model(model, tmp_path):
    retrained = model_with(model, tmp_path, CASCADE, b"another")
    assert [earlier_builds_used(each) for each in (model, model, retrained)] == [0, 1, 2]


@on_test_gpu
def test_timings_are_not_shared_between_versions_drivers_gpus_or_platforms(model, cache):
    assert earlier_builds_used(model) == 0
    tensorrt_double.__version__ = "11.0.0.114"
    assert earlier_builds_used(model) == 0
    driver.set_version(13000)
    assert earlier_builds_used(model) == 0
    driver.name_gpu("Other GPU 16GB/PCIe")
    assert earlier_builds_used(model) == 0
    platform.machine = lambda: "another"
    assert earlier_builds_used(model) == 0
    assert len(list(cache.glob("*.timings"))) == 5


@on_test_gpu
def test_damaged_timings_are_ignored_and_replaced(model, cache):
    build_engine(model)
    (path,) = cache.glob("*.timings")
    sound = path.read_bytes()
    for damaged in (b"", sound[:-1], sound.replace(b'"builds": 1', b'"builds": 9')):
        path.write_bytes(damaged)
        with logged("edgecount.vision.backends.engine_file") as lines:
            assert earlier_builds_used(model) == 0
        assert lines == [f"Ignoring the saved timing cache: {path} is damaged."]
        assert path.read_bytes() == sound


@on_test_gpu
def test_timings_that_tensorrt_refuses_are_replaced_and_blamed_for_nothing_else(model, cache):
    build_engine(model)
    (path,) = cache.glob("*.timings")
    foreign = engine_file.read_checked(path).replace(b"10.3.0", b"10.4.0")
    engine_file.write_checked(path, foreign)
    with logged("edgecount.vision.backends.builder") as lines:
        assert [earlier_builds_used(model), earlier_builds_used(model)] == [0, 1]
    assert len(lines) == 1 and "header mismatch" in lines[0], lines

    engine_file.write_checked(path, foreign)
    tensorrt_double.failing.add("build_serialized_network")
    with logged("edgecount.vision.backends") as lines, refusal("network went wrong"):
        build_engine(model)
    assert "network went wrong" in lines[2], lines


@on_test_gpu
def test_timings_that_lead_to_a_wrong_engine_are_dropped(model):
    build_engine(model)
    build_engine(model)
    tensorrt_double.new_engines.gain_from_old_timings = -1
    with logged("edgecount.vision.backends") as lines:
        build_engine(model)
    assert "without the timing cache: The engine disagrees" in lines[1], lines
    tensorrt_double.new_engines.gain_from_old_timings = 1
    build_engine(model)
    assert tensorrt_double.timings_given == [0, 1, 2, 0, 1]


@on_test_gpu
def test_timings_that_cannot_be_read_or_saved_stop_no_build(model, cache):
    build_engine(model)
    (path,) = cache.glob("*.timings")
    path.unlink()
    path.mkdir()
    with logged("edgecount.vision.backends.engine_file") as lines:
        engine = build_engine(model)
    assert "Cannot read" in lines[0] and "Cannot write" in lines[1], lines
    assert set(cache.iterdir()) == {engine.path, path}


@pytest.mark.parametrize("call", ["create_timing_cache", "serialize"])
@on_test_gpu
def test_a_tensorrt_that_keeps_no_timings_still_builds(model, call):
    tensorrt_double.failing.add(call)
    assert [earlier_builds_used(model), earlier_builds_used(model)] == [0, 0]
