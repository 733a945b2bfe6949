"""What happens to a folder over time. The watcher runs in this process, so each step is quick."""

import os
import random
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import cv2
import numpy as np
import pytest
from commands import wait_until

from edgecount.log.connection import reading
from edgecount.report.view import View
from edgecount.service.watcher import open_watcher
from edgecount.settings import Settings

BLACK = cv2.imencode(".jpg", np.zeros((240, 240), np.uint8))[1].tobytes()


class Camera:
    """Writes the dish's frames into one well's folder."""

    def __init__(self, dish, root, db):
        self.dish, self.root, self.db = dish, root, db
        self._seconds = count(10**9)

    def path(self, name):
        return self.root / "w" / name

    def picture(self, well, number):
        return (self.dish / well / f"frame{number}.jpg").read_bytes()

    def save(self, name, data):
        (self.root / "w").mkdir(parents=True, exist_ok=True)
        self.path(name).write_bytes(data)
        os.utime(self.path(name), (next(self._seconds),) * 2)  # The real clock may be too coarse.

    def film(self, well, numbers=range(1, 42), name="frame{}.jpg", shift=0):
        for number in numbers:
            self.save(name.format(number + shift), self.picture(well, number))

    def film_and_watch(self, well, arrivals, name="frame{}.jpg", interval=15):
        for numbers in arrivals:
            self.film(well, numbers, name)
            timings = self.watch(interval)
        return timings

    def mend(self, numbers):
        for number in numbers:
            name = f"frame{number}.jpg"
            self.save(name, self.path(name).read_bytes() + b"a comment")

    def rename(self, numbers, name="frame{}.jpg", shift=0):
        for number in sorted(numbers, reverse=shift > 0):
            self.path(f"frame{number}.jpg").rename(self.path(name.format(number + shift)))

    def purge(self, numbers):
        for number in numbers:
            self.path(f"frame{number}.jpg").unlink()

    def clear(self):
        shutil.rmtree(self.root / "w")

    def watcher(self, interval=15, **settings):
        settings = Settings(self.root, self.db, None, "cpu", interval, **settings)
        return open_watcher(settings, threading.Event())

    def watch(self, interval=15, **settings):
        with self.watcher(interval, **settings) as watcher:
            watcher.catch_up()
        return self.timings()

    def timings(self):
        with reading(self.db) as log:
            return list(View(log).timings().rows)


@pytest.fixture
def unused(dish, tmp_path, db):
    (tmp_path / "frames").mkdir()
    return Camera(dish, tmp_path / "frames", db)


@pytest.fixture
def camera(unused):
    """It has filmed one whole recording, which is in the log."""
    unused.film("well2")
    unused.watch()
    return unused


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
    result = camera.film_and_watch("well10", arrivals)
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
    assert (second["frames"], second["t2_frame"]) == (41, new["t2_frame"])


@pytest.mark.parametrize("cleared", [True, False])
def test_an_empty_well_filmed_under_the_same_names_leaves_the_old_times(camera, old, cleared):
    if cleared:
        camera.clear()
    for numbers in IN_ORDER:
        for number in numbers:
            camera.save(f"frame{number}.jpg", BLACK)
        result = camera.watch()
    assert result[0] == old
    assert [(row["frames"], row["cells"]) for row in result[1:]] == [(41, None)]


def test_files_that_are_spoiled_later_keep_their_counts(camera, old):
    for number in range(1, 42):
        camera.save(f"frame{number}.jpg", b"")
    (row,) = camera.watch()
    assert (row["t2"], row["t5"]) == (old["t2"], old["t5"])
    assert "overwritten" in row["review"]


@pytest.mark.parametrize("arrivals", [[range(1, 42)], [[1], [2], [3], range(4, 42)]], ids=len)
@pytest.mark.parametrize("shift", [30, 41, 100])
def test_numbers_that_go_back_in_a_cleared_folder_begin_an_embryo(unused, new, shift, arrivals):
    unused.film("well2", shift=shift)
    (old,) = unused.watch()
    unused.clear()
    result = unused.film_and_watch("well10", arrivals)
    assert result == [old, new]


def test_another_embryo_under_the_next_numbers_of_a_cleared_folder_asks_for_review(unused):
    unused.film("well2", range(1, 6))
    unused.watch()
    unused.clear()
    unused.film("well10", range(6, 42))
    (row,) = unused.watch()
    assert "looks different from frame 6" in row["review"]


