"""Silence must be visible."""

import os
import re
import signal
import stat
import time
from datetime import datetime, timedelta
from pathlib import Path

from commands import refusal, run, succeed, wait_until
from running import problems, running

from edgecount.service.health.assess import assess
from edgecount.settings import Settings


def test_a_killed_watcher_is_dead_and_one_that_a_person_stopped_is_not(lab):
    with running(lab) as watcher:
        watcher.until_said("Watching")
        watcher.process.kill()
    assert "killed" in problems(lab.db)["service"]
    with running(lab) as watcher:
        watcher.until_said("Watching")
        watcher.stop()
    assert problems(lab.db) == {}


def test_a_stopped_service_is_dead_even_after_a_run_by_hand(lab):
    with running(lab, service=True) as watcher:
        watcher.until_said("Watching")
        assert "READY=1" in watcher.told_systemd()
        watcher.stop()
        assert "STOPPING=1" in watcher.told_systemd()
    succeed("watch", lab.root, "--once", "--db", lab.db)
    assert "systemctl start" in problems(lab.db)["service"]


def test_a_camera_has_stopped_after_three_frames_are_missed(lab, slow):
    lab.film(slow[:5], "e/{n}.jpg", start=datetime.now() - timedelta(minutes=110), dated=True)
    with running(lab) as watcher:
        watcher.until_said("Watching")
        wait_until(lambda: assess(Settings(db=lab.db)).quiet_seconds)
        assert "no picture for 5" in problems(lab.db)["camera"]
        assert problems(lab.db, quiet_minutes=60) == {}
        # It counts from when a picture came, whatever the camera's clock says.
        lab.save("e/6.jpg", slow[5], written=datetime(2001, 1, 1))
        wait_until(lambda: not assess(Settings(db=lab.db)).problems)


def test_a_backlog_shows_with_its_size(lab, dish):
    for copy in range(200):
        (lab.root / f"copy{copy}").symlink_to(dish / "well2")
    with running(lab) as watcher:
        wait_until(lambda: assess(Settings(db=lab.db)).waiting)
        watcher.process.send_signal(signal.SIGSTOP)
        assert re.match("About [4-8],[0-9]{3} files wait", problems(lab.db)["backlog"])


def test_an_old_backup_of_a_service_is_a_problem(lab, monkeypatch):
    with running(lab, service=True) as watcher:
        watcher.until_said("Watching")
        copy = succeed("backup", "--db", lab.db).stdout.strip()
        assert not assess(Settings(db=lab.db)).problems
        os.utime(copy, (time.time() - 100 * 3600,) * 2)
        assert "no backup for 100 h" in problems(lab.db)["backup"]
        Path(copy).unlink()
        assert not assess(Settings(db=lab.db)).problems
        monkeypatch.setattr(time, "time", lambda real=time.time: real() + 80 * 3600)
        assert list(assess(Settings(db=lab.db)).problems) == ["backup"]


def test_a_camera_that_saves_only_empty_files_has_a_problem(lab):
    lab.film([b""] * 5, "e/{n}.jpg")
    with running(lab) as watcher:
        watcher.until_said("Watching")
        assert "cannot be read" in assess(Settings(db=lab.db)).problems["camera"]


def test_a_service_that_cannot_start_says_why(lab, tmp_path):
    with running(lab, "--model", tmp_path / "none", service=True) as watcher:
        assert watcher.process.wait(60) == 1
    assert "manifest.json" in assess(Settings(db=lab.db)).problems["service"]


def test_the_metrics_say_the_same_and_name_nothing(dish, dish_log, tmp_path):
    path, low = tmp_path / "edgecount.prom", os.environ | {"EDGECOUNT_LOW_DISK_GB": "1e8"}
    result = run("status", "--db", dish_log, "--metrics", path, env=low, umask=0o077)
    assert (result.returncode, result.stderr) == (3, "edgecount: Check the disk.\n")
    assert "Problem (disk): " in result.stdout and "well2" in result.stdout
    text = path.read_text()
    samples = dict(line.split() for line in text.splitlines() if not line.startswith("#"))
    failing = [name for name, value in samples.items() if "problem" in name and value != "0"]
    assert failing == ['edgecount_problem{check="disk"}'] and samples["edgecount_healthy"] == "0"
    assert all(float(value) >= 0 for value in samples.values())
    assert "well" not in text and stat.S_IMODE(path.stat().st_mode) == 0o644
    assert "camera's folder" in refusal("status", "--db", dish_log, "--metrics", dish / "a.prom")


def test_the_metrics_are_written_though_the_log_is_damaged(db, tmp_path):
    db.write_text("Not a database. " * 20)
    assert "edgecount restore" in refusal("status", "--db", db, "--metrics", tmp_path / "a.prom")
    assert 'edgecount_problem{check="log"} 1' in (tmp_path / "a.prom").read_text()
