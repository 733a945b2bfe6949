"""What people did lasts through moved folders, further filming and a restored backup."""

import logging
import shutil
import signal
import subprocess
import sys
from datetime import timedelta

import numpy as np
import pytest
from commands import exported, succeed, wait_until, watching
from lab import START, Lab, blurred, changed, onsets, time_file

from edgecount import Log, open_log
from edgecount.log.connection import reading
from edgecount.settings import Settings

TIMED = "/{t:%Y%m%d_%H%M%S}.jpg"
EARLIER = START - timedelta(hours=2)


@pytest.fixture(params=["batch", "live"])
def watch(request, lab):
    """Catches up with a new watcher each time, or with one that keeps running."""
    if request.param == "batch":
        yield lambda: lab.watch(interval=15)
        return
    with lab.watcher(interval=15) as watcher:

        def scan():
            read = []
            watcher._scan(live=True, retry_unreadable=False, on_picture=lambda: read.append(1))
            lab.counted = len(read)
            return lab.timings()

        yield scan


def log_of(lab):
    return Log(Settings(db=lab.db, timezone="UTC"))


def move(lab, old, new):
    (lab.root / new).parent.mkdir(parents=True, exist_ok=True)
    (lab.root / old).rename(lab.root / new)


def copy(lab, old, new):
    """With new file times."""
    shutil.copytree(lab.root / old, lab.root / new, copy_function=shutil.copy)


def unnamed(row):
    return row | {"embryo": None}


def later(pictures, first):
    return [None] * first + list(pictures[first:])


def stored(lab):
    files = [*lab.db.parent.glob("run.db*"), *lab.db.parent.glob("backups/*erasures*")]
    return b"".join(each.read_bytes() for each in files if "replaced" not in each.name)


def work_on(lab, name):
    log = log_of(lab)
    log.correct(name, "t2", frame=7, by="AB")
    log.label(name, "E-1")
    log.set_start(name.partition("/")[0], at=EARLIER)
    return lab.timings()[name]


# Moved folders


@pytest.mark.parametrize("new", ["dish/b", "other/a", "old/2026/dish/a"])
def test_a_moved_folder_keeps_what_people_entered_and_is_not_counted_again(
    lab, watch, cleaving, caplog, new
):
    lab.film(cleaving[:14], "dish/a" + TIMED)
    watch()
    before, own_id = work_on(lab, "dish/a"), log_of(lab).embryo("dish/a").id
    move(lab, "dish/a", new)
    assert (watch(), lab.counted) == ({new: before | {"embryo": new}}, 0)
    assert f"dish/a is now {new}" in caplog.text
    assert (log_of(lab).embryo(new).id, log_of(lab).waiting_starts()) == (own_id, [])
    move(lab, new, "dish/a")
    assert watch() == {"dish/a": before}


@pytest.mark.parametrize(
    "layouts",
    [
        ["{0}/a/F0/{{n}}.jpg", "{0}/a/F15/{{n}}.jpg"],
        ["{0}/WELL1_RUN{{n}}.jpg", "{0}/WELL2_RUN{{n}}.jpg"],
        ["{0}/film.avi"],
    ],
    ids=["planes", "wells", "video"],
)
@pytest.mark.parametrize("overlap", [False, True])
def test_a_dish_is_moved_to_another_disk_and_filmed_on(lab, cleaving, layouts, overlap, tmp_path):
    def film(own, dish, count):
        for at, name in enumerate(each.format(dish) for each in layouts):
            pictures = [data + b"." * at for data in cleaving[:count]]
            (own.film_video if name.endswith("avi") else own.film)(pictures, name)
        return own.watch(interval=15)

    name = min(film(lab, "d1", 12))
    log_of(lab).correct(name, "t2", frame=7, by="AB")
    copy(lab, "d1", "d2")
    if overlap:
        assert len(film(lab, "d2", 14)) == 2 * len(log_of(lab).embryos("d1"))
    shutil.rmtree(lab.root / "d1")
    after, expected = film(lab, "d2", 16), film(Lab(tmp_path / "other"), "d2", 16)
    assert {x: row["frames"] for x, row in after.items()} == dict.fromkeys(expected, 16)
    assert after[min(after)]["t2_frame"] == 7