@pytest.mark.parametrize(("blanks", "embryos"), [(1, 1), (10, 2)])
def test_blank_frames_with_lower_numbers_never_move_time_zero_unflagged(unused, blanks, embryos):
    unused.film("well2", shift=30)
    (old,) = unused.watch()
    unused.clear()
    for number in range(1, blanks + 1):
        unused.save(f"frame{number}.jpg", BLACK)
    result = unused.watch()
    assert len(result) == embryos
    assert result[0] == old if embryos == 2 else "moved the first frame" in result[0]["review"]


def test_late_frames_after_a_purge_stay_with_their_embryo(unused, old):
    for numbers in ([*range(1, 12), 15], [12, 13, 14, *range(16, 42)]):
        unused.film("well2", numbers)
        result = unused.watch()
        unused.clear()
    assert [(row["frames"], row["t2"]) for row in result] == [(41, old["t2"])]


def test_the_end_of_summer_time_does_not_split_a_purged_recording(unused):
    quarters = [*range(12), *range(8, 20)]  # 02:00 to 02:45 come twice
    with unused.watcher() as watcher:
        for number, quarter in enumerate(quarters, 1):
            name = f"2026-10-25_{quarter // 4:02}-{quarter % 4 * 15:02}-00.jpg"
            unused.save(name, unused.picture("well2", number))
            watcher.catch_up()
            unused.clear()
    (row,) = unused.timings()
    assert "overwritten" in row["review"]


def test_a_camera_may_archive_each_frame_at_once(unused, old):
    with unused.watcher() as watcher:
        for number in range(1, 42):
            unused.film("well2", [number])
            watcher.catch_up()
            unused.clear()
    assert unused.timings() == [old]


def test_a_cleared_folder_with_other_names_holds_a_new_embryo(camera, old, new):
    camera.clear()
    result = camera.film_and_watch("well10", ([1], range(2, 42)), "S0002_RUN{}.jpg")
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


@pytest.mark.parametrize("name", ["frame{}.jpg", "take{}.jpg"])
def test_a_new_interval_waits_until_the_next_embryo_is_known(camera, old, new, name):
    camera.clear()
    result = camera.film_and_watch("well10", IN_ORDER, name, interval=30)
    assert (result[0], result[1]["t2"]) == (old, new["t2"] * 2)


def test_the_next_embryos_unfilled_files_do_not_change_the_old_interval(camera, old):
    camera.clear()
    for number in range(1, 42):
        camera.save(f"frame{number}.jpg", b"")
    camera.watch(interval=30)
    camera.film("well10")
    assert camera.watch(interval=30)[0] == old


def test_a_folder_that_was_away_at_the_start_gets_its_first_interval(unused, old, tmp_path):
    camera = unused
    camera.film("well2")
    camera.watch(interval=None)
    away = (camera.root / "w").rename(tmp_path / "away")
    stop = threading.Event()
    with open_watcher(Settings(camera.root, camera.db, None, "cpu", 30), stop) as watcher:
        watcher.catch_up()
        away.rename(camera.root / "w")
        with ThreadPoolExecutor() as pool:
            changed = pool.submit(wait_until, lambda: camera.timings()[0]["t2"] == old["t2"] * 2)
            changed.add_done_callback(lambda _: stop.set())
            watcher.follow()
    changed.result()


def test_a_changed_interval_is_announced(camera, old, caplog):
    assert camera.watch(interval=30, change_interval=("w",))[0]["t2"] == old["t2"] * 2
    assert "was 15 minutes, and is now 30" in caplog.text


@pytest.mark.parametrize("numbers", [[1], [20, 21, 22, 23], [1, 3, 5], [2, 20, 21, 22]], ids=str)
def test_mended_frames_stay_with_their_embryo_and_ask_for_review(camera, old, numbers):
    camera.mend(numbers)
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


IN_ORDER = [[1], [2], [3], [4], range(5, 42)]
LATE_FIRST = [range(8, 42), range(1, 8)]


@pytest.mark.parametrize("fault", [None, b"cut short", BLACK], ids=["missing", "cut", "black"])
@pytest.mark.parametrize(
    ("faulty", "arrivals"),
    [
        ([1], IN_ORDER),
        ([2], IN_ORDER),
        ([3], [range(1, 42)]),
        ([1, 2, 3], IN_ORDER),
        ([41], [range(1, 42)]),
        ([20, 41], LATE_FIRST),
    ],
)
def test_a_gap_in_the_old_recording_is_not_filled_from_the_new(
    unused, new, faulty, fault, arrivals
):
    unused.film("well2", [number for number in range(1, 42) if number not in faulty])
    for number in faulty if fault else ():
        unused.save(f"frame{number}.jpg", fault)
    (old,) = unused.watch()
    unused.clear()
    result = unused.film_and_watch("well10", arrivals)
    assert result == [old, new]


