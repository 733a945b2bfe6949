"""A log that release 0.3.0 itself writes, run from the project's history."""

import csv
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest
from commands import refusal, succeed
from lab import START, Lab, blurred, changed, time_file

from edgecount import open_log
from edgecount.domain import flags
from edgecount.domain.reasons import in_words
from edgecount.ingest.refresh import refresh
from edgecount.log.connection import editing, sole_watcher

EXPORTS = [(), ("--table", "frames"), ("--anonymous",), ("--anonymous", "--table", "frames")]
OPTIONS = "--once", "--timezone", "UTC"


@pytest.fixture(scope="module")
def released(released_package):
    return {"cwd": released_package.parent}  # `python -m` looks there first.


@pytest.fixture(scope="module")
def old(released, cleaving, slow, tmp_path_factory):
    """A lab with a little of everything, and the exports that 0.3.0 gave for it."""
    lab = Lab(tmp_path_factory.mktemp("old"))

    def edgecount(*words):
        return succeed(*words, "--db", lab.db, **released).stdout

    def own(pictures, mark):
        return [data + mark for data in pictures]

    lab.film(cleaving, "dish/WELL1_{epoch}.jpg")
    lab.film([*slow[:24], *[None] * 13, *slow[37:]], "dish/WELL2_{epoch}.jpg")
    for week, pictures in enumerate((own(slow, b"a"), own(cleaving, b"b"), own(slow[:9], b"c"))):
        lab.film(pictures, "reused/{epoch}.jpg", start=START + timedelta(weeks=week))
    lab.film([b"", *blurred(slow[1:2], 8), *slow[2:]], "timed/F0/{n}.jpg")
    lab.film(slow[:4], "timed/F15/{n}.jpg")
    lab.save("timed/F0/overview.jpg", cleaving[30])
    lab.save("timed_timeElapsed.csv", time_file(range(1, 42)))
    lab.film(slow[:5], "misfit/{n}.jpg")
    lab.save("misfit/times.csv", time_file(range(1, 99)))
    lab.film(slow[:3], "private/{n}.jpg")
    lab.film(slow[:3], "overwritten/{n}.jpg")
    video = lab.film_video(slow[:9], "film/a.avi")
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    edgecount("watch", lab.root, *OPTIONS)
    lab.save("overwritten/2.jpg", slow[9])
    edgecount("watch", lab.root, *OPTIONS)
    for edit in (
        ["set-start", "dish", "--at", "2026-03-02 02:30Z"],
        ["set-start", "later", "--at", "2026-04-01 09:00Z"],
        ["correct", "dish/WELL1", "t3", "--frame", 14, "--by", "AB", "--why", "a hidden cell"],
        ["correct", "dish/WELL1", "t3", "--frame", 15, "--by", "CD"],
        ["correct", "dish/WELL1", "t5", "--did-not-happen", "--by", "AB"],
        *(["correct", x, "all", "--confirm", "--by", "AB"] for x in CONFIRMED),
        ["label", "reused#2", "É-0412"],
        ["erase", "private", "--yes"],
    ):
        edgecount(*edit)
    lab.exports = [table_of(edgecount("export", *each)) for each in EXPORTS]
    lab.ranges = released["cwd"] / "edgecount/report/ranges.csv"
    return lab


CONFIRMED = "dish/WELL2", "reused#2", "timed", "overwritten", "film"


@pytest.fixture
def log(old, db):
    return shutil.copy(old.db, db)


def table_of(text):
    return list(csv.DictReader(text.splitlines()))


def exports(log, old):
    """The columns that 0.3.0 had, with its reference ranges."""
    options = "--db", log, "--ranges", old.ranges
    tables = (table_of(succeed("export", *each, *options).stdout) for each in EXPORTS)
    both = zip(tables, old.exports, strict=True)
    return [[{key: row[key] for key in earlier[0]} for row in now] for now, earlier in both]


def rows(log, query):
    with closing(sqlite3.connect(log)) as db:
        return db.execute(query).fetchall()


def test_it_is_read_whole_and_left_as_it_is(old, log):
    stored = log.read_bytes()
    assert exports(log, old) == old.exports
    assert "No embryo has this start yet: later" in succeed("status", "--db", log).stdout
    assert log.read_bytes() == stored