def test_day_folders_move_together_though_the_first_is_purged(lab, watch, cleaving):
    lab.film(cleaving[:12], "a/{t:%Y-%m-%d}" + TIMED)
    (name,) = watch()
    before = work_on(lab, name)
    shutil.rmtree(lab.root / name)
    move(lab, "a", "b")
    assert watch() == {f"b{name[1:]}": before | {"embryo": f"b{name[1:]}"}}


def test_a_purged_folder_is_moved_and_filmed_on_with_its_time_file(lab, cleaving):
    watch = lab.watch
    lab.film(cleaving[:14], "a/{n}.jpg")
    lab.save("a_timeElapsed.csv", time_file(range(1, 15)))
    before = watch()["a"]
    for number in range(1, 10):
        (lab.root / f"a/{number}.jpg").unlink()
    move(lab, "a", "b")
    assert unnamed(watch()["b"]) == unnamed(before) and before["time_source"] == "time file"
    lab.film(later(cleaving[:16], 14), "b/{n}.jpg")
    assert [row["frames"] for row in watch().values()] == [16]


@pytest.mark.parametrize("name", ["/{n}.jpg", TIMED])
def test_a_folder_that_is_moved_when_empty_carries_on(lab, watch, cleaving, name):
    lab.film(cleaving[:12], "a" + name)
    log_of(lab).correct(*watch(), "t2", frame=7, by="AB")
    shutil.rmtree(lab.root / "a")
    lab.film(later(cleaving[:14], 12), "b" + name)
    assert [(row["frames"], row["t2_frame"]) for row in watch().values()] == [(14, 7)]


def test_a_drop_is_moved_to_another_disk(lab, watch, drop):
    lab.film(drop[:12], "d/{n}.png")
    watch()
    log_of(lab).label("d@2", "E-1")
    log_of(lab).erase("d@3")
    before = list(map(unnamed, lab.timings().values()))
    copy(lab, "d", "e")
    assert len(watch()) == 4
    shutil.rmtree(lab.root / "d")
    assert (list(after := watch()), list(map(unnamed, after.values()))) == (["e", "e@2"], before)


def test_two_wells_exchange_names(lab, watch, cleaving, slow):
    lab.film(cleaving[:14], "a" + TIMED)
    lab.film(slow[:14], "b" + TIMED)
    watch()
    work_on(lab, "a")
    before = lab.timings()
    for old, new in ("ac", "ba", "cb"):
        move(lab, old, new)
    after = watch()
    assert [unnamed(after[x]) for x in sorted(after)] == [unnamed(before[x]) for x in "ba"]


@pytest.mark.parametrize("frames", [1, 14])
def test_the_old_name_is_used_by_another_embryo(lab, watch, cleaving, slow, frames):
    lab.film(cleaving[:14], "a" + TIMED)
    watch()
    before = work_on(lab, "a")
    move(lab, "a", "z")
    lab.film(slow[:frames], "a" + TIMED)
    after = watch()
    assert unnamed(after.pop("z")) == unnamed(before)
    assert [(x, row["frames"], row["label"], row["time_zero"]) for x, row in after.items()] == [
        ("a", frames, None, "first frame")
    ]


def test_a_split_moves_with_its_folder_and_a_moved_root_keeps_names(lab, cleaving, tmp_path):
    lab.film(cleaving[:14], "a/{n}.jpg")
    lab.watch()
    log_of(lab).split("a", frame=6, by="AB")
    move(lab, "a", "b")
    before = lab.watch()
    assert {x: row["frames"] for x, row in before.items()} == {"b": 5, "b#2": 9}
    lab.root = lab.root.rename(tmp_path / "elsewhere")
    assert (lab.watch(), lab.counted) == (before, 0)


def test_wells_that_were_filmed_alike_stay_apart_when_one_is_deleted(lab, watch, slow):
    for count in range(1, 5):
        for well in "ab":
            lab.film(later(slow[:count], count - 1), well + "/{n}.jpg")
            before = watch()
    shutil.rmtree(lab.root / "a")
    assert watch() == before and len(before) == 2


