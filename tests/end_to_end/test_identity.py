"""Which frames are whose: drops, swaps, new folders, and a person's word."""

import shutil
from datetime import timedelta

import cv2
import numpy as np
import pytest
from commands import refusal, succeed
from lab import START, Lab, changed, hours, onsets, pixels

from edgecount import open_log
from edgecount.simulate.arrangement import Layout
from edgecount.simulate.drop import SimulatedDrop
from edgecount.simulate.optics import Contrast

DIVISIONS = ((2,), (3,), (4,), (5,))  # in hours, so each embryo is known by its t2
live_and_in_batch = pytest.mark.parametrize("live", [False, True], ids=["batch", "live"])


def film(lab, pictures, name, live, minutes=15, **settings):
    """`name` is as for `Lab.film`, and may use `day` and `n_today`, with 15 frames a day."""
    with lab.watcher(**settings) as watcher:
        for at, data in enumerate(pictures):
            own = name.replace("{day}", str(at // 15 + 1)).replace("{n_today}", str(at % 15 + 1))
            lab.film([data], own, at + 1, START + timedelta(minutes=minutes * at), dated=True)
            if live:
                watcher.catch_up()
        watcher.catch_up()
    return lab.timings()


def codes(lab, name):
    return [flag.code for flag in open_log(lab.db).embryo(name).flags]


def jpegs(images):
    return [cv2.imencode(".jpg", each)[1].tobytes() for each in images]


@pytest.fixture(scope="module")
def expected(batch_result):
    return batch_result[0]


def drop_frames(layout, seed=1):
    options = {"hours": 7, "put_back": (11,), "contrast": Contrast.BRIGHT_FIELD}
    return list(SimulatedDrop(seed, 4, layout, division_hours=DIVISIONS, **options).frames())


@pytest.fixture(scope="module")
def drop():
    return drop_frames(Layout.LOOSE)


def in_order_of_naming(frames):
    """The true t2 of each embryo, the one that is first nearest the middle first."""
    image, circles = frames[0]
    apart = [np.hypot(x - image.shape[1] / 2, y - image.shape[0] / 2) for x, y, _ in circles]
    return [DIVISIONS[at][0] for at in np.argsort(apart)]


def t2s(rows):
    return [row["t2"] for row in rows.values()]


@live_and_in_batch
@pytest.mark.parametrize("layout", Layout)
def test_each_embryo_of_a_drop_has_its_own_row_though_the_dish_is_moved(lab, layout, live):
    frames = drop_frames(layout)
    rows = film(lab, jpegs(each.image for each in frames), "drop/{epoch}.jpg", live)
    assert list(rows) == ["drop", "drop@2", "drop@3", "drop@4"]
    assert t2s(rows) == pytest.approx(in_order_of_naming(frames), abs=0.26)
    assert {code for name in rows for code in codes(lab, name)} <= {"may-have-happened"}


def test_edits_reach_one_embryo_of_a_drop_and_a_start_reaches_all(lab, drop):
    pictures = jpegs(each.image for each in drop)
    before = film(lab, pictures[:26], "drop/{epoch}.jpg", live=False)
    log = open_log(lab.db, timezone="UTC")
    log.correct("drop@3", "t2", frame=6, by="AB")
    log.label("drop@2", "E-2")
    after = film(lab, pictures, "drop/{epoch}.jpg", live=False)
    assert t2s(after) == [1.25 if name == "drop@3" else row["t2"] for name, row in before.items()]
    assert [row["label"] for row in after.values()] == [None, "E-2", None, None]
    assert len(log.set_start("drop", at=START - timedelta(hours=20))) == 4
    assert log.undo("drop@3", "t2", by="AB").hours("t2") == before["drop@3"]["t2"] + 20


def test_a_drop_that_at_once_replaces_another_has_its_own_names_zero_and_start(lab, drop):
    following = drop_frames(Layout.LOOSE, seed=2)
    film(lab, jpegs(each.image for each in drop + following), "drop/{epoch}.jpg", live=False)
    rows = lab.timings()
    later = {name: row for name, row in rows.items() if "#2" in name}
    assert (len(rows), list(later)) == (8, ["drop#2", "drop#2@2", "drop#2@3", "drop#2@4"])
    assert t2s(later) == pytest.approx(in_order_of_naming(following), abs=0.26)
    given = open_log(lab.db, timezone="UTC").set_start("drop", at=START - timedelta(hours=20))
    assert [each.name for each in given] == ["drop", "drop@2", "drop@3", "drop@4"]


def test_an_embryo_that_is_missed_at_first_has_its_drops_zero(lab, two):
    a, b = two
    hidden = [np.full_like(each, np.median(each)) for each in b[:4]]
    rows = film(lab, side_by_side(a, hidden + b[4:]), "e/{epoch}.jpg", live=False)
    assert t2s(rows) == pytest.approx([3, 5], abs=0.26)


def side_by_side(left, right):
    return jpegs(np.hstack(pair) for pair in zip(left, right, strict=True))


@pytest.fixture(scope="module")
def two():
    """Each alone, in the same optics."""
    options = {"hours": 7, "contrast": Contrast.BRIGHT_FIELD, "division_hours": DIVISIONS}
    drop = SimulatedDrop(1, 4, **options)
    return [[each.image for each in drop.alone(number)] for number in (1, 3)]


def test_two_embryos_that_change_places_keep_their_own_times(lab, two):
    a, b = two
    rows = film(lab, side_by_side(a[:8] + b[8:], b[:8] + a[8:]), "e/{epoch}.jpg", live=False)
    assert sorted(t2s(rows)) == pytest.approx([3, 5], abs=0.26)
    frames = lab.frames("e")
    assert abs(frames[7]["x"] - frames[8]["x"]) > 2 * frames[7]["r"]


def test_twins_that_might_have_changed_places_both_need_review(lab, two):
    a, _ = two
    across = [np.pad(np.hstack([x, x]), ((len(x) // 2,) * 2, (0, 0)), "edge") for x in a[:8]]
    upright = [np.pad(np.vstack([x, x]), ((0, 0), (len(x) // 2,) * 2), "edge") for x in a[8:]]
    rows = film(lab, jpegs(across + upright), "e/{epoch}.jpg", live=False)
    assert ["maybe-exchanged" in codes(lab, name) for name in rows] == [True, True]


def test_a_zygote_that_is_replaced_beside_another_needs_review(lab, two):
    a, b = two
    film(lab, side_by_side(b, a[:5] + [np.flipud(each) for each in b[5:]]), "e/{epoch}.jpg", False)
    assert sorted("sudden-change" in codes(lab, name) for name in ("e", "e@2")) == [False, True]


def test_a_person_can_exchange_two_tracks(lab, two):
    film(lab, side_by_side(*two), "e/{epoch}.jpg", live=False)
    log, before = open_log(lab.db), t2s(lab.timings())
    assert "same time" in refusal("merge", "e", "e@2", "--by", "AB", "--db", lab.db)
    assert [x.name for name in ("e", "e@2") for x in log.split(name, frame=6, by="AB")] == [
        *("e", "e@3", "e@2", "e@4")
    ]
    log.merge("e", "e@4", by="AB")
    log.merge("e@3", "e@2", by="AB")
    rows = lab.timings()
    assert (list(rows), t2s(rows)) == (["e", "e@2"], before[::-1])


@live_and_in_batch
def test_a_swap_at_one_cell_needs_review_until_it_is_split(lab, cleaving, slow, expected, live):
    rows = film(lab, slow[:9] + cleaving, "e/{epoch}.jpg", live)
    assert "looks different from frame 10" in rows["e"]["review"]
    succeed("split", "e", "--frame", 10, "--by", "AB", "--db", lab.db)
    split = lab.timings()
    assert (split["e"]["frames"], split["e"]["review"]) == (9, None)
    assert (hours(split["e#2"]), split["e#2"]["review"]) == (
        hours(expected[0]),
        expected[0]["review"],
    )
    succeed("split", "e#2", "--undo", "--by", "AB", "--db", lab.db)
    assert lab.timings() == rows


@live_and_in_batch
def test_one_cell_after_many_with_no_break_is_another_embryo(lab, cleaving, slow, expected, live):
    rows = film(lab, cleaving + slow, "e/{epoch}.jpg", live)
    assert [(hours(x), x["review"]) for x in rows.values()] == [
        (hours(x), x["review"]) for x in expected
    ]


@live_and_in_batch
@pytest.mark.parametrize(
    ("name", "interval"),
    [
        ("e/{t:%Y-%m-%d}/{t:%H-%M_%Y-%m-%d}.jpg", None),
        ("e/{t:%Y-%m-%d}/{t:%H-%M-%S}.jpg", None),
        ("{t:%d.%m.%Y}/e/{epoch}.jpg", None),
        ("e/Day {day}/{n_today}.jpg", None),
        ("day{day}/dish/WELL1_RUN{n}.jpg", 15),
        ("e/10{day}CANON/IMG_{n:04}.jpg", None),
        ("part{day}/{epoch}.jpg", None),
    ],
)
def test_an_embryo_carries_on_in_a_new_folder(lab, cleaving, expected, name, interval, live):
    (row,) = film(lab, cleaving, name, live, interval=interval).values()
    assert row == expected[0] | {key: row[key] for key in ("embryo", "time_source")}


@pytest.mark.parametrize("days", [(1, 2, 3), (3, 1, 2), (2, 3, 1), (1, 3, 2)])
def test_days_with_no_clock_join_in_any_order_and_keep_corrections(lab, cleaving, expected, days):
    for day in days:
        lab.film(cleaving[15 * (day - 1) : 15 * day], f"e/day{day}/{{n}}.jpg")
        lab.watch(interval=15)
        if day == 1:
            name = next(x["embryo"] for x in lab.frames() if x["folder"] == "e/day1")
            open_log(lab.db).correct(name, "t2", frame=5, by="AB")
    (row,) = lab.timings().values()
    assert onsets(row) == [5, *onsets(expected[0])[1:]]


@pytest.mark.parametrize(("middle_day", "doubts"), [(24, []), (20, ["unknown-pause"])])
def test_a_day_with_no_clock_needs_review_if_it_is_short(lab, slow, middle_day, doubts):
    for day, pictures in enumerate((slow[:8], slow[8 : 8 + middle_day], slow[32:]), 1):
        lab.film(pictures, f"e/day{day}/{{n}}.jpg")
    assert list(lab.watch(interval=60)) == ["e/day1"]
    assert [code for code in codes(lab, "e/day1") if code == "unknown-pause"] == doubts


def test_a_first_day_of_one_frame_is_time_zero(lab, slow):
    lab.film(slow, "e/{t:%Y%m%d}/{t:%Y%m%d_%H%M}.jpg", start=START + timedelta(minutes=80))
    assert [(row["t2"], row["review"]) for row in lab.watch().values()] == [(5, None)]


def test_a_copy_of_day_folders_leaves_the_original_whole(lab, cleaving):
    film(lab, cleaving, "e/day{day}/{epoch}.jpg", live=False)
    open_log(lab.db).correct("e/day1", "t4", frame=26, by="AB")
    before = lab.timings()["e/day1"]
    shutil.copytree(lab.root / "e", lab.root / "copy/e")
    rows = lab.watch()
    assert rows.pop("e/day1") == before
    assert [(row["frames"], row["corrections"]) for row in rows.values()] == [(41, None)]


def test_the_dry_run_shows_days_as_one_embryo(lab, slow):
    film(lab, slow, "e/{t:%Y%m%d}/{epoch}.jpg", live=False)
    rows = succeed("watch", lab.root, "--dry-run").stdout.splitlines()[1:]
    assert {row.split()[1] for row in rows if ".jpg" in row} == {"e/20260302"}


def test_the_next_days_folder_may_hold_the_next_experiment(lab, cleaving, slow, expected):
    lab.film(cleaving, "2026-03-02/e/{n}.jpg")
    lab.film(slow, "2026-03-03/e/{n}.jpg")
    rows = lab.watch(interval=15)
    assert list(rows.values()) == [
        row | {"embryo": f"2026-03-0{day}/e"} for day, row in zip((2, 3), expected, strict=True)
    ]


def test_another_embryo_in_the_next_days_folder_is_in_doubt_until_merged(lab, cleaving, slow):
    film(lab, slow[:15] + cleaving[:15], "e/day{day}/{epoch}.jpg", live=False)
    assert codes(lab, "e/day2")[0] == "maybe-same"
    merged = open_log(lab.db).merge("e/day2", "e/day1", by="AB")
    assert (merged.name, merged.hours("t2")) == ("e/day1", (15 + 8) / 4)
    assert not {"maybe-same", "sudden-change"} & set(codes(lab, "e/day1"))


def test_copies_of_one_recording_in_two_wells_stay_two(lab, slow):
    with lab.watcher() as watcher:
        for at, data in enumerate(slow[:6]):
            for well in (1, 2):
                time = START + timedelta(minutes=15 * at, seconds=20 * well)
                lab.film([data], f"well{well}/{{epoch}}.jpg", start=time)
                watcher.catch_up()
    assert [row["frames"] for row in lab.timings().values()] == [6, 6]


def test_a_merge_lasts_as_filming_goes_on_and_can_be_undone(lab, cleaving, expected):
    lab.film(cleaving[:12], "monday/{n}.jpg")
    lab.film(cleaving[12:30], "tuesday/{n}.jpg")
    lab.watch(interval=15)
    log = open_log(lab.db)
    log.label("tuesday", "E-7")
    log.correct("tuesday", "t3", frame=4, by="AB")
    succeed("merge", "E-7", "monday", "--by", "AB", "--db", lab.db)
    lab.film(cleaving[12:], "tuesday/{n}.jpg")
    ((name, row),) = lab.watch(interval=15).items()
    assert (name, row["label"], row["frames"]) == ("monday", "E-7", 41)
    assert onsets(row) == [expected[0]["t2_frame"], 16, *onsets(expected[0])[2:]]
    succeed("merge", "monday", "--undo", "--by", "AB", "--db", lab.db)
    rows = lab.timings()
    assert [(name, x["frames"]) for name, x in rows.items()] == [("monday", 12), ("tuesday", 29)]
    assert [(row["t3_frame"], row["label"]) for row in rows.values()] == [(None, None), (4, "E-7")]


def test_a_split_lasts_and_each_part_keeps_its_corrections(lab, cleaving):
    lab.film(cleaving[:30], "e/{n}.jpg")
    lab.watch(interval=15)
    log = open_log(lab.db)
    log.correct("e", "t2", frame=8, by="AB")
    log.correct("e", "t4", frame=26, by="AB")
    log.split("e", frame=14, by="AB")
    lab.film(cleaving, "e/{n}.jpg")
    first, second = lab.watch(interval=15).values()
    assert (first["frames"], onsets(first)) == (13, [8, None, None, None])
    assert (second["frames"], second["t4_frame"]) == (28, 26)
    assert log.merge("e", "e#2", by="AB").frame_count == 41


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("split", "well2", "--frame", 1), "from 2 to 41"),
        (("split", "well2", "--frame", 42), "from 2 to 41"),
        (("split", "well2"), "--frame"),
        (("split", "well2", "--undo"), "no split to undo"),
        (("split", "nobody", "--frame", 3), "no embryo"),
        (("merge", "well2"), "two embryos"),
        (("merge", "well2", "well2"), "two embryos"),
        (("merge", "well2", "--undo"), "no merge to undo"),
    ],
)
def test_a_split_or_merge_that_cannot_be_is_refused(dish_log, db, words, cause):
    stored = shutil.copy(dish_log, db).read_bytes()
    assert cause in refusal(*words, "--by", "AB", "--db", db)
    assert db.read_bytes() == stored


def test_wells_that_were_filmed_side_by_side_cannot_be_merged(lab, cleaving, slow):
    lab.film(slow[:9], "a/{epoch}.jpg")
    lab.film(cleaving[:9], "b/{epoch}.jpg")
    before = lab.watch()
    assert "same time" in refusal("merge", "a", "b", "--by", "AB", "--db", lab.db)
    assert lab.watch() == before


@pytest.fixture(scope="module")
def mice(real_pictures, tmp_path_factory):
    """Two real embryos with 28 minutes between frames, and the hours of each alone."""
    pictures = [real_pictures(name)[::4][:85] for name in ("mouse-2", "mouse-3")]
    lab = Lab(tmp_path_factory.mktemp("mice"))
    for name, own in zip("ab", pictures, strict=True):
        lab.film(own, name + "/{n}.jpg")
    return *pictures, [hours(row) for row in lab.watch(interval=28).values()]


@live_and_in_batch
def test_two_real_embryos_in_a_view_that_shifts_by_most_of_their_spacing(lab, mice, live):
    a, b, alone = mice
    views = []
    for at, pair in enumerate(zip(a, b, strict=True)):
        small = (cv2.resize(pixels(x)[60:440, 60:440], (240, 240), interpolation=3) for x in pair)
        left = 160 if at > 32 else 360
        views.append(np.pad(np.hstack(list(small)), ((120, 120), (left, 520 - left)), "median"))
    rows = film(lab, jpegs(views), "drop/{epoch}.jpg", live, minutes=28)
    assert list(rows) == ["drop", "drop@2"]
    assert [hours(row) for row in rows.values()] == [pytest.approx(x, abs=0.5) for x in alone]


@live_and_in_batch
@pytest.mark.parametrize(
    ("leaves", "comes", "away"), [(12, 0, 0), (45, 63, 0), (30, 30, 0), (4, 0, 2)]
)
def test_real_embryos_that_are_swapped_need_review(lab, mice, leaves, comes, away, live):
    a, b, _ = mice
    before = a[:leaves][-12:] + changed(a[:away], np.zeros_like)
    rows = film(lab, before + b[comes:][:12], "e/{epoch}.jpg", live, minutes=28)
    assert f"looks different from frame {len(before) + 1}" in rows["e"]["review"]


def test_a_real_embryo_that_is_turned_and_lit_anew_is_the_same(lab, mice):
    a, _, alone = mice
    after = changed(a[40:], lambda grey: cv2.convertScaleAbs(np.rot90(grey).copy(), alpha=1.6))
    ((name, row),) = film(lab, a[:40] + after, "e/{epoch}.jpg", False, minutes=28).items()
    assert hours(row) == pytest.approx(alone[0], abs=0.5) and "sudden-change" not in codes(
        lab, name
    )
