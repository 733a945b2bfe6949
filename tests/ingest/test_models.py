"""An embryo keeps the model that it began with, until a person says otherwise."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from commands import refusal, run, succeed
from lab import Lab, onsets
from models import with_stages

from edgecount.log.connection import reading
from edgecount.model import load_model
from edgecount.report.section import section_of
from edgecount.report.view import View

SHIPPED = load_model().id


@pytest.fixture(scope="module")
def merger(tmp_path_factory):
    """A model with the classes 1 and 2+, made by cutting the others out of the shipped one."""
    return with_stages(tmp_path_factory.mktemp("merger"), ["1", "2+"], [0, 1], name="merger")


def alone(tmp_path, pictures, **settings):
    """The frames as a log with one model has them."""
    lab = Lab(tmp_path / "alone")
    lab.film(pictures, "e/{n}.jpg")
    lab.watch(interval=15, **settings)
    return lab.frames()


def test_a_running_embryo_ends_as_if_the_model_had_not_changed(lab, cleaving, merger, tmp_path):
    lab.film(cleaving[:12], "e/{n}.jpg")
    lab.watch(interval=15)
    shutil.rmtree(lab.root / "e")  # Nothing may depend on counting these again.
    lab.film(cleaving[12:], "e/{n}.jpg", first=13)
    lab.film(cleaving[:16], "new/{n}.jpg")
    rows = lab.watch(interval=15, model=merger)
    assert lab.frames("e") == alone(tmp_path, cleaving)
    assert (rows["e"]["model"], rows["new"]["cells"], rows["new"]["t5"]) == (SHIPPED, "2+", None)
    with reading(lab.db) as log:
        view = View(log, ["new"])
        t3 = section_of(view, view.embryos[0]).measures[3]
    assert t3.detail == "beyond what its model times"


def test_the_old_model_needs_no_folder_and_edits_use_it_too(lab, slow, merger, tmp_path):
    lab.film(slow[:25], "e/{n}.jpg")
    lab.watch(interval=15, model=shutil.copytree(merger, tmp_path / "gone"))
    shutil.rmtree(tmp_path / "gone")
    lab.film(slow[25:], "e/{n}.jpg", first=26)
    lab.watch(interval=15)
    assert lab.frames() == alone(tmp_path, slow, model=merger)
    succeed("correct", "e", "t2", "--frame", 23, "--by", "A", "--db", lab.db)
    assert [each["cells"] for each in lab.frames()[21:23]] == ["1", "2+"]


@pytest.mark.parametrize("first", [1, 400], ids=["overwriting", "after a gap"])
def test_the_next_embryo_in_a_well_takes_the_new_model(lab, cleaving, slow, merger, first):
    lab.film(cleaving, "e/{n}.jpg")
    lab.watch(interval=15)
    before = lab.frames("e")
    for end in (1, 2, 6):
        lab.film(slow[:end], "e/{n}.jpg", first=first)
        lab.watch(interval=15, model=merger)
    assert lab.frames("e") == before
    assert {row["model"] for row in lab.frames("e#2")} == {load_model(merger).id}


def test_recount_changes_only_the_chosen_and_keeps_corrections(lab, slow, merger, tmp_path):
    lab.film(slow, "e/{n}.jpg")
    lab.film_video(slow[:5], "v/well.avi")
    lab.watch(interval=15)
    before, options = lab.frames(), ("--db", lab.db, "--model", merger)
    assert "merger-" in succeed("recount", "--all", "--dry-run", *options).stdout
    assert lab.frames() == before
    succeed("recount", "e", *options)
    assert lab.frames() == alone(tmp_path, slow, model=merger) + before[41:]
    succeed("correct", "e", "t2", "--frame", 25, "--by", "AB", *options)
    assert "6.00" in succeed("recount", "e", "--db", lab.db).stdout
    succeed("recount", "v", *options)
    assert onsets(lab.timings()["e"])[0] == 25
    assert {row["model"] for row in lab.frames("v")} == {load_model(merger).id}


def test_an_embryo_with_a_picture_gone_or_changed_is_left_whole(lab, slow, merger, tmp_path):
    lab.film(slow[:5], "e/{n}.jpg")
    lab.watch()
    archive = shutil.copytree(lab.root, tmp_path / "archive")
    (lab.root / "e/2.jpg").unlink()
    lab.save("e/3.jpg", slow[9])
    before, command = lab.frames(), ("recount", "e", "--db", lab.db, "--model", merger)
    result = run(*command)
    assert (result.returncode, lab.frames()) == (1, before)
    assert "2 of its pictures, such as 2.jpg" in result.stderr
    succeed(*command, "--folder", archive)
    assert lab.timings()["e"]["model"].startswith("merger")


def test_with_no_copy_of_the_old_model_scores_still_do_not_mix(lab, slow, tmp_path):
    other = shutil.copytree(load_model().folder, tmp_path / "other")
    (other / "manifest.json").write_text((other / "manifest.json").read_text() + "\n")
    lab.film(slow[:10], "e/{n}.jpg")
    lab.watch(model=other)
    with closing(sqlite3.connect(lab.db)) as db:
        db.executescript("DELETE FROM model_files")
    lab.film(slow[10:], "e/{n}.jpg", first=11)
    row = lab.watch()["e"]
    assert row["t2_frame"] is None and "edgecount recount" in row["review"]
    assert [bool(each["cells"]) for each in lab.frames()] == [True] * 10 + [False] * 31
    assert lab.frames()[10]["status"] == "other-model"
    succeed("recount", "--all", "--db", lab.db, "--model", other)
    assert (lab.timings()["e"]["t2_frame"], lab.timings()["e"]["review"]) == (21, None)


def test_with_no_weights_of_the_old_model_its_times_stay_until_a_recount(lab, slow, merger):
    lab.film(slow[:30], "e/{n}.jpg")
    before = lab.watch(interval=15, model=merger)["e"]
    with closing(sqlite3.connect(lab.db)) as db:  # as 0.3.0 left a log that began in 0.2
        db.executescript("DELETE FROM model_files; UPDATE models SET crf = NULL")
    lab.film(slow[30:], "e/{n}.jpg", first=31)
    row = lab.watch(interval=15)["e"]
    assert (row["t2"], row["frames"]) == (before["t2"], 30) and "no copy" in row["review"]
    assert "Recount" in refusal("correct", "e", "t2", "--confirm", "--by", "A", "--db", lab.db)
    succeed("recount", "--all", "--db", lab.db)
    assert (lab.timings()["e"]["frames"], lab.timings()["e"]["review"]) == (41, None)


def test_a_drop_is_counted_again_together_and_an_erased_embryo_stays_out(lab, drop, merger):
    lab.film(drop[:12], "d/{n}.png")
    lab.watch(interval=15)
    succeed("erase", "d@3", "--yes", "--db", lab.db)
    result = succeed("recount", "d@2", "--model", merger, "--db", lab.db)
    assert "all taken: d, d@2" in result.stderr
    assert {line.split()[0] for line in result.stdout.splitlines()[1:]} >= {"d", "d@2"}
    rows = lab.timings()
    assert list(rows) == ["d", "d@2"] and SHIPPED not in {row["model"] for row in rows.values()}
    assert {each["status"] for each in lab.frames()} == {"counted"}


def test_an_embryo_is_counted_again_under_two_watched_folders(lab, slow, merger, tmp_path):
    lab.film(slow[:6], "a/{n}.jpg")
    lab.watch(interval=15)
    lab.root = tmp_path / "other"
    lab.film(slow[6:12], "b/{n}.jpg")
    lab.watch(interval=15)
    succeed("merge", "a", "b", "--by", "AB", "--db", lab.db)
    succeed("recount", "a", "--model", merger, "--db", lab.db)
    assert [each["model"] for each in lab.frames()] == [load_model(merger).id] * 12