def test_watching_its_folder_again_adds_nothing(old, log, released):
    pictures = rows(log, "SELECT observation_id, jpeg FROM crops")
    for _ in range(2):
        succeed("watch", old.root, *OPTIONS, "--db", log)
        assert exports(log, old) == old.exports
        with closing(sqlite3.connect(log)) as db, db:
            db.execute("DELETE FROM listings")  # So each file is compared, the erased ones too.
    assert rows(log, "SELECT picture_id, jpeg FROM thumbnails") == pictures
    assert rows(log, "PRAGMA foreign_key_check") == []
    assert "newer edgecount" in refusal("export", "--db", log, **released)


def as_released(embryo):
    """Less what 0.3.0 did not work out."""
    events = {name: each._replace(provisional=False) for name, each in embryo.events.items()}
    said = [each for each in embryo.flags if each.topic is not flags.Topic.NOTE]
    said = [each for each in said if each.code != "short-later-cycle"]
    return replace(embryo, events=events, flags=said)


def test_an_embryo_keeps_its_model_until_it_is_recounted(released, lab, cleaving):
    lab.film(cleaving[:20], "e/{n}.jpg")
    succeed("watch", lab.root, *OPTIONS, "--interval", 15, "--db", lab.db, **released)
    lab.film(cleaving[20:], "e/{n}.jpg", first=21)
    kept = lab.watch(interval=15)["e"]
    assert (kept["model"][:10], kept["stage"], kept["t5_frame"]) == ("cleavage-1", "5+", 33)
    assert "tM" not in kept and kept["fragmentation"] is None
    succeed("recount", "e", "--db", lab.db)
    recounted = lab.timings()["e"]
    assert (recounted["model"][:11], recounted["cells"], recounted["tM"]) == (
        "development",
        "5+",
        None,
    )


def test_analysing_it_again_changes_nothing_though_every_flag_is_reworded(old, log, monkeypatch):
    before = open_log(log).embryos()
    answered = rows(log, "SELECT cleared FROM corrections WHERE cleared != '[]'")
    assert len(answered) >= 4 and any(each.needs_review for each in before)
    for row in flags._FLAGS.values():
        monkeypatch.setitem(row, "words", "Other words.")
    with editing(log) as db, db.atomic():
        for (recording_id,) in db.execute("SELECT id FROM recordings").fetchall():
            refresh(db, recording_id)
    assert list(map(as_released, open_log(log).embryos())) == list(map(as_released, before))
    assert not any(each.needs_review for each in open_log(log).embryos(*CONFIRMED))


def test_its_edits_can_be_undone_and_its_anonymous_names_are_not_used_again(old, log, slow):
    opened = open_log(log, anonymous=True, timezone="UTC")
    assert opened.undo("dish/WELL1", "t3", by="EF").events["t3"].frame == 14
    assert opened.undo("overwritten", "all", by="EF").needs_review
    names = {each.name for each in opened.embryos()}
    (other := Lab(log.parent)).film(slow[:2], "new/{n}.jpg")
    opened.catch_up(other.root)
    assert {each.name for each in opened.embryos()} - names == {f"embryo-{len(names) + 2}"}


IN_UTC = {"TZ": "UTC"}


def test_hours_that_allowed_for_summer_time_last_as_filming_goes_on(released, lab, slow):
    def edgecount(*words, **options):
        succeed(*words, "--db", lab.db, env=os.environ | IN_UTC, **options)

    lab.film_in_paris(slow[:35])
    edgecount("watch", lab.root, "--once", **released)
    edgecount("correct", "e", "all", "--confirm", "--by", "AB", **released)
    before = lab.frames()
    lab.film_in_paris(slow)
    edgecount("watch", lab.root, "--once")
    edgecount("correct", "e", "t2", "--confirm", "--by", "AB")
    assert [x["captured"] for x in lab.frames()[:35]] == [x["captured"] for x in before]
    edgecount("set-start", "e", "--at", "2026-03-28 01:00")
    assert (lab.timings()["e"]["t2"], lab.timings()["e"]["review"]) == (27, None)


def test_a_view_of_two_embryos_is_filmed_on(released, lab, slow):
    pairs = changed(slow[:30], lambda grey: np.hstack([grey, np.flipud(grey)]))
    lab.film(pairs[:8], "e/{epoch}.jpg")
    succeed("watch", lab.root, *OPTIONS, "--db", lab.db, **released)
    lab.film(pairs, "e/{epoch}.jpg")
    assert {name: row["t2"] for name, row in lab.watch().items()} == {"e": 5, "e@2": 5}


