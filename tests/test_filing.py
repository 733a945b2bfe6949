"""What happens to a folder over time. The watcher runs in this process, so each step is quick."""

import shutil
import threading

import cv2
import numpy as np
import pytest

from edgecount.inference.backend import Backend
from edgecount.log.connection import reading
from edgecount.report.tables import timings
from edgecount.service.watcher import open_watcher

BLACK = cv2.imencode(".jpg", np.zeros((240, 240), np.uint8))[1].tobytes()


class Camera:
    """Writes the dish's frames into one well's folder."""

    def __init__(self, dish, root, db):
        self.dish, self.root, self.db = dish, root, db

    def save(self, name, data):
        (self.root / "w").mkdir(parents=True, exist_ok=True)
        (self.root / "w" / name).write_bytes(data)

    def film(self, well, numbers=range(1, 42), name="frame{}.jpg"):
        for number in numbers:
            self.save(name.format(number), (self.dish / well / f"frame{number}.jpg").read_bytes())

    def clear(self):
        shutil.rmtree(self.root / "w")

    def watch(self, interval=15):
        stop = threading.Event()
        with open_watcher(self.root, self.db, interval, None, Backend.CPU, stop) as watcher:
            watcher.catch_up()
        with reading(self.db) as log:
            return list(timings(log).rows)


@pytest.fixture
def camera(dish, tmp_path, db):
    """It has filmed one whole recording, which is in the log."""
    camera = Camera(dish, tmp_path / "frames", db)
    camera.film("well2")
    camera.watch()
    return camera


@pytest.fixture
def old(batch_result):
    return batch_result[0][0] | {"embryo": "w"}


@pytest.fixture
def new(batch_result):
    return batch_result[0][1] | {"embryo": "w#2"}


@pytest.mark.parametrize("cleared", [True, False])
@pytest.mark.parametrize(
    "arrivals",
    [[range(1, 42)], [[1], [2], [3], [4], range(5, 42)], [range(8, 42), range(1, 8)]],
    ids=["at once", "one by one", "late frames first"],
)
def test_a_reused_folder_holds_a_new_embryo(camera, old, new, cleared, arrivals):
    if cleared:
        camera.clear()
    for numbers in arrivals:
        camera.film("well10", numbers)
        result = camera.watch()
    assert result == [old, new]


@pytest.mark.parametrize("opening", [BLACK, b"cut short"], ids=["black", "unreadable"])
def test_bad_opening_frames_belong_to_the_new_embryo(camera, old, new, opening):
    camera.clear()
    for number in (1, 2, 3):
        camera.save(f"frame{number}.jpg", opening)
        camera.watch()
    camera.film("well10", range(4, 42))
    first, second = camera.watch()
    assert first == old
    assert (second["frames"], second["t2"]) == (41, new["t2"])


def test_a_cleared_folder_with_other_names_holds_a_new_embryo(camera, old, new):
    camera.clear()
    for numbers in ([1], range(2, 42)):
        camera.film("well10", numbers, "S0002_RUN{}.jpg")
        result = camera.watch()
    assert result == [old, new]


def test_a_recording_whose_files_are_archived_as_it_runs_stays_one(dish, tmp_path, db, old):
    camera = Camera(dish, tmp_path / "frames", db)
    for numbers in (range(1, 20), range(20, 42)):
        camera.film("well2", numbers)
        result = camera.watch()
        camera.clear()
    assert result == [old]


def test_another_cameras_folder_of_the_same_name_is_a_new_embryo(camera, old, new, tmp_path):
    camera.root = tmp_path / "other"
    camera.film("well10")
    assert camera.watch() == [old, new]


def test_a_link_that_is_pointed_at_the_next_dish_is_followed(camera, old, new, tmp_path):
    link = camera.root
    link.rename(tmp_path / "first")
    (tmp_path / "second").mkdir()
    link.symlink_to(tmp_path / "second")
    camera.film("well10")
    assert camera.watch() == [old, new]


def test_what_is_left_of_the_old_recording_stays_with_it(camera, old):
    camera.film("well10", range(1, 11))
    camera.watch()
    camera.film("well2", range(11, 42))  # The same bytes, with new file times.
    first, second = camera.watch()
    assert (first, second["frames"]) == (old, 10)


def test_a_new_interval_leaves_the_earlier_embryo_alone(camera, old, new):
    camera.film("well10")
    first, second = camera.watch(interval=30)
    assert (first, second["t2"]) == (old, new["t2"] * 2)


def test_a_changed_interval_is_announced(camera, old, caplog):
    assert camera.watch(interval=30)[0]["t2"] == old["t2"] * 2
    assert "was 15 minutes, and is now 30" in caplog.text


@pytest.mark.parametrize("numbers", [[1], [20, 21, 22, 23]])
def test_mended_frames_stay_with_their_embryo_and_ask_for_review(camera, old, numbers):
    for number in numbers:
        name = f"frame{number}.jpg"
        camera.save(name, (camera.root / "w" / name).read_bytes() + b"a comment")
    (row,) = camera.watch()
    assert (row["frames"], row["t2"]) == (41, old["t2"])
    assert f"frame{numbers[0]}.jpg was counted, and then overwritten" in row["review"]


def test_copying_a_recording_over_itself_changes_nothing(camera, old):
    for number in range(1, 42):
        camera.save(f"frame{number}.jpg", b"")
    camera.watch()
    camera.film("well2")
    assert camera.watch() == [old]


@pytest.mark.parametrize("new_name", ["{}.jpeg", "embryo-a {}.jpg"])
def test_renamed_files_are_the_same_frames(camera, old, new_name):
    for path in list((camera.root / "w").iterdir()):
        path.rename(path.with_name(new_name.format(path.stem)))
    assert camera.watch() == [old]