@pytest.mark.parametrize("opening", [BLACK, b""], ids=["black", "empty"])
def test_both_embryos_keep_an_identical_bad_first_frame(unused, old, new, opening):
    for well in ("well2", "well10"):
        unused.save("frame1.jpg", opening)
        unused.film(well, range(2, 42))
        result = unused.watch()
    found = [(row["frames"], row["t2_frame"]) for row in result]
    assert found == [(41, old["t2_frame"]), (41, new["t2_frame"])]


def test_late_and_mended_frames_stay_behind_when_the_folder_is_reused(unused, new):
    for numbers in ([41], range(20, 41), range(1, 20)):
        unused.film("well2", numbers)
        unused.watch()
    unused.mend([30])
    (old,) = unused.watch()
    unused.film("well10")
    assert unused.watch() == [old, new]


def test_a_new_recording_may_be_copied_in_any_order(camera, old, new):
    numbers = random.Random(0).sample(range(1, 42), 41)
    with camera.watcher() as watcher:
        for number in numbers:
            camera.film("well10", [number])
            watcher.catch_up()
    assert camera.timings() == [old, new]


def test_a_copy_may_make_every_file_before_it_fills_any(camera, old, new):
    for number in range(1, 42):
        camera.save(f"frame{number}.jpg", b"")
    camera.watch()
    camera.film("well10")
    assert camera.watch() == [old, new]


@pytest.mark.parametrize("first", [BLACK, b"cut short"], ids=["black", "unreadable"])
def test_a_camera_that_saves_each_frame_twice_films_one_embryo(unused, first):
    with unused.watcher() as watcher:
        for number in range(1, 8):
            for data in (first, unused.picture("well2", number)):
                unused.save(f"frame{number}.jpg", data)
                watcher.catch_up()
    assert [row["frames"] for row in unused.timings()] == [7]


@pytest.mark.parametrize("data", [BLACK, None], ids=["black", "embryo"])
def test_a_stray_picture_in_a_purged_folder_begins_no_embryo(unused, old, data):
    unused.film("well2", range(1, 20))
    unused.watch()
    unused.clear()
    unused.save("a-test.jpg", data or unused.picture("well10", 1))
    unused.film("well2", range(20, 42))
    assert [(row["frames"], row["t2"]) for row in unused.watch()] == [(42, old["t2"])]


@pytest.mark.parametrize(
    ("old_name", "new_name"),
    [
        ("frame{}.jpg", "take{}.jpg"),
        ("S0001_RUN{}.jpg", "S0002_RUN{}.jpg"),
        ("Timelapse20260302223000-{:05}.jpg", "Timelapse20260309080000-{:05}.jpg"),
        ("20260302_{:04}.jpg", "20260309_{:04}.jpg"),
    ],
)
def test_other_names_begin_an_embryo_though_an_overview_is_left(unused, new, old_name, new_name):
    unused.film("well2", range(2, 42), old_name)
    unused.save("overview.jpg", unused.picture("well2", 1))
    (old,) = unused.watch()
    for number in range(2, 42):
        unused.path(old_name.format(number)).unlink()
    result = unused.film_and_watch("well10", ([1], [2], range(3, 42)), new_name)
    assert result == [old, new]


def test_other_names_beside_the_old_ones_get_no_times(camera):
    camera.film("well10", name="take{}.jpg")
    assert [(row["t2"], row["flags"]) for row in camera.watch()] == [(None, ["needs-review"])]


def test_a_refreshed_copy_of_the_latest_frame_raises_no_doubt(unused, old, new):
    with unused.watcher() as watcher:
        for well in ("well2", "well10"):
            for numbers in IN_ORDER:
                unused.save("latest.jpg", unused.picture(well, numbers[-1]))
                watcher.catch_up()
                unused.film(well, numbers)
                watcher.catch_up()
    assert unused.timings() == [old | {"frames": 42}, new | {"frames": 42}]


def test_every_version_of_a_renamed_file_moves(camera):
    camera.mend([20])
    (before,) = camera.watch()
    camera.rename(range(1, 42), "take{}.jpg")
    review = before["review"].replace("frame20.jpg", "take20.jpg")
    assert camera.watch() == [before | {"review": review}]


@pytest.mark.parametrize("shift", [-1, 1, 10, 100])
@pytest.mark.parametrize("parts", [[range(1, 42)], [range(1, 20), range(20, 42)]], ids=len)
def test_renumbered_files_are_the_same_frames(camera, old, shift, parts):
    for numbers in reversed(parts) if shift > 0 else parts:
        camera.rename(numbers, shift=shift)
        (row,) = camera.watch()
    assert (row["frames"], row["t2"], row["flags"]) == (41, old["t2"], old["flags"])
    assert "overwritten" not in (row["review"] or "")
    assert row["t2_frame"] == old["t2_frame"] + shift


