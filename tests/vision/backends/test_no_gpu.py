import ctypes.util
import subprocess
import sys
from types import SimpleNamespace

import pytest
from vision.backends.child import RTX, in_child
from vision.backends.doubles import driver
from vision.backends.messages import logged, refusal

from edgecount.vision.backends.backend import Backend, build_engine, open_runner


def assert_only_the_cpu_works(model, cache, cause):
    with refusal(cause):
        open_runner(model, Backend.TENSORRT)
    with refusal(cause):
        build_engine(model)
    with logged("edgecount.vision.backends") as lines, open_runner(model, Backend.AUTO) as runner:
        assert runner.name == "cpu"
        runner.run(model.reference_crops())
    (line,) = lines
    assert line.startswith("Using the CPU, because") and cause in line, line
    assert not cache.exists()


def as_supported_version():
    """TensorRT-RTX numbers its own releases from 1."""
    sys.modules["tensorrt"].__version__ = "10.13.0"


def test_choosing_a_back_end_imports_nothing_heavy():
    program = """
import sys
import edgecount.vision.backends.backend
assert not {"numpy", "onnxruntime", "pycuda", "tensorrt"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_cpu_is_taken_when_asked_for(model):
    with logged("edgecount.vision.backends") as lines, open_runner(model, Backend("cpu")) as runner:
        assert runner.name == "cpu"
    assert lines == ["Using the CPU, as asked."]


def test_without_tensorrt(model, cache, monkeypatch):
    monkeypatch.setitem(sys.modules, "tensorrt", None)
    assert_only_the_cpu_works(model, cache, "tensorrt is not installed. It needs")


@pytest.mark.parametrize("version", ["8.6.2", "10.2.0.post1"])
def test_with_an_old_tensorrt(model, cache, monkeypatch, version):
    monkeypatch.setitem(sys.modules, "tensorrt", SimpleNamespace(__version__=version))
    assert_only_the_cpu_works(model, cache, f"TensorRT {version} is too old. Install")


@in_child(tensorrt=RTX, driver=None)
def test_without_pycuda(model, cache):
    as_supported_version()
    sys.modules["pycuda"] = None
    assert_only_the_cpu_works(model, cache, "pycuda is not installed. Install")


@pytest.mark.skipif(bool(ctypes.util.find_library("cuda")), reason="this machine has a driver")
@in_child(tensorrt=RTX, driver=None)
def test_with_both_libraries_and_no_driver(model, cache):
    as_supported_version()
    assert_only_the_cpu_works(model, cache, "pycuda is installed but does not load")


@in_child(tensorrt=RTX, driver="stub-driver")
def test_with_the_toolkits_stub_for_a_driver(model, cache):
    as_supported_version()
    assert_only_the_cpu_works(model, cache, "stub, not a driver. Install")


@in_child(tensorrt=RTX, driver="test-driver")
def test_with_a_driver_and_no_device(model, cache):
    as_supported_version()
    driver.fail("cuInit", driver.NO_DEVICE)
    assert_only_the_cpu_works(model, cache, "CUDA found no usable GPU")


@in_child(tensorrt=RTX, driver="test-driver")
def test_with_a_driver_that_suits_pycuda_but_not_tensorrt(model, cache):
    as_supported_version()
    with refusal("could not load the engine .*driver version is insufficient"):
        open_runner(model, Backend.TENSORRT)
    driver.assert_clean()
    assert not list(cache.iterdir())