def test_a_running_watcher_follows_a_rename(lab, slow):
    lab.film(slow[:4], "a/{n}.jpg")
    with watching(lab.root, lab.db):
        move(lab, "a", "b")
        lab.film(later(slow[:6], 4), "b/{n}.jpg")
        wait_until(lambda: [(x["embryo"], x["frames"]) for x in exported(lab.db)] == [("b", 6)])


# Erasures


@pytest.mark.parametrize("name", ["/{n}.jpg", TIMED, "/{t:%Y-%m-%d}" + TIMED])
def test_an_erased_embryo_is_filmed_on_and_the_next_is_logged_whole(
    lab, watch, cleaving, slow, caplog, name
):
    caplog.set_level(logging.INFO)
    lab.film(cleaving[:4], "private" + name)
    log_of(lab).erase(*watch())
    moved = changed(cleaving[20:24], lambda grey: np.roll(grey, (9, 12), (0, 1)))
    pictures = [*cleaving[:20], *moved, *slow[:5]]
    for first, end in ((4, 5), (5, 20), (20, 24), (24, 25), (25, 26)):
        lab.film(later(pictures[:end], first), "private" + name)
        assert watch() == {}
    assert b"private" not in stored(lab) and "frames of an erased embryo" in caplog.text
    lab.film(later(pictures, 26), "private" + name)
    assert [row["frames"] for row in watch().values()] == [5]


def test_the_watcher_says_once_that_it_leaves_frames_out(lab, slow, caplog):
    caplog.set_level(logging.INFO)
    lab.film(slow[:2], "e/{n}.jpg")
    with lab.watcher() as watcher:
        watcher.catch_up()
        log_of(lab).erase("e")
        for count in (3, 4):
            lab.film(later(slow[:count], count - 1), "e/{n}.jpg")
            watcher._scan(live=True, retry_unreadable=False)
        assert watcher._heartbeat.state.quiet_seconds < 60
    assert caplog.text.count("erased embryo") == 1


@pytest.mark.parametrize("how", ["renamed", "copied", "purged", "root"])
def test_an_erased_embryo_is_moved_and_filmed_on(lab, cleaving, slow, how, tmp_path):
    lab.film(cleaving[:12], "private/{n}.jpg")
    lab.watch()
    log_of(lab).erase("private")
    new = "private" if how == "root" else "x/y"
    if how == "root":
        lab.root = lab.root.rename(tmp_path / "elsewhere")
    elif how == "renamed":
        move(lab, "private", new)
    else:
        if how == "copied":
            copy(lab, "private", new)
            assert lab.watch() == {}
        shutil.rmtree(lab.root / "private")
    for end in (14, 16):
        lab.film(later(cleaving[:end], end - 2), new + "/{n}.jpg")
        assert lab.watch() == {}
    lab.film(slow[:4], "private/{n}.jpg")
    assert {x: row["frames"] for x, row in lab.watch().items()} == {"private": 4}


def test_an_erased_embryo_is_filmed_on_in_focal_planes(lab, watch, cleaving, slow):
    pictures = [*cleaving[:16], *slow[:5]]
    for first, end in ((0, 12), (12, 21)):
        lab.film(later(pictures[:end], first), "e/F0/{n}.jpg")
        lab.film(later(blurred(pictures[:end], 0.6), first), "e/F15/{n}.jpg")
        if not first:
            log_of(lab).erase(*watch())
    watch()
    assert [(x["frame"], x["planes"]) for x in lab.frames()] == [(n, 2) for n in range(17, 22)]


def test_the_next_embryo_is_logged_on_all_its_days(lab, watch, cleaving, slow):
    name, start = "e/{t:%Y-%m-%d}" + TIMED, START - timedelta(hours=8)
    lab.film(slow[21:25], name, start=start)
    log_of(lab).erase(*watch())
    following = [*[None] * 26, *cleaving[:20]]
    for first, end in ((26, 38), (38, 46)):
        lab.film(later(following[:end], first), name, start=start)
        rows = watch()
    assert [row["frames"] for row in rows.values()] == [20]


