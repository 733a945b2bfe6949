import json
import os
import shutil
import time

from commands import run

from edgecount.service.doctor import surroundings
from edgecount.settings import Settings


def doctor(*arguments, **options):
    result = run("doctor", "--json", *arguments, **options)
    checks = {each["check"]: each for each in json.loads(result.stdout)}
    failed = {check: each["message"] for check, each in checks.items() if each["verdict"] == "fail"}
    assert result.returncode == bool(failed), result.stderr
    return checks, failed


def test_a_sound_machine_passes_and_is_timed(dish_log):
    checks, failed = doctor("--db", dish_log, "--backend", "cpu")
    assert not failed
    assert "82 pictures" in checks["folder"]["message"]
    assert " ms a picture" in checks["cpu"]["message"]


def test_each_fault_has_a_remedy_and_a_gpu_stack_that_crashes_is_survived(db, dish_log, tmp_path):
    (tmp_path / "tensorrt.py").write_text("import ctypes; ctypes.string_at(0)")
    db.write_bytes(dish_log.read_bytes()[:-40_000])
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "EDGECOUNT_LOW_DISK_GB": "1e8"}
    _, failed = doctor(tmp_path / "missing", "--db", db, env=environment)
    remedies = {"folder": "Mount", "log": "restore", "disk": "Free", "gpu": "Segmentation fault"}
    assert failed.keys() == remedies.keys()
    assert all(remedy in failed[check] for check, remedy in remedies.items())


def results(folder, db):
    return {each.check: each for each in surroundings.check_surroundings(Settings(folder, db))}


def test_pictures_from_the_future_show_a_wrong_clock(dish, db, tmp_path):
    folder = shutil.copytree(dish / "well2", tmp_path / "well")
    assert results(folder, db)["clock"].verdict != "fail"
    os.utime(folder / "frame3.jpg", (time.time() + 3600,) * 2)
    assert "frame3.jpg is dated 60 minutes later" in results(folder, db)["clock"].message
    assert not db.exists()


def test_a_folder_that_does_not_answer_is_given_up_on(dish, db, monkeypatch):
    monkeypatch.setattr(surroundings, "_ANSWER_SECONDS", 0.1)
    monkeypatch.setattr(os, "scandir", lambda _: time.sleep(3600))
    assert "does not answer" in results(dish, db)["folder"].message
