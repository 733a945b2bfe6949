import importlib.util
import json
import os

import pytest
from commands import exported, refusal, succeed

from edgecount.cli.app import app

COMMANDS = [command.callback.__name__.replace("_", "-") for command in app.registered_commands]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_an_example(command):
    assert f"Example: edgecount {command}" in succeed(command, "--help").stdout


def test_the_appliance_never_loads_training(dish, db):
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    report = succeed("watch", dish, "--once", "--db", db, env=environment).stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "onnxruntime" in imported
    assert not imported & {"torch", "onnx", "edgecount.training"}


@pytest.mark.skipif(bool(importlib.util.find_spec("pycuda")), reason="this machine may have a GPU")
def test_with_no_gpu_auto_explains_itself_and_tensorrt_refuses(dish, db):
    picture = dish / "well2/frame1.jpg"
    assert "Using the CPU" in succeed("count", picture).stderr
    assert "edgecount[gpu]" in refusal("watch", dish, "--once", "--db", db, "--backend", "tensorrt")
    assert "edgecount[gpu]" in refusal("build-engine")


def test_status_shows_each_embryo_from_the_log_in_the_environment(dish_log):
    environment = os.environ | {"EDGECOUNT_DB": str(dish_log)}
    embryos = json.loads(succeed("status", "--json", env=environment).stdout)["embryos"]
    assert [(row["embryo"], row["cells"], row["latest_frame"]) for row in embryos] == [
        ("well2", "5+", 41),
        ("well10", "2", 41),
    ]
    lines = succeed("status", env=environment).stdout.splitlines()
    assert ["well2", "5+", "41", "41"] in [line.split()[:4] for line in lines]


def test_the_demo_prints_the_logged_times_beside_the_truth(tmp_path):
    lines = succeed("demo", "--wells", 1, "--keep", tmp_path / "kept").stdout.splitlines()
    (logged,) = exported(tmp_path / "kept/demo.db")
    well, event, true, found, *_ = next(line for line in lines if " t2 " in line).split()
    assert (well, event, found) == ("well1", "t2", f"{logged['t2']:.2f}")
    assert abs(float(found) - float(true)) < 0.9
    assert logged["frames"] == len(list((tmp_path / "kept/frames/well1").iterdir()))
    assert f"{logged['t2']:.2f} h" in (tmp_path / "kept/report.html").read_text()
    assert "not empty" in refusal("demo", "--keep", tmp_path / "kept")
