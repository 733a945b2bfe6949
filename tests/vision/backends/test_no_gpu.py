import ctypes.util
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from vision.backends.child import RTX, in_child
from vision.backends.doubles import driver
from vision.backends.messages import logged, refusal

from edgecount.vision.backends import libraries
from edgecount.vision.backends.backend import Backend, build_engine, open_runner

without_a_driver = pytest.mark.skipif(
    bool(ctypes.util.find_library("cuda")), reason="this machine has a driver"
)
JETSON = {"etc/nv_tegra_release": "# R36 (release)\n"}
OTHER_CARD = {"sys/bus/pci/devices/0000:00:02.0/vendor": "0x8086\n"}
NVIDIA_CARD = {"sys/bus/pci/devices/0000:01:00.0/vendor": "0x10de\n"}


@contextmanager
def machine_with(files):
    with tempfile.TemporaryDirectory() as root, patch.object(libraries, "_ROOT", Path(root)):
        for name, text in files.items():
            Path(root, name).parent.mkdir(parents=True)
            Path(root, name).write_text(text)
        yield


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


@without_a_driver
def test_a_machine_with_no_gpu_gets_one_short_line_unless_it_asks_for_one(model, monkeypatch):
    monkeypatch.setitem(sys.modules, "tensorrt", None)
    with machine_with(OTHER_CARD):
        with logged("edgecount.vision.backends") as lines:
            open_runner(model, Backend.AUTO).close()
        with refusal("tensorrt is not installed. It needs"):
            open_runner(model, Backend.TENSORRT)
        with refusal("tensorrt is not installed. It needs"):
            build_engine(model)
    assert lines == ["Using the CPU: this machine has no NVIDIA GPU."]


@pytest.mark.parametrize("files", [JETSON, {"dev/nvidiactl": ""}, OTHER_CARD | NVIDIA_CARD])
def test_a_gpu_without_tensorrt(model, cache, monkeypatch, files):
    monkeypatch.setitem(sys.modules, "tensorrt", None)
    with machine_with(files):
        assert_only_the_cpu_works(model, cache, "tensorrt is not installed. It needs")


@pytest.mark.parametrize("version", ["8.6.2", "10.2.0.post1"])
def test_with_an_old_tensorrt(model, cache, monkeypatch, version):
    monkeypatch.setitem(sys.modules, "tensorrt", SimpleNamespace(__version__=version))
    with machine_with(JETSON):
        assert_only_the_cpu_works(model, cache, f"TensorRT {version} is too old. Install")


@in_child(tensorrt=RTX, driver=None)
def test_without_pycuda(model, cache):
    as_supported_version()
    sys.modules["pycuda"] = None
    with machine_with(JETSON):
        assert_only_the_cpu_works(model, cache, "pycuda is not installed. Install")


@without_a_driver
@in_child(tensorrt=RTX, driver=None)
def test_with_both_libraries_and_no_driver(model, cache):
    as_supported_version()
    with machine_with(JETSON):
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