@pytest.mark.parametrize("shift", [-5, 1])
def test_renumbering_after_a_purge_asks_for_review(camera, shift):
    camera.purge(range(1, 6))
    camera.rename(range(6, 42), shift=shift)
    (row,) = camera.watch()
    assert "overwritten" in row["review"]


@pytest.mark.parametrize("name", ["frame{}.jpeg", "take{}.jpg"])
def test_renaming_after_a_purge_keeps_the_embryo_and_its_hours(camera, old, name):
    camera.purge(range(1, 6))
    camera.rename(range(6, 42), name)
    assert [(row["t2"], row["review"]) for row in camera.watch()] == [(old["t2"], old["review"])]


def test_renamed_leftovers_stay_with_the_old_embryo(camera):
    camera.film("well10", range(1, 11))
    before = camera.watch()
    camera.rename(range(1, 42), "take{}.jpg")
    assert camera.watch() == before


def test_an_old_embryos_picture_among_the_new_ones_asks_for_review(camera):
    camera.film("well10", range(1, 11))
    camera.watch()
    camera.save("frame42.jpg", camera.picture("well2", 41))
    assert "frame42.jpg is a picture of an earlier embryo" in camera.watch()[1]["review"]


def test_files_that_vanish_before_they_are_read_are_skipped(unused):
    unused.film("well2")
    with unused.watcher() as watcher:
        watcher.catch_up(lambda: unused.path("frame41.jpg").unlink(missing_ok=True))
    assert [row["frames"] for row in unused.timings()] == [40]


def test_hard_links_to_one_picture_are_frames_though_old_ones_are_purged(unused, tmp_path):
    unused.film("well2", [1])
    picture = unused.path("frame1.jpg").rename(tmp_path / "picture.jpg")
    for numbers in (range(1, 6), range(6, 11), range(11, 16)):
        for number in numbers:
            unused.path(f"frame{number}.jpg").hardlink_to(picture)
        (row,) = unused.watch()
        unused.purge(numbers)
    assert row["frames"] == 15


@pytest.mark.parametrize(
    ("moved", "first", "frames"), [(True, 20, [41]), (True, 25, [19, 17]), (False, 20, [19, 22])]
)
def test_a_purged_folder_that_is_moved_carries_on_with_its_next_frame(
    unused, tmp_path, moved, first, frames
):
    unused.film("well2", range(1, 20))
    unused.watch()
    unused.purge(range(1, 20))
    if moved:
        unused.root.rename(tmp_path / "other")
    unused.root = tmp_path / "other"
    unused.film("well2", range(first, 42))
    assert [row["frames"] for row in unused.watch()] == frames


def meddle(camera, chance):
    """One thing that a camera or a person might do to the folder."""
    name = chance.choice(["frame{}.jpg"] * 3 + ["take{}.jpg", "S2_RUN{}.jpg"])
    numbers = range(chance.choice([1, 1, 1, 2, 5]), chance.randint(5, 9))
    paths = sorted(camera.path("").iterdir())
    some = chance.sample(paths, min(len(paths), chance.choice([1, 3, 99])))
    match chance.choice(["film", "film", "film", "spoil", "delete", "touch", "rename", "stray"]):
        case "film":
            well, offset = chance.choice(["well2", "well10"]), chance.choice([0, 1, 10, 20])
            for number in numbers:
                camera.save(name.format(number), camera.picture(well, number + offset))
        case "spoil":
            for path in some:
                camera.save(path.name, chance.choice([BLACK, b"", b"cut short"]))
        case "delete":
            for path in some:
                if path.name != "dark.jpg":
                    path.unlink()
        case "touch":
            for path in some:
                camera.save(path.name, path.read_bytes())
        case "rename":
            for number, path in enumerate(sorted(some), numbers.start):
                path.replace(camera.path(name.format(number)))
        case "stray":
            camera.save("latest.jpg", camera.picture("well2", chance.randint(1, 41)))
    if chance.random() < 0.3:
        camera.save("dark.jpg", BLACK)


@pytest.mark.parametrize("seed", range(8))
def test_whatever_happens_a_rerun_changes_nothing_and_no_embryo_is_empty(unused, seed):
    def dump():
        with closing(sqlite3.connect(unused.db)) as log:
            return list(log.iterdump())

    chance = random.Random(seed)
    unused.film("well2", range(1, 6))
    with unused.watcher() as watcher:
        for _ in range(30):
            for _ in range(chance.randint(1, 2)):
                meddle(unused, chance)
            watcher.catch_up()
            before = dump()
            watcher.catch_up()
            assert dump() == before
            assert all(row["frames"] for row in unused.timings())