def test_a_well_that_is_reused_just_after_the_upgrade_holds_another(released, lab, cleaving, slow):
    lab.film(cleaving, "e/{epoch}.jpg")
    succeed("watch", lab.root, *OPTIONS, "--db", lab.db, **released)
    lab.film(cleaving + slow, "e/{epoch}.jpg")
    assert {name: row["t2"] for name, row in lab.watch().items()} == {"e": 2, "e#2": 5}


def test_it_is_not_upgraded_under_a_running_watcher_and_ends_no_larger_than_need_be(old, log):
    with sole_watcher(log):
        assert "earlier release" in refusal("label", "timed", "E-1", "--db", log)
    succeed("label", "timed", "E-1", "--db", log)
    assert log.stat().st_size < 1.2 * old.db.stat().st_size


def test_a_backup_of_it_is_restored(old, log, released, tmp_path):
    succeed("backup", tmp_path / "copy.db", "--db", log, **released)
    succeed("restore", tmp_path / "copy.db", "--db", log)
    assert exports(log, old) == old.exports
    (own := open_log(log)).erase("reused#2")
    own.correct("dish/WELL1", "t3", frame=16, by="EF")
    own.label("film", "E-1")
    before = [each.as_row() for each in own.embryos()]
    own.restore(tmp_path / "copy.db")
    assert [each.as_row() for each in own.embryos()] == before


def test_what_it_erased_is_taken_from_its_earlier_backup(lab, slow, released, tmp_path):
    for name in ("private", "kept"):
        lab.film(slow[:3], name + "/{n}.jpg")
    for command in (["watch", lab.root, *OPTIONS], ["backup"], ["erase", "private", "--yes"]):
        succeed(*command, "--db", lab.db, **released)
    succeed("restore", "--db", lab.db)
    assert list(lab.watch()) == ["kept"] and b"private" not in lab.db.read_bytes()


_KILLED_AT_A_STATEMENT = """
import os, signal, sys
from pathlib import Path
from edgecount.log import connection
left = int(sys.argv[2])
def count(statement):
    global left
    if (left := left - 1) < 0:
        os.kill(os.getpid(), signal.SIGKILL)
def traced(db, prepare=connection._prepare):
    db.execute("PRAGMA cache_size = 1")  # So that unfinished work reaches the disk.
    db.set_trace_callback(count)
    prepare(db)
connection._prepare = traced
with connection.editing(Path(sys.argv[1])):
    pass
"""


def test_a_kill_anywhere_in_the_upgrade_loses_nothing(old, log):
    whole, kills = rows(log, "SELECT * FROM observations"), 0
    for statements in range(0, 1000, 7):
        command = [sys.executable, "-c", _KILLED_AT_A_STATEMENT, log, str(statements)]
        if subprocess.run(command).returncode != -signal.SIGKILL:
            break
        assert rows(log, "PRAGMA integrity_check") == [("ok",)]
        if rows(log, "SELECT 1 FROM sqlite_master WHERE name = 'observations'"):
            assert rows(log, "SELECT * FROM observations") == whole
            kills += 1
    assert kills >= 10 and len(rows(log, "SELECT id FROM pictures")) == len(whole)
    assert exports(log, old) == old.exports


def test_every_sentence_of_format_5_becomes_the_flag_that_says_the_same():
    from edgecount.log import from_format_5

    details = {"event": "t3", "earlier": "t2", "file": "a: 1.jpg", "reason": "copy", "text": "Hm."}
    details |= {"plane": "15", "cause": "line 3: no", "source": "time file", "hours": 1.81}
    details |= dict.fromkeys(["frame", "first", "last", "frames", "cells", "interval"], 12)
    for code, words in from_format_5._WORDS["flags"].items():
        sentence = words.format_map(details | {"minutes": 7.5, "reason": in_words("copy")})
        ((read, found),) = json.loads(from_format_5._coded_flags(json.dumps([sentence])))
        assert read == code and found.items() <= (details | {"minutes": 7.5}).items()
        assert str(flags.Flag(read, **found)) == str(flags.Flag(code, **details, minutes=7.5))
