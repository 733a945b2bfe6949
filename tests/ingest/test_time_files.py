"""Time files as they come, grow, are mended and are left behind."""

import shutil
from datetime import timedelta

import pytest
from lab import START, hours, time_file

ALL = range(1, 42)
SCOPE = "e/D2020.01.01_S000{}_I001_WELL7_RUN{{n}}.jpeg"


@pytest.fixture
def t2(batch_result):
    """Of the slow embryo, from its first frame."""
    return batch_result[0][1]["t2"]


@pytest.mark.parametrize(
    ("place", "used"),
    [
        ("set/e_timeElapsed.csv", True),
        ("set/e/E_TIMEELAPSED.CSV", True),
        ("set/e/timestamps.txt", True),
        ("set/e/exported-as_timeElapsed.csv", True),
        ("set_time_elapsed/e_timeElapsed.csv", True),
        ("set/other_timeElapsed.csv", False),
        ("other/e_timeElapsed.csv", False),
        ("set/e/WELL3_timeElapsed.csv", False),
        ("set/e/cleavage_times.csv", False),
    ],
)
def test_where_a_time_file_may_lie(lab, slow, place, used):
    lab.film(slow[:4], "set/e/{n}.jpg")
    lab.save(place, time_file(range(1, 5)))
    assert lab.watch()["set/e"]["time_source"] == ("time file" if used else None)


@pytest.mark.parametrize("outside", ["beside", "times"])
def test_a_time_file_outside_the_watched_folder(lab, slow, tmp_path, outside):
    lab.film(slow[:4], "{n}.jpg" if outside == "beside" else "set/frames/{n}.jpg")
    folder = tmp_path if outside == "beside" else tmp_path / "elsewhere"
    folder.mkdir(exist_ok=True)
    (folder / "frames_timeElapsed.csv").write_text(time_file(range(1, 5)))
    (row,) = lab.watch(times=folder if outside == "times" else None).values()
    assert row["time_source"] == "time file"


def test_a_time_file_never_goes_to_a_namesake_or_another_well(lab, slow):
    for name in ("a/w/{n}.jpg", "b/w/{n}.jpg", "c/WELL1_{n}.jpg", "c/WELL2_{n}.jpg"):
        lab.film(slow[:4], name)
    for name in ("a/w", "times/w", "c/WELL2"):
        lab.save(f"{name}_timeElapsed.csv", time_file(range(1, 5)))
    timed = [name for name, row in lab.watch().items() if row["time_source"]]
    assert timed == ["a/w", "c/WELL2"]


def test_late_and_mended_times_apply_with_no_recounting_and_outlive_the_files(lab, slow, t2):
    lab.film(slow, "e/{n}.jpg")
    lab.watch(interval=15)
    for first_hour in (1.5, 12):
        path = lab.save("e_timeElapsed.csv", time_file(ALL, first_hour))
        assert (lab.watch()["e"]["t2"], lab.counted) == (t2 + first_hour, 0)
    path.unlink()
    assert lab.watch()["e"]["t2"] == t2 + 12


def test_once_its_pictures_have_gone_an_embryo_takes_a_first_file_but_no_other(lab, slow, t2):
    lab.film(slow, "e/{n}.jpg")
    lab.watch(interval=15)
    shutil.rmtree(lab.root / "e")
    for first_hour in (1.5, 12):
        lab.save("e_timeElapsed.csv", time_file(ALL, first_hour))
        assert lab.watch()["e"]["t2"] == t2 + 1.5
    assert lab.watch(confirm_times=("e",))["e"]["t2"] == t2 + 12


@pytest.mark.parametrize("file_first", [False, True])
def test_the_next_slides_file_leaves_a_well_that_it_does_not_use(lab, slow, t2, file_first):
    for well in (1, 2):
        lab.film(slow, f"d/S0001_WELL{well}_RUN{{n}}.jpg", dated=True)
    lab.save("d_timeElapsed.csv", time_file(ALL), START + timedelta(hours=10))
    old = lab.watch()
    lab.save("d_timeElapsed.csv", time_file(ALL, 3), START + timedelta(days=9))
    if file_first:
        lab.watch()
    lab.film(slow[1:], "d/S0002_WELL1_RUN{n}.jpg", 2, START + timedelta(days=4), dated=True)
    rows = lab.watch()
    assert (rows.pop("d/WELL1#2")["t2"], rows) == (t2 + 3, old)


def test_a_misnamed_file_that_is_renamed_or_deleted_is_let_go(lab, slow):
    for name in "abc":
        lab.film(slow, name + "/{n}.jpg", dated=True)
    misnamed = lab.save("a_timeElapsed.csv", time_file(ALL))
    refused = lab.save("c_timeElapsed.csv", time_file(range(1, 200)))
    lab.watch()
    misnamed.rename(lab.root / "b_timeElapsed.csv")
    refused.unlink()
    sources = [row["time_source"] for row in lab.watch().values()]
    assert sources == ["file time", "time file", "file time"]


def test_a_finished_run_keeps_its_file_when_the_counter_begins_again(lab, cleaving, slow, t2):
    name = "e/{t:%Y%m%d_%H%M%S}_{n}.jpg"
    lab.film(cleaving, name, dated=True)
    lab.save("e_timeElapsed.csv", time_file(ALL), START + timedelta(hours=10))
    old = lab.watch()["e"]
    lab.film(slow, name, start=START + timedelta(days=1), dated=True)
    rows = lab.watch()
    assert (rows["e"], rows["e#2"]["t2"]) == (old, t2)