def test_a_zygote_that_at_once_replaces_an_erased_one_is_logged(lab, watch, cleaving, slow):
    lab.film(slow[:5], "e/{n}.jpg")
    watch()
    log_of(lab).erase("e")
    lab.film([*slow[:8], *changed(slow[8:12], np.rot90)], "e/{n}.jpg")
    assert watch() == {}
    lab.film(cleaving, "e/{n}.jpg", first=13)
    assert [(row["frames"], row["t2"]) for row in watch().values()] == [(41, 2)]


@pytest.mark.parametrize("erased_at", [4, 24], ids=["one cell", "two cells"])
@pytest.mark.parametrize("way", ["rollover", "folder"])
def test_an_erased_embryo_is_filmed_on_under_numbers_that_begin_again(lab, slow, way, erased_at):
    for at, data in enumerate(slow):
        name = f"e/IMG_{(at - erased_at - 3) % 9999 + 1:04}.jpg"
        if way == "folder":
            name = f"e/{at + 1}.jpg" if at < erased_at else f"next/{at + 1 - erased_at}.jpg"
        lab.save(name, data, START + timedelta(minutes=15 * at))
        if at + 1 == erased_at:
            lab.watch()
            log_of(lab).erase("e")
    assert lab.watch() == {}


@pytest.mark.parametrize("discard", [False, True])
def test_a_later_change_of_interval_is_carried_over_or_listed(lab, slow, caplog, discard):
    lab.film(slow, "e/{n}.jpg")
    lab.watch(interval=15)
    log_of(lab).backup()
    lab.watch(interval=30, change_interval=("e",))
    log_of(lab).restore(discard_later=discard)
    assert lab.timings()["e"]["t2"] == (5 if discard else 10)
    assert ("the change of its interval" in caplog.text) == discard


def test_after_a_long_gap_the_well_holds_another(lab, watch, cleaving, slow):
    lab.film(cleaving[:3], "e" + TIMED)
    log_of(lab).erase(*watch())
    lab.film(slow[:1], "e" + TIMED, start=START + timedelta(weeks=1))
    assert watch()["e"]["frames"] == 1


def test_an_earlier_embryos_bad_pictures_stay_erased_when_its_folder_moves(lab, cleaving, slow):
    blank = changed(slow[:1], np.zeros_like)
    lab.film([*blank, *cleaving[:5], *blurred(cleaving[5:6], 12), b"cut"], "e" + TIMED)
    lab.film(slow[:4], "e" + TIMED, start=START + timedelta(weeks=1))
    later_one = lab.watch()["e#2"]
    log_of(lab).erase("e")
    move(lab, "e", "f")
    lab.film(later(slow[:5], 4), "f" + TIMED, start=START + timedelta(weeks=1))
    assert {x: row["frames"] for x, row in lab.watch().items()} == {"f": later_one["frames"] + 1}


def test_an_erased_video_grows_and_moves(lab, cleaving):
    lab.film_video(cleaving[:10], "private/film.avi")
    log_of(lab).erase(*lab.watch())
    lab.film_video(cleaving[:14], "private/film.avi")
    assert (lab.watch(), lab.counted) == ({}, 4)
    move(lab, "private", "x")
    lab.film_video(cleaving[:16], "x/film.avi")
    assert lab.watch() == {}


def test_a_copy_in_another_well_is_filmed_on(lab, watch, cleaving):
    lab.film(cleaving[:12], "a/{n}.jpg")
    lab.film(cleaving[:4], "b/{n}.jpg")
    watch()
    log_of(lab).erase("a")
    for well in "ab":
        lab.film(later(cleaving[:16], 4), well + "/{n}.jpg")
    move(lab, "a", "c")
    assert {x: row["frames"] for x, row in watch().items()} == {"b": 16}


