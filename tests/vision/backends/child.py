"""Runs a test in a process of its own.

A process can load only one libcuda.so.1, and mistakes with CUDA end in an abort or a crash.
"""

import functools
import importlib
import os
import pickle
import runpy
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

_TESTS = Path(__file__).parents[2]
DOUBLE = "vision.backends.doubles.tensorrt_double"
RTX = "tensorrt_rtx_bindings"
BINDINGS = "tensorrt_bindings"
GPU_TEST_DIR = os.environ.get("EDGECOUNT_GPU_TEST_DIR")


def in_child(*, tensorrt, driver):
    """The test gets the real pycuda, and must exit cleanly with nothing on stderr.

    `tensorrt` is the module to import under that name. `driver` is "test-driver", "stub-driver",
    or None for the machine's own. The test's arguments must pickle. With BINDINGS, its argument
    `bindings` names the release.
    """

    def decorate(test):
        @functools.wraps(test)
        def parent(**arguments):
            done = subprocess.run(
                [sys.executable, "-m", __name__, test.__code__.co_filename, test.__name__],
                input=pickle.dumps((tensorrt, arguments)),
                env=environment(driver, arguments.get("bindings")),
                capture_output=True,
                timeout=600,
            )
            if done.returncode or done.stderr:
                errors = done.stderr.decode(errors="replace")
                pytest.fail(f"The child exited with {done.returncode}:\n{errors}", pytrace=False)

        return parent

    return decorate


def installed(name):
    """A folder that tools/setup_gpu_tests.sh filled for this Python."""
    return _required(f"{sys.implementation.cache_tag}/{name}/.done").parent


def _required(relative_path):
    if not GPU_TEST_DIR:
        pytest.skip("set EDGECOUNT_GPU_TEST_DIR to a folder made by tools/setup_gpu_tests.sh")
    path = Path(GPU_TEST_DIR).resolve() / relative_path
    if not path.exists():
        pytest.fail(f"{path} is missing: run tools/setup_gpu_tests.sh", pytrace=False)
    return path


def environment(driver, bindings=None):
    packages = [installed("pycuda"), installed(bindings or "tensorrt-rtx")]
    libraries = [_required(f"{driver}/libcuda.so.1").parent] if driver else []
    if bindings:
        libraries.append(installed(bindings) / "hollow")
    return os.environ | {
        "PYTHONPATH": os.pathsep.join(map(str, [*packages, _TESTS, _TESTS / "support"])),
        "LD_LIBRARY_PATH": os.pathsep.join(map(str, libraries)),
        "CUDA_VISIBLE_DEVICES": "",
        "PYTHONFAULTHANDLER": "1",
        "PYTHONOPTIMIZE": "",
    }


if __name__ == "__main__":
    _, file, name = sys.argv
    tensorrt, arguments = pickle.load(sys.stdin.buffer)
    warnings.filterwarnings("ignore", ".*no-ops in TensorRT-RTX")  # said of the timing cache
    sys.modules["tensorrt"] = importlib.import_module(tensorrt)
    runpy.run_path(file)[name].__wrapped__(**arguments)
