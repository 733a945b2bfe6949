"""Our calls against the oldest and the newest of TensorRT's own bindings."""

import inspect
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from vision.backends.child import BINDINGS, in_child, installed
from vision.backends.doubles import driver, tensorrt_double
from vision.backends.messages import logged, refusal

from edgecount.vision.backends.backend import Backend, open_runner

PROJECT = Path(__file__).parents[3]
pytestmark = pytest.mark.parametrize("bindings", ["oldest", "newest"])

# Had the stubs not been found, mypy would pass anything.
WRONG_CALLS = """\
import tensorrt as trt
def wrong(builder: trt.Builder, config: trt.IBuilderConfig, run: trt.IExecutionContext) -> None:
    builder.build_engine
    config.create_timing_cache("text")
    run.execute_async_v3()
    run.set_tensor_address("crops", address=0)
"""


def stubs(bindings):
    """Those generated from the bindings' signatures, mended where they are not Python."""
    text = (installed(bindings) / "generated/tensorrt_bindings/tensorrt.pyi").read_text()
    text = text.replace(", in: ", ", in_: ")
    text = re.sub(r"(def add_scale_nd.*), channel_axis", r"\1, *, channel_axis", text)
    # The generator cannot see the buffer protocol, which test_real_build.py uses for real.
    buffer = "class IHostMemory(typing_extensions.Buffer):"
    text = text.replace("class IHostMemory:", buffer)
    # Nor that indexing makes Dims iterable, which a test below shows.
    iteration = "class Dims:\n    def __iter__(self) -> typing.Iterator[int]: ..."
    text = text.replace("class Dims:", iteration)
    return f"# mypy: ignore-errors\n{text}\n__version__: str\n"


def test_every_call_has_the_names_and_types_that_the_bindings_take(bindings, tmp_path):
    (tmp_path / "tensorrt.pyi").write_text(stubs(bindings))
    (tmp_path / "wrong.py").write_text(WRONG_CALLS)
    cache = f"--cache-dir={installed(bindings) / 'mypy-cache'}"
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", cache, "edgecount/vision/backends", tmp_path / "wrong.py"],
        cwd=PROJECT,
        env=os.environ | {"MYPYPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    errors = set(re.findall(r"(\w+\.pyi?:\d+): error", checked.stdout))
    assert errors == {f"wrong.py:{line}" for line in (3, 4, 5, 6)}, checked.stdout + checked.stderr


@pytest.mark.parametrize(
    ("double", "real"),
    [
        ("Builder", "Builder"),
        ("OnnxParser", "OnnxParser"),
        ("Runtime", "Runtime"),
        ("_Config", "IBuilderConfig"),
        ("_Engine", "ICudaEngine"),
        ("_Execution", "IExecutionContext"),
        ("_Profile", "IOptimizationProfile"),
        ("_TimingCache", "ITimingCache"),
    ],
)
def test_the_double_has_only_methods_that_the_bindings_have(bindings, double, real):
    real_class = re.search(rf"^class {real}\b.*?(?=^class )", stubs(bindings), re.M | re.S)[0]
    for name, method in inspect.getmembers(getattr(tensorrt_double, double), inspect.isfunction):
        if not name.startswith("_"):
            signatures = re.findall(rf"def {name}\(self(.*)\) ->", real_class)
            every, required = r", (\w+):", r", (\w+): [^,=]+(?=,|$)"
            overloads = [
                re.findall(kind, each) for each in signatures for kind in (every, required)
            ]
            assert list(inspect.signature(method).parameters)[1:] in overloads, name


@in_child(tensorrt=BINDINGS, driver="test-driver")
def test_a_tensorrt_that_cannot_start_is_explained_and_the_cpu_is_taken(bindings, model):
    from edgecount.vision.backends.gpu import Gpu
    from edgecount.vision.backends.tensorrt_runner import TensorRtRunner

    with refusal("TensorRT cannot start"):
        open_runner(model, Backend.TENSORRT)
    with refusal("TensorRT could not start"):
        TensorRtRunner(model, Gpu(), b"")
    with logged("edgecount.vision.backends"), open_runner(model, Backend.AUTO) as runner:
        assert runner.name == "cpu"
    driver.assert_clean()


@in_child(tensorrt=BINDINGS, driver="test-driver")
def test_a_shape_comes_back_from_the_bindings_as_it_went_in(bindings):
    import tensorrt as trt

    assert tuple(trt.Dims([8, 1, 96, 128])) == (8, 1, 96, 128)


@in_child(tensorrt=BINDINGS, driver="test-driver")
def test_the_logger_hears_the_bindings_and_keeps_the_first_error(bindings):
    import tensorrt as trt

    from edgecount.vision.backends.builder import LOGGER

    assert trt.__version__.startswith({"oldest": "10.3.", "newest": "11."}[bindings])
    severity = trt.ILogger.Severity
    for each in (severity.WARNING, severity.ERROR, severity.INTERNAL_ERROR):
        trt.ILogger.log(LOGGER, each, f"an\n{each.name}")  # through C++, as TensorRT calls it
    assert LOGGER.reason == "an ERROR"