@pytest.mark.parametrize("name", ["e", "e#2", "e#3"])
def test_erasing_one_part_of_a_split_leaves_the_others(lab, cleaving, name):
    lab.film(cleaving[:15], "e/{n}.jpg")
    lab.watch(interval=15)
    log_of(lab).split("e", frame=6, by="AB")
    log_of(lab).split("e#2", frame=11, by="AB")
    others = {x: (row["frames"], onsets(row)) for x, row in lab.timings().items() if x != name}
    log_of(lab).erase(name)
    move(lab, "e", "f")
    lab.watch(interval=15)
    move(lab, "f", "e")
    after = lab.watch(interval=15)
    assert [(row["frames"], onsets(row)) for row in after.values()] == list(others.values())
    lab.film(later(cleaving[:18], 15), "e/{n}.jpg")
    assert sum(row["frames"] for row in lab.watch().values()) == (10 if name == "e#3" else 13)


def test_an_embryo_is_erased_from_all_its_days(lab, cleaving):
    lab.film(cleaving[:12], "private/{t:%Y-%m-%d}" + TIMED)
    log_of(lab).erase(*lab.watch())
    assert (lab.watch(), lab.counted) == ({}, 0) and b"private" not in stored(lab)


# Drops


def detections(lab):
    with reading(lab.db) as db:
        tables = ("detections", "appearances", "thumbnails", "corrections")
        return [db.execute(f"SELECT count(*) FROM {each}").fetchone()[0] for each in tables]


@pytest.mark.parametrize("name", ["d", "d@2"])
def test_erasing_one_of_a_drop_leaves_the_others(lab, watch, drop, name, tmp_path):
    whole = Lab(tmp_path / "whole")
    whole.film(drop, "d/{n}.png")
    expected = whole.watch(interval=15)
    lab.film(drop[:12], "d/{n}.png")
    before = watch()
    assert len(before) == 3
    log_of(lab).confirm(name, by="AB")
    log_of(lab).erase(name)
    del before[name], expected[name]
    assert lab.timings() == before and detections(lab) == [24, 24, 24, 0]
    for first, end in ((12, 13), (13, 21), (21, len(drop))):
        lab.film(later(drop[:end], first), "d/{n}.png")
        after = watch()
        assert after.keys() == before.keys() and detections(lab)[0] == 2 * end
    # One divides as the dish is put back, and with fewer others round it that may need review.
    for rows in after, expected:
        rows["d@2"] = rows.get("d@2", {}) | {"flags": None, "review": None}
    assert after == expected
    move(lab, "d", "e")
    assert sorted(watch()) == sorted(f"e{each[1:]}" for each in before)


def test_one_erased_from_a_drop_stays_so_the_next_day_and_after_a_restore(lab, drop):
    name, start = "d/{t:%Y-%m-%d}/{t:%Y%m%d_%H%M%S}.png", START - timedelta(hours=1)
    lab.film(drop[:10], name, start=start)
    first, *others = lab.watch()
    log_of(lab).backup()
    log_of(lab).erase(first)
    lab.film(later(drop[:16], 10), name, start=start)
    before = lab.watch()
    assert list(before) == others and detections(lab)[0] == 32
    lab.db.unlink()
    log_of(lab).restore()
    assert list(lab.timings()) == others and lab.watch() == before


def test_the_next_drop_in_the_dish_is_logged_whole(lab, drop):
    lab.film(drop[:28], "d" + TIMED.replace("jpg", "png"))
    lab.watch()
    log_of(lab).erase("d@2")
    following = [data + b"." for data in drop[:10]]
    lab.film(following, "d" + TIMED.replace("jpg", "png"), start=START + timedelta(weeks=1))
    assert sorted(row["frames"] for row in lab.watch().values()) == [10, 10, 10, 28, 28]


# Restoring


def backed_up(lab, cleaving, slow):
    lab.film(cleaving[:8], "a" + TIMED)
    lab.film(slow[:8], "private" + TIMED)
    lab.watch()
    log = log_of(lab)
    log.confirm("private", by="private")
    log.did_not_happen("a", "t5", by="CD")
    log.backup()
    return log


@pytest.mark.parametrize("state", ["sound", "damaged", "missing"])
def test_an_erasure_outlasts_a_restore(lab, cleaving, slow, caplog, state):
    log = backed_up(lab, cleaving, slow)
    move(lab, "private", "private2")
    lab.watch()
    log.erase("private2")
    if state != "sound":
        lab.db.unlink() if state == "missing" else lab.db.write_bytes(b"?" * 9000)
    log.restore()
    assert ("cannot be carried over or listed" in caplog.text) == (state != "sound")
    assert list(lab.timings()) == ["a"] and b"private" not in stored(lab)
    lab.film(later(slow[:10], 8), "private2" + TIMED)
    assert list(lab.watch()) == ["a"]


