import json
import random
import shutil
import signal
import subprocess
import time

import pytest
from commands import (
    COMMAND,
    both_tables,
    exported,
    refusal,
    succeed,
    wait_until,
    watch_once,
    watching,
)


@pytest.fixture
def camera(tmp_path):
    (tmp_path / "camera").mkdir()
    return tmp_path / "camera"


def test_slow_shuffled_writes_into_new_folders_give_the_batch_result(
    dish, camera, db, batch_result
):
    paths = sorted(dish.rglob("*.jpg"))
    random.Random(0).shuffle(paths)
    with watching(camera, db):
        for path in paths:
            target, data = camera / path.relative_to(dish), path.read_bytes()
            target.parent.mkdir(exist_ok=True)
            target.write_bytes(data[: len(data) // 2])
            time.sleep(0.02)
            with target.open("ab") as file:
                file.write(data[len(data) // 2 :])
        wait_until(lambda: both_tables(db) == batch_result)


def test_a_file_that_stays_half_written_is_logged_and_counted_once_whole(dish, camera, db):
    def statuses():
        return [row["status"] for row in exported(db, "frames")]

    data = (dish / "well2/frame1.jpg").read_bytes()
    with watching(camera, db):
        (camera / "frame1.jpg").write_bytes(data[:-500])
        wait_until(lambda: statuses() == ["unreadable"])
        (camera / "frame1.jpg").write_bytes(data)
        wait_until(lambda: statuses() == ["counted"])


def test_the_scan_finds_frames_that_raise_no_event(dish, camera, db, batch_result):
    with watching(camera, db):
        time.sleep(0.5)
        camera.rmdir()  # Events end with the folder that was watched.
        shutil.copytree(dish, camera)
        wait_until(lambda: both_tables(db) == batch_result)


def test_one_watcher_at_a_time_while_others_read(dish, db):
    def is_watched():
        return json.loads(succeed("status", "--db", db, "--json").stdout)["watching"]

    with watching(dish, db):
        assert "Another edgecount" in refusal("watch", dish, "--once", "--db", db)
        assert is_watched() is True
        assert len(exported(db)) == 2
    assert is_watched() is False


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_a_run_that_is_cut_short_loses_nothing(dish, camera, db, tmp_path, ending):
    for copy in range(12):
        (camera / f"copy{copy}").symlink_to(dish / "well2")
    (camera / "copy1-bad").mkdir()
    (camera / "copy1-bad/1.jpg").touch()
    arguments = ["watch", str(camera), "--interval", "15", "--db", str(db)]
    with subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.PIPE, text=True) as process:
        assert any("Not counted" in line for line in process.stderr)  # It is in a transaction.
        process.send_signal(ending)
        assert process.wait(30) == (0 if ending == signal.SIGTERM else -ending)
    watch_once(camera, db)
    watch_once(camera, tmp_path / "undisturbed.db")
    assert both_tables(db) == both_tables(tmp_path / "undisturbed.db")
