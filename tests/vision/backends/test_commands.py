"""Whole commands with `--backend tensorrt`, on the test driver with the TensorRT double."""

import json
from pathlib import Path

import pytest
from commands import exported, succeed, watch_once, watching
from vision.backends.child import DOUBLE, environment


@pytest.fixture
def test_gpu(monkeypatch, tmp_path):
    """Gives the test GPU to every command. Returns a file that will hold each batch's size."""
    site, batches = tmp_path / "site", tmp_path / "batches.json"
    site.mkdir()
    (site / "tensorrt.py").write_text(f"""
import atexit, json, pathlib, sys
import {DOUBLE} as double
atexit.register(lambda: pathlib.Path({str(batches)!r}).write_text(json.dumps(double.crops_given)))
sys.modules[__name__] = double
""")
    variables = environment("test-driver")
    for name in ("LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES"):
        monkeypatch.setenv(name, variables[name])
    monkeypatch.setenv("PYTHONPATH", f"{site}:{variables['PYTHONPATH']}")
    return batches


def test_build_engine_prints_the_file_and_the_next_command_uses_it(test_gpu, dish):
    built = succeed("build-engine")
    assert Path(built.stdout.strip()).is_file()
    assert "agrees with the CPU" in built.stderr
    counted = succeed("count", next((dish / "well2").iterdir()), "--backend", "tensorrt")
    assert "Using TensorRT" in counted.stderr
    assert "Building" not in counted.stderr


def test_a_backlog_goes_in_batches_and_gives_the_cpus_timings(test_gpu, dish, db, batch_result):
    watch_once(dish, db, "--interval", 15, "--backend", "tensorrt")
    frames = exported(db, "frames")
    assert {frame["backend"] for frame in frames} == {"tensorrt"}
    assert [frame["cells"] for frame in frames] == [frame["cells"] for frame in batch_result[1]]
    full_batches = json.loads(test_gpu.read_text()).count(8)
    assert full_batches >= len(frames) // 8


def test_sigterm_releases_the_gpu(test_gpu, dish, db):
    """pycuda aborts at exit if its context is left pushed, and `watching` demands exit 0."""
    with watching(dish, db, "--backend", "tensorrt"):
        pass
