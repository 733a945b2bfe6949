"""What goes wrong with files, and what happens to an embryo, in a working week."""

import csv
import shutil
import time
from datetime import timedelta

import cv2
import numpy as np
import pytest
from lab import START, Lab, blurred, changed, hours, onsets

from edgecount.domain.pictures import Circle
from edgecount.simulate.scene import photograph, random_scene

SCOPE = "e/D2020.01.01_S000{}_I001_WELL7_RUN{{n}}.jpeg"


@pytest.fixture(scope="module")
def expected(batch_result):
    return batch_result[0]


@pytest.fixture(scope="module")
def empty():
    rng = np.random.default_rng(8)
    well = photograph(random_scene(rng), None, (220, 220), Circle(110, 110, 60), rng)
    return cv2.imencode(".jpg", well)[1].tobytes()


@pytest.fixture(scope="module")
def real_empties(real_data):
    rows = csv.DictReader((real_data / "stills.csv").read_text().splitlines())
    return [(real_data / "stills" / r["file"]).read_bytes() for r in rows if r["cells"] == "empty"]


def named(row, name):
    return row | {"embryo": name}


@pytest.mark.parametrize(
    ("spoil", "status"),
    [
        (lambda some: [data[: len(data) // 2] for data in some], "unreadable"),
        (
            lambda some: [data[: len(data) // 2].ljust(len(data), b"\0") for data in some],
            "unreadable",
        ),
        (lambda some: [b""] * len(some), "unreadable"),
        (lambda some: changed(some, lambda grey: grey // 40), "no-embryo"),
        (lambda some: blurred(some, 8), "blurred"),
    ],
    ids=["cut", "zeroed", "empty", "black", "blurred"],
)
def test_bad_frames_widen_the_division_they_hide_until_mended(lab, slow, expected, spoil, status):
    lab.film([*slow[:14], *spoil(slow[14:27]), *slow[27:]], "e/{n}.jpg")
    row = lab.watch(interval=15)["e"]
    bad = lab.frames()[14:27]
    assert {(each["status"], each["cells"], bool(each["reason"])) for each in bad} == {
        (status, None, True)
    }
    assert row["t2_low"] <= 13 / 4 and row["t2_high"] >= 27 / 4
    assert row["flags"] == ["needs-review"]
    lab.film(slow[14:27], "e/{n}.jpg", first=15)
    assert lab.watch(interval=15) == {"e": named(expected[1], "e")}


def test_nine_hours_of_black_frames_in_a_real_recording(lab, real_pictures):
    pictures = real_pictures("mouse-2")
    pictures[40:117] = changed(pictures[40:117], lambda grey: grey // 25)
    lab.film(pictures, "e/{n}.jpg")
    row = lab.watch(interval=7)["e"]
    assert row["t2_low"] <= 39 * 7 / 60 + 1e-3 and row["t2_high"] >= 117 * 7 / 60 - 1e-3
    assert {each["cells"] for each in lab.frames()[40:117]} == {None}


def test_a_real_well_that_empties_and_is_used_again(lab, real_pictures, real_empties):
    first, second = real_pictures("mouse-2"), real_pictures("mouse-3")
    lab.film(first, "alone/{n}.jpg")
    lab.film(second, "next/{n}.jpg")
    lab.film(first + real_empties * 17, "e/{n}.jpg")
    rows = lab.watch(interval=15)
    assert (onsets(rows["e"]), rows["e"]["cells"]) == (onsets(rows["alone"]), "5+")
    after = lab.frames("e")[len(first) :]
    assert {(each["status"], each["cells"]) for each in after} == {("no-embryo", None)}
    lab.film(second, "e/{n}.jpg", first=len(first) + len(after) + 1)
    rows = lab.watch(interval=15)
    assert [hours(rows[name]) for name in ("e", "e#2")] == [
        hours(rows["alone"]),
        hours(rows["next"]),
    ]


def test_real_time_files(lab, real_data):
    for name in ("human-1", "human-2"):
        (lab.root / name).symlink_to(real_data / "sequences" / name)
        shutil.copy(real_data / "nantes" / f"{name}_timeElapsed.csv", lab.root)
    fits, other = lab.watch().values()
    assert [each["hours"] for each in lab.frames("human-1")[-3:]] == [72.0, 72.2, 72.2]
    assert (fits["frames"], fits["time_zero"]) == (285, "instrument")
    assert (hours(other), other["time_source"]) == ([None] * 4, None)
    assert "703 rows for 430 frames" in other["review"] and other["t2_frame"]
    lab.watch(confirm_times=("human-2",))
    assert (lab.watch()["human-2"]["time_source"], lab.counted) == ("time file", 0)
    around_the_missing_one = lab.frames("human-2")[93:95]
    assert [(each["frame"], each["hours"]) for each in around_the_missing_one] == [
        (94, 19.5),
        (96, 19.9),
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_a_copy_in_a_plane_folder_gives_each_frame_once(lab, cleaving, expected, order):
    for folder in ("e", "e/F0")[::order]:
        lab.film(cleaving, folder + "/RUN{n}.jpg")
        assert lab.watch(interval=15) == {"e": named(expected[0], "e")}
    assert [(each["frame"], each["planes"]) for each in lab.frames()] == [
        (number, 1) for number in range(1, 42)
    ]


def test_a_remount_and_a_fresh_copy_add_nothing_and_keep_the_times(lab, cleaving, tmp_path):
    lab.film(cleaving, "e/{n}.jpg", dated=True)
    lab.film_video(cleaving, "film/well1.avi")
    before = lab.watch(), lab.frames()
    assert before[0]["e"]["time_source"] == "file time"
    lab.root.rename(tmp_path / "share")
    lab.root.mkdir()
    assert (lab.watch(), lab.frames()) == before
    shutil.copytree(tmp_path / "share", lab.root, copy_function=shutil.copy, dirs_exist_ok=True)
    assert (lab.watch(), lab.frames()) == before


def test_a_clock_that_boots_in_1970_harms_no_capture_time(lab, cleaving, expected, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 0.0)
    lab.film(cleaving, "e/{epoch}.jpg")
    assert hours(lab.watch()["e"]) == hours(expected[0])
    assert lab.frames()[0]["captured"] == "2026-03-02T22:30:00Z"


def test_a_recording_that_starts_after_the_first_division(lab, cleaving, expected):
    lab.film(cleaving[11:], "e/{n}.jpg", first=12)
    row = lab.watch(interval=15)["e"]
    assert (row["first_cells"], row["t2"], row["cc2"]) == ("2", None, None)
    assert onsets(row)[1:] == onsets(expected[0])[1:]


@pytest.mark.parametrize("away", [0, 2])
@pytest.mark.parametrize("leaves", [8, 30])
def test_an_embryo_that_a_medium_change_moves_is_the_same(lab, slow, empty, expected, leaves, away):
    def placed(some, left, turn):
        margins = (30, 30, left, 120 - left, cv2.BORDER_REPLICATE)
        return changed(some, lambda grey: cv2.copyMakeBorder(np.rot90(grey, turn), *margins))

    before, after = placed(slow[:leaves], 0, 0), placed(slow[leaves + away :], 120, 1)
    lab.film([*before, *[empty] * away, *after], "e/{n}.jpg")
    ((name, row),) = lab.watch(interval=15).items()
    assert (name, onsets(row)) == ("e", onsets(expected[1]))


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize(
    "way", ["new slide", "new series", "gap in names", "gap in file times", "emptied"]
)
def test_a_reused_well_holds_a_new_embryo(lab, cleaving, slow, empty, expected, way, live):
    old_name, new_name, first = {
        "new slide": (SCOPE.format(1), SCOPE.format(2), 1),
        "new series": (
            "e/Timelapse20260302223000-{n:05}.jpg",
            "e/Timelapse20260309080000-{n:05}.jpg",
            1,
        ),
        "gap in names": ("e/{epoch}.jpg", "e/{epoch}.jpg", 1),
        "gap in file times": ("e/{n}.jpg", "e/{n}.jpg", 42),
        "emptied": ("e/{n}.jpg", "e/{n}.jpg", 50),
    }[way]
    interval, dated = None if "gap" in way else 15, way == "gap in file times"
    lab.film(cleaving + [empty] * 8 * (way == "emptied"), old_name, dated=dated)
    for count in (1, 2, 3, 4, 41) if live else (41,):
        if live:
            lab.watch(interval=interval)
        lab.film(slow[:count], new_name, first, START + timedelta(days=3), dated=dated)
    rows = lab.watch(interval=interval)
    assert {name: (hours(row), row["flags"]) for name, row in rows.items()} == {
        name: (hours(row), row["flags"]) for name, row in zip(("e", "e#2"), expected, strict=True)
    }


def test_the_gap_is_a_setting_and_a_doubtful_one_is_flagged(lab, cleaving):
    lab.film(cleaving[:20], "e/{epoch}.jpg")
    lab.film(cleaving[20:], "e/{epoch}.jpg", start=START + timedelta(hours=60))
    assert "may be the embryo that was there before" in lab.watch()["e#2"]["review"]
    ((name, row),) = lab.watch(gap_hours=72).items()
    assert (name, row["frames"], row["flags"][0], lab.counted) == ("e", 41, "needs-review", 0)


@pytest.mark.parametrize(("empties", "names"), [(6, ["e"]), (30, ["e", "e#2"])])
def test_one_cell_before_and_after_an_empty_well_is_flagged(
    lab, cleaving, slow, empty, empties, names
):
    lab.film([*slow[:15], *[empty] * empties, *cleaving], "e/{n}.jpg")
    rows = lab.watch(interval=15)
    assert list(rows) == names
    assert ("looks different from frame 22", "there before")[len(names) - 1] in rows[names[-1]][
        "review"
    ]


@pytest.mark.parametrize("restarts_at", [10, 25], ids=["one cell", "two cells"])
def test_a_counter_that_restarts_in_mid_culture_carries_on(lab, slow, expected, restarts_at):
    for part in (slow[:restarts_at], slow[restarts_at:]):
        lab.film(part, "e/{n}.jpg")
        rows = lab.watch(interval=15)
    assert {name: hours(row) for name, row in rows.items()} == {"e": hours(expected[1])}
    assert f"begin again at frame {restarts_at + 1}" in rows["e"]["review"]


def test_two_embryos_that_take_turns_under_one_name_are_flagged(lab, cleaving, slow):
    lab.film([each for pair in zip(cleaving, slow, strict=True) for each in pair], "e/{epoch}.jpg")
    assert "in turn" in lab.watch()["e"]["review"]


def test_a_gap_closes_when_its_frames_arrive(lab, cleaving):
    lab.film([cleaving[0], *[None] * 39, cleaving[40]], "e/{epoch}.jpg", minutes=90)
    assert list(lab.watch()) == ["e", "e#2"]
    lab.film(cleaving, "e/{epoch}.jpg", minutes=90)
    assert [(name, row["frames"]) for name, row in lab.watch().items()] == [("e", 41)]


def test_wells_and_planes_give_the_same_in_any_order(lab, cleaving, slow, tmp_path):
    batch = Lab(tmp_path / "batch")
    for well, pictures in (("WELL1", cleaving), ("WELL2", slow)):
        for depth, sigma in ((-15, 1.2), (0, 0.3), (15, 0.8)):
            batch.film(blurred(pictures[:24], sigma), f"dish/F{depth}/{well}_{{epoch}}.jpg")
    paths = sorted(batch.root.rglob("*.jpg"))
    with lab.watcher() as watcher:
        for at in np.random.default_rng(0).permutation(len(paths)):
            lab.save(paths[at].relative_to(batch.root), paths[at].read_bytes())
            watcher.catch_up()
    assert list(lab.timings()) == ["dish/WELL1", "dish/WELL2"]
    assert (lab.timings(), lab.frames()) == (batch.watch(), batch.frames())


@pytest.mark.parametrize("cleared", [True, False])
def test_planes_stay_with_their_embryo_when_the_folder_is_reused(lab, cleaving, slow, cleared):
    stacks = [{0: each, 15: blurred(each, 1)} for each in (cleaving, slow)]
    for depth, pictures in stacks[0].items():
        lab.film(pictures, f"e/F{depth}/{{n}}.jpg")
    old = lab.watch(interval=15)["e"]
    if cleared:
        shutil.rmtree(lab.root / "e")
    with lab.watcher(interval=15) as watcher:
        for number in range(1, 7):
            for depth in (0, 15) if number > 1 else (15, 0):
                lab.save(f"e/F{depth}/{number}.jpg", stacks[1][depth][number - 1])
                watcher.catch_up()
    assert lab.timings()["e"] == old
    assert [each["planes"] for each in lab.frames("e#2")] == [2] * 6


@pytest.mark.parametrize("order", [1, -1])
def test_a_loose_picture_beside_a_well_is_no_embryo(lab, cleaving, expected, order):
    for pictures, name in [([cleaving[-1]], "e/latest.jpg"), (cleaving, SCOPE.format(1))][::order]:
        lab.film(pictures, name)
        rows = lab.watch(interval=15)
    assert rows == {"e": named(expected[0], "e") | {"frames": 42}}


def test_a_video_that_grows_is_counted_once(lab, cleaving):
    lab.film_video(cleaving[:30], "e/well1.avi")
    lab.watch()
    lab.film_video(cleaving, "e/well1.avi")
    assert (lab.watch()["e"]["frames"], lab.counted) == (41, 11)


def test_a_video_that_is_cut_short_is_flagged_until_it_is_whole(lab, slow):
    path = lab.film_video(slow, "e/well1.avi")
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) * 3 // 4])
    assert "well1.avi is cut short" in lab.watch()["e"]["review"]
    statuses = [each["status"] for each in lab.frames()]
    assert statuses.index("unreadable") == len(statuses) - 1 > 25
    path.write_bytes(whole)
    row = lab.watch()["e"]
    assert (row["frames"], row["review"]) == (41, None)


def test_each_video_is_an_embryo_and_so_is_one_that_replaces_it(lab, cleaving, slow):
    for name, pictures in (("a.avi", cleaving), ("b.avi", slow), ("a.avi", slow)):
        lab.film_video(pictures, f"dish/{name}")
        rows = lab.watch()
    cells = {name: row["cells"] for name, row in rows.items()}
    assert cells == {"dish/a": "5+", "dish/a#2": "2", "dish/b": "2"}


def test_a_playlist_with_a_videos_name_is_not_followed(lab, slow):
    lab.film_video(slow, "e/.real.avi")
    lab.save("e/well1.avi", "ffconcat version 1.0\nfile .real.avi\n")
    lab.watch()
    assert [each["status"] for each in lab.frames()] == ["unreadable"]
