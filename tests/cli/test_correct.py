import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from commands import exported, refusal, succeed, wait_until, watching
from lab import changed, onsets

from edgecount.model import load_model


@pytest.fixture
def log(dish_log, db):
    return shutil.copy(dish_log, db)


def correct(db, *words, embryo="well2"):
    succeed("correct", embryo, *words, "--by", "AB", "--db", db)
    return next(row for row in exported(db) if embryo in (row["embryo"], row["label"]))


def test_a_correction_moves_the_counts_is_shown_beside_the_automatic_value_and_is_undone(
    log, batch_result
):
    before = batch_result[0][0]
    row = correct(log, "T3", "--frame", 14, "--why", "a cell lay behind")
    assert (row["t3_frame"], row["t3"], row["t3_low"], row["t3_high"]) == (14, 3.25, 3, 3.25)
    assert (row["t3_auto"], row["cc2"]) == (before["t3"], 3.25 - before["t2"])
    assert all(part in row["corrections"] for part in ("AB", "a cell lay behind", "frame 17"))
    assert [each["cells"] for each in exported(log, "frames")[12:14]] == ["2", "3"]
    assert correct(log, "t3", "--frame", 15)["t3_frame"] == 15
    assert correct(log, "t3", "--undo")["t3_frame"] == 14
    assert correct(log, "t3", "--undo") == before
    with closing(sqlite3.connect(log)) as stored:
        assert stored.execute("SELECT undone_by FROM corrections").fetchall() == [("AB",)] * 2


def test_a_small_correction_moves_no_other_division(log):
    assert onsets(correct(log, "t3", "--frame", 14)) == [9, 14, 25, 33]


def test_the_other_divisions_keep_their_order(log):
    assert onsets(correct(log, "t2", "--frame", 28)) == [28, 28, 28, 33]
    correct(log, "t2", "--undo")
    assert onsets(correct(log, "t4", "--frame", 12))[:3] == [9, 12, 12]


def test_a_division_that_did_not_happen_or_was_missed(log):
    row = correct(log, "t4", "--did-not-happen")
    assert (onsets(row)[2:], row["cells"], row["t4_auto"]) == ([None, None], "3", 6)
    assert onsets(correct(log, "t3", "--frame", 35, embryo="well10")) == [21, 35, None, None]


def test_confirming_clears_the_need_for_review(log, batch_result):
    assert "t3:" not in correct(log, "t3", "--confirm")["review"]
    row = correct(log, "all", "--confirm")
    assert "needs-review" not in row["flags"] and onsets(row) == onsets(batch_result[0][0])
    assert correct(log, "all", "--undo") == batch_result[0][0]


def test_a_doubt_about_the_whole_recording_clears_with_its_last_division_and_a_new_one_returns(
    lab, slow
):
    lab.film([*slow[:5], *[None] * 13, *slow[18:]], "e/{n}.jpg")
    assert "No embryo was counted" in lab.watch(interval=15)["e"]["review"]
    assert correct(lab.db, "t2", "--confirm", embryo="e")["review"] is None
    lab.save("e/5.jpg", slow[4] + b"mended")
    assert lab.watch(interval=15)["e"]["review"] == "5.jpg was counted, and then overwritten."
    assert "overwritten" in correct(lab.db, "t2", "--frame", 20, embryo="e")["review"]
    assert correct(lab.db, "all", "--confirm", embryo="e")["review"] is None


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("well2 t4 --frame 12", "out of order with t3"),
        ("well2 t2 --frame 20", "out of order with t3"),
        ("well2 t2 --did-not-happen", "out of order with t3"),
        ("well2 t2 --frame 1", "a counted frame before it"),
        ("well2 t5 --frame 99", "no frame 99"),
        ("well2 t10 --frame 30", "not an event"),
        ("well2 tSC --frame 30", "out of order with t5"),
        ("well2 all --frame 30", "one event"),
        ("well2 t2", "one of --frame"),
        ("well2 t2 --undo", "nothing to undo"),
        ("well10 t4 --confirm", "no frame to confirm"),
        ("well3 t2 --frame 5", "'well3'"),
    ],
)
def test_an_impossible_correction_is_refused_and_changes_nothing(log, words, reason):
    before = correct(log, "t3", "--frame", 14)
    assert reason in refusal("correct", *words.split(), "--by", "AB", "--db", log)
    assert exported(log)[0] == before


def test_it_stays_with_its_picture_through_new_frames_and_a_new_model(lab, slow, tmp_path):
    lab.film([None] * 5 + slow[5:30], "e/{epoch}.jpg")
    lab.watch()
    assert correct(lab.db, "t2", "--frame", 10, embryo="e")["t2_frame"] == 10
    other = shutil.copytree(load_model().folder, tmp_path / "model")
    (other / "manifest.json").write_text((other / "manifest.json").read_text() + "\n")
    lab.film(slow, "e/{epoch}.jpg")
    row = lab.watch(model=other)["e"]
    assert (row["t2_frame"], row["t2"], row["t2_auto"]) == (15, 3.5, 5)


def test_a_frame_that_was_not_counted_can_be_the_one(lab, slow):
    lab.film([*slow[:19], b"cut short", *slow[20:]], "e/{n}.jpg")
    lab.watch(interval=15)
    assert correct(lab.db, "t2", "--frame", 20, embryo="e")["t2_frame"] == 20


def test_a_live_watcher_announces_divisions_takes_corrections_and_publishes_them(
    lab, slow, tmp_path
):
    reports = tmp_path / "reports"

    def published():
        return "".join(page.read_text() for page in reports.glob("e-*.html"))

    lab.film(slow[:19], "e/{n}.jpg")
    with watching(lab.root, lab.db, "--reports", reports) as watcher:
        lab.film(slow[19:26], "e/{n}.jpg", first=20)
        assert "It may still move" in next(line for line in watcher.stderr if "e: t2 is at" in line)
        wait_until(lambda: lab.timings()["e"]["frames"] == 26)
        assert "~5.00" in succeed("status", "--db", lab.db).stdout
        correct(lab.db, "t2", "--frame", 18, embryo="e")
        lab.film(slow[26:], "e/{n}.jpg", first=27)
        wait_until(lambda: "41, of which" in published())
    assert "corrected to frame 18" in published()


def test_an_edit_from_another_time_zone_moves_no_hours(lab, slow):
    lab.film_in_paris(slow)
    succeed("watch", lab.root, "--once", "--db", lab.db, env=os.environ | {"TZ": "Europe/Paris"})
    before = exported(lab.db)[0]["t2"]
    succeed(
        "correct",
        "e",
        "t2",
        "--confirm",
        "--by",
        "A",
        "--db",
        lab.db,
        env=os.environ | {"TZ": "UTC"},
    )
    assert exported(lab.db)[0]["t2"] == before == 5


def test_confirming_does_not_hide_a_correction_that_cannot_be_applied(lab, slow):
    lab.film(slow, "e/{n}.jpg")
    lab.watch(interval=15)
    correct(lab.db, "t3", "--frame", 41, embryo="e")
    lab.film(changed(slow[40:], lambda grey: 0 * grey), "e/{n}.jpg", first=41)
    assert "no longer fits" in lab.watch(interval=15)["e"]["review"]
    assert "no longer fits" in correct(lab.db, "all", "--confirm", embryo="e")["review"]