def test_a_time_that_sticks_is_not_given_to_a_division(lab, slow):
    lab.film(slow, "e/{n}.jpg")
    stuck = "".join(f"{n},4.75\n" for n in range(15, 42))
    lab.save("e_timeElapsed.csv", time_file(range(1, 15)) + stuck)
    row = lab.watch()["e"]
    assert (row["t2"], row["t2_frame"], row["flags"]) == (None, 21, ["needs-review"])


def test_an_interval_that_is_given_wins_and_is_doubted_where_it_disagrees(lab, slow, t2):
    lab.film(slow, "e/{n}.jpg")
    lab.save("e_timeElapsed.csv", time_file(ALL))
    row = lab.watch(interval=15)["e"]
    assert (row["t2"], row["time_source"], row["review"]) == (t2, "interval", None)
    row = lab.watch(interval=20, change_interval=("e",))["e"]
    assert "15 minutes apart, and not 20" in row["review"]


def test_times_join_on_the_frame_number_and_may_repeat_at_the_end(lab, slow, t2):
    lab.film([*slow[:4], None, *slow[5:]], "e/{n}.jpg")
    lab.save("e_timeElapsed.csv", time_file(range(1, 39)) + "39,10.75\n40,10.75\n41,10.75\n")
    row = lab.watch()["e"]
    assert (row["frames"], row["t2"], row["review"]) == (40, t2 + 1.5, None)


def test_a_frame_with_no_row_gets_no_invented_time(lab, slow, batch_result):
    divides = batch_result[0][1]["t2_frame"]
    lab.film(slow, "e/{n}.jpg")
    lab.save("e_timeElapsed.csv", time_file(n for n in ALL if n != divides))
    row = lab.watch()["e"]
    assert (row["t2"], row["t2_frame"]) == (None, divides)
    assert row["t2_low"] < row["t2_high"] and "no capture time" in row["review"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (time_file(range(1, 71)), "70 rows for 41 frames"),
        (time_file(range(1, 21)), "20 rows for 41 frames"),
        (time_file(range(41)), "counts frames from 0"),
        (time_file(ALL).replace("20,6.25", "20,soon"), "line 21: 'soon'"),
        ("#" * 6 * 10**6, "limit of 5 MB"),
    ],
    ids=["long", "short", "from 0", "a word", "huge"],
)
def test_a_file_that_does_not_fit_leaves_hours_empty_with_the_cause(lab, slow, text, cause):
    lab.film(slow, "e/{n}.jpg", dated=True)
    lab.save("e_timeElapsed.csv", text)
    row = lab.watch()["e"]
    assert (hours(row), row["flags"]) == ([None] * 4, ["needs-review"])
    assert cause in row["review"]


def test_a_live_file_may_run_far_ahead(lab, slow, t2):
    for frames in (29, 30):
        lab.film(slow[:frames], "e/{n}.jpg")
        lab.save("e_timeElapsed.csv", time_file(range(1, frames + 50)))
        row = lab.watch()["e"]
    assert row["t2"] == t2 + 1.5


@pytest.mark.parametrize("slide", [1, 2])
def test_the_last_embryos_time_file_is_not_the_next_ones(lab, cleaving, slow, slide, t2):
    lab.film(cleaving, SCOPE.format(1), dated=True)
    lab.save("e_timeElapsed.csv", time_file(ALL), START + timedelta(hours=10))
    old = lab.watch()["e"]
    lab.film(slow, SCOPE.format(slide))
    rows = lab.watch()
    assert (rows["e"], rows["e#2"]["t2"]) == (old, None)
    assert "another embryo's" in rows["e#2"]["review"]
    lab.save("e_timeElapsed.csv", time_file(ALL, 3))
    rows = lab.watch()
    assert (rows["e"], rows["e#2"]["t2"]) == (old, t2 + 3)


@pytest.mark.parametrize("slide", [1, 2])
def test_the_next_embryos_time_file_may_come_before_its_frames(lab, cleaving, slow, slide, t2):
    lab.film(cleaving, SCOPE.format(1), dated=True)
    lab.save("e_timeElapsed.csv", time_file(ALL), START + timedelta(hours=10))
    old = lab.watch()["e"]
    lab.save("e_timeElapsed.csv", time_file(ALL, 3))
    lab.watch()
    lab.film(slow, SCOPE.format(slide))
    rows = lab.watch()
    assert (rows["e"], rows["e#2"]["t2"]) == (old, t2 + 3)


def test_one_time_file_for_two_slides_goes_to_neither(lab, cleaving, slow):
    lab.film(cleaving, SCOPE.format(1))
    lab.film(slow, SCOPE.format(2))
    lab.save("e_timeElapsed.csv", time_file(ALL))
    assert [row["time_source"] for row in lab.watch().values()] == [None, None]


def test_a_file_that_returns_under_its_right_name_leaves_the_wrong_embryo(lab, slow, tmp_path):
    for name in "AB":
        lab.film(slow[:5], name + "/{n}.jpg")
    path = lab.save("A_timeElapsed.csv", time_file(range(1, 6)))
    with lab.watcher() as watcher:
        for place in (tmp_path / "away", lab.root / "B_timeElapsed.csv"):
            watcher.catch_up()
            watcher.catch_up()
            path = path.rename(place)
        watcher.catch_up()
    assert [row["time_source"] for row in lab.timings().values()] == [None, "time file"]
