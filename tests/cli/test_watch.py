import os
import shutil

import cv2
import numpy as np
import pytest
from commands import both_tables, exported, refusal, watch_once


def by_file(db, embryo):
    return {row["file"]: row for row in exported(db, "frames") if row["embryo"] == embryo}


def test_simulated_divisions_are_found(batch_result, recordings):
    timings, frames = batch_result
    assert [row["embryo"] for row in timings] == ["well2", "well10"]
    for row in timings:
        for cells in range(2, 6):
            true = recordings[row["embryo"]].first_frame_with(cells)
            assert row[f"t{cells}_frame"] == (true and pytest.approx(true, abs=1))
    assert [(row["frame"], row["hours"]) for row in frames[:41]] == [
        (number, (number - 1) / 4) for number in range(1, 42)
    ]


def test_a_restart_repeats_nothing_even_if_every_file_is_touched(own_dish, db, batch_result):
    watch_once(own_dish, db)
    for path in own_dish.rglob("*.jpg"):
        os.utime(path, (0, 0))
    watch_once(own_dish, db)
    assert both_tables(db) == batch_result


def test_a_logged_file_is_not_read_again(own_dish, db, batch_result):
    watch_once(own_dish, db)
    path = own_dish / "well2/frame9.jpg"
    before = path.stat()
    path.write_bytes(bytes(before.st_size))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    watch_once(own_dish, db)
    assert both_tables(db) == batch_result


def test_a_moved_folder_carries_on_and_deleted_frames_stay_logged(own_dish, db, batch_result):
    watch_once(own_dish, db)
    moved = own_dish.rename(own_dish.with_name("moved"))
    (moved / "well2/frame7.jpg").unlink()
    watch_once(moved, db)
    assert both_tables(db) == batch_result


def test_bad_files_get_a_reason_and_are_counted_once_mended(own_dish, dish, db, batch_result):
    well = own_dish / "well10"
    whole = (well / "frame3.jpg").read_bytes()
    (well / "frame3.jpg").write_bytes(whole[:-900])
    (well / "frame4.jpg").write_bytes(whole[:-900] + bytes(900))
    (well / "frame5.jpg").write_bytes(b"")
    cv2.imwrite(str(well / "frame6.jpg"), np.zeros((240, 240), np.uint8))
    assert "frame3.jpg" in watch_once(own_dish, db).stderr
    rows = [by_file(db, "well10")[f"frame{number}.jpg"] for number in range(3, 7)]
    assert [row["status"] for row in rows] == ["unreadable"] * 3 + ["no-embryo"]
    assert all(row["reason"] and row["cells"] is None for row in rows)
    shutil.copytree(dish, own_dish, dirs_exist_ok=True)
    watch_once(own_dish, db)
    assert both_tables(db) == batch_result


def test_hours_wait_for_an_interval_which_is_then_remembered(dish, db, batch_result):
    assert "--interval" in watch_once(dish, db, "--backend", "cpu").stderr
    row = exported(db)[0]
    assert (row["t2"], row["time_source"]) == (None, None)
    assert row["t2_frame"] == batch_result[0][0]["t2_frame"]
    watch_once(dish, db)
    watch_once(dish, db, "--backend", "cpu")
    assert both_tables(db) == batch_result


def test_frames_in_the_watched_folder_take_its_name(dish, db):
    watch_once(dish / "well2", db)
    assert [row["embryo"] for row in exported(db)] == ["well2"]


def test_two_wells_that_the_names_do_not_explain_wait_for_a_pattern(
    dish, db, tmp_path, batch_result
):
    (tmp_path / "both").mkdir()
    for path in dish.rglob("*.jpg"):
        shutil.copy(path, tmp_path / "both" / f"{path.parent.name[4:]}_{path.name}")
    watch_once(tmp_path / "both", db)
    (row,) = exported(db)
    assert (row["frames"], row["t2_frame"], row["flags"]) == (82, None, ["needs-review"])
    assert "two wells" in row["review"] and "pattern" in row["review"]
    watch_once(tmp_path / "both", db, "--interval", 15, "--pattern", "{well}_frame{frame}.jpg")
    names = ("both/2", "both/10")
    assert exported(db) == [
        row | {"embryo": name} for row, name in zip(batch_result[0], names, strict=True)
    ]


def test_the_cameras_folder_is_never_written_to(own_dish, db):
    def listing():
        return {path: path.stat().st_mtime_ns for path in [own_dish, *own_dish.rglob("*")]}

    before = listing()
    watch_once(own_dish, db)
    assert "outside" in refusal("watch", own_dish, "--once", "--db", own_dish / "run.db")
    assert "outside" in refusal("export", "--db", db, "--out", own_dish / "times.csv")
    assert listing() == before


@pytest.mark.parametrize("interval", ["0", "-5", "nan", "inf", "soon"])
def test_an_impossible_interval_is_refused(dish, db, interval):
    assert "--interval" in refusal("watch", dish, "--db", db, f"--interval={interval}")


def test_a_missing_folder_or_model_is_named(dish, db, tmp_path):
    missing = tmp_path / "missing"
    assert str(missing) in refusal("watch", missing, "--db", db)
    assert str(missing) in refusal("watch", dish, "--db", db, "--model", missing)
    assert not db.exists()