def later_work(lab, log, cleaving, slow):
    lab.film(cleaving[:20], "a" + TIMED)
    lab.film([data + b"." for data in slow[:6]], "new/{n}.jpg")
    lab.watch()
    log.undo("a", "t5", by="AB")
    log.correct("a", "t3", frame=15, by="AB", why="a hidden cell")
    log.split("private", frame=5, by="AB")
    log.label("private#2", "E-2")
    log.label("new", "E-3")
    log.confirm("new", by="AB")
    log.set_start("a", at=EARLIER)


def test_later_work_is_carried_over_though_its_pictures_have_gone(lab, cleaving, slow, caplog):
    log = backed_up(lab, cleaving, slow)
    later_work(lab, log, cleaving, slow)
    move(lab, "a", "b")
    before, ids = lab.watch(), [each.id for each in log.embryos()]
    shutil.rmtree(lab.root)
    log.restore()
    assert (lab.timings(), [each.id for each in log.embryos()]) == (before, ids)
    assert "Not carried" not in caplog.text


@pytest.mark.parametrize("undone", [False, True])
def test_a_merge_and_its_undoing_are_carried_over(lab, cleaving, slow, undone):
    lab.film(cleaving[:6], "a" + TIMED)
    lab.film(slow[:6], "b" + TIMED, start=START + timedelta(hours=5))
    lab.watch()
    steps = [lambda: log_of(lab).merge("a", "b", by="AB"), log_of(lab).backup]
    for step in steps if undone else steps[::-1]:
        step()
    if undone:
        log_of(lab).undo_merge("a", by="AB")
    before = lab.timings()
    log_of(lab).restore()
    assert lab.timings() == before and len(before) == 1 + undone


def test_later_work_can_be_discarded_and_is_then_listed(lab, cleaving, slow):
    log = backed_up(lab, cleaving, slow)
    before = lab.timings()["a"]
    later_work(lab, log, cleaving, slow)
    log.erase("private")
    said = succeed("restore", "--discard-later", "--db", lab.db).stderr
    for words in ("a: t3 corrected at frame 15, by AB", "a: the undoing by AB", "a: the start"):
        assert f"Not carried over, for {words}" in said
    assert "new: the label 'E-3'" in said
    assert lab.timings()["a"] == before
    assert sorted(row["frames"] for row in lab.timings().values()) == [4, 8]


def test_a_log_that_was_counted_afresh_gives_its_work_and_takes_none(lab, cleaving, slow, tmp_path):
    log = backed_up(lab, cleaving, slow)
    backup = log.backup(tmp_path / "copy.db")
    lab.db = tmp_path / "again/run.db"
    lab.film([data + b"." for data in slow[:2]], "0/{n}.jpg")
    lab.watch()
    log_of(lab).label("a", "E-1")
    log_of(lab).restore(backup)
    own = open_log(lab.db).embryo("E-1")
    assert (own.name, own.events["t5"].checked, len(lab.watch())) == ("a", True, 3)


_KILLED_AT_THE_LAST_STEP = """
import os, pathlib, signal, sys, edgecount
replace = pathlib.Path.replace
def killing(path, target):
    if str(target) == sys.argv[1]:
        os.kill(os.getpid(), signal.SIGKILL)
    return replace(path, target)
pathlib.Path.replace = killing
edgecount.open_log(sys.argv[1]).restore()
"""


def test_a_restore_that_is_killed_loses_nothing(lab, cleaving, slow):
    log = backed_up(lab, cleaving, slow)
    before = work_on(lab, "a")
    killed = subprocess.run([sys.executable, "-c", _KILLED_AT_THE_LAST_STEP, lab.db], check=False)
    assert killed.returncode == -signal.SIGKILL and lab.timings()["a"] == before
    log.restore()
    assert lab.timings()["a"] == before
