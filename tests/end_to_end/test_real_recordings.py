"""Real pictures. The model was trained on the stills, but not on the five recordings."""

import csv
import json
import math
import shutil
from statistics import median

import pytest
from commands import both_tables, succeed, watch_once

from edgecount.camera.names.parse import natural_order
from edgecount.domain.species import SPREAD_HOURS

MINUTES = {"human": 15, "mouse": 7}


def read_rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


@pytest.fixture(scope="module")
def tables(real_data, tmp_path_factory):
    db = tmp_path_factory.mktemp("real") / "run.db"
    watch_once(real_data / "sequences", db)
    return both_tables(db)


@pytest.fixture(scope="module")
def errors(real_data, tables):
    """Hours from each reported division to the frames that it may truly lie in."""
    timings, hours = {row["embryo"]: row for row in tables[0]}, {}
    for true in read_rows(real_data / "onsets.csv"):
        embryo, event = true["sequence"], true["event"]
        found = timings[embryo][f"{event}_frame"] or math.inf
        frames = max(int(true["earliest"]) - found, found - int(true["latest"]), 0)
        hours[embryo, event] = frames * MINUTES[embryo[:5]] / 60
    return hours


@pytest.fixture(scope="module")
def misses(errors):
    """The divisions that lie outside the spread between embryologists."""
    return [key for key, hours in errors.items() if hours > SPREAD_HOURS[key[1]]]


def test_every_frame_is_logged_and_nearly_all_are_counted(real_data, tables):
    files = {(path.parent.name, path.name) for path in (real_data / "sequences").glob("*/*")}
    assert sorted((row["embryo"], row["file"]) for row in tables[1]) == sorted(files)
    assert sum(row["status"] == "counted" for row in tables[1]) > 0.95 * len(files)


def test_mouse_divisions_and_human_t2_are_within_the_spread(misses):
    assert len([embryo for embryo, _ in misses if embryo.startswith("mouse")]) <= 1
    assert not {("human-1", "t2"), ("human-2", "t2")} & set(misses)


def test_most_divisions_are_as_close_as_another_embryologists(errors, misses):
    assert len(errors) - len(misses) >= 18
    assert median(errors.values()) <= 0.25


def test_a_fragment_the_size_of_a_cell_does_not_bring_divisions_forward(misses):
    assert not {("human-2", "t3"), ("human-2", "t5")} & set(misses)


def test_no_miss_goes_unflagged(misses, tables):
    flagged = {row["embryo"] for row in tables[0] if "needs-review" in row["flags"]}
    assert {embryo for embryo, _ in misses} <= flagged


def test_the_empty_wells_that_it_learned_from_get_no_count(real_data):
    empty = [row for row in read_rows(real_data / "stills.csv") if row["cells"] == "empty"]
    result = succeed("count", "--json", *(real_data / "stills" / row["file"] for row in empty))
    assert {answer["status"] for answer in json.loads(result.stdout)} == {"no-embryo"}


ONE, TWO, FOUR = range(1, 71), range(90, 220), range(245, 315)  # frames of mouse-2
THERE_AND_BACK = [*ONE, *reversed(ONE)]


@pytest.mark.parametrize(
    ("frames", "expected"),
    [
        ((THERE_AND_BACK * 5)[:686], [None, None, None, None]),
        ([*ONE, *TWO[:17], *FOUR], [71, 88, 88, None]),
        ([*ONE, *TWO[:8], *FOUR], [71, 79, 79, None]),
        ([*ONE, *FOUR], [71, 71, 71, None]),
    ],
    ids=["one cell for 80 h", "two cells for 2 h", "two cells for 1 h", "one straight to four"],
)
def test_abnormal_embryos_come_out_as_the_pictures_show(real_data, tmp_path, db, frames, expected):
    files = sorted((real_data / "sequences/mouse-2").iterdir(), key=lambda f: natural_order(f.name))
    (tmp_path / "spliced").mkdir()
    for number, frame in enumerate(frames, 1):
        shutil.copy(files[frame - 1], tmp_path / f"spliced/{number}.jpg")
    succeed("watch", tmp_path / "spliced", "--once", "--interval", 7, "--db", db)
    (timing,), rows = both_tables(db)
    assert [timing[f"t{cells}_frame"] for cells in range(2, 6)] == expected
    assert len(rows) == len(frames) and {row["status"] for row in rows} <= {"counted", "repeated"}


def test_whole_recordings_show_no_abnormal_cleavage(tables):
    flags = {flag for row in tables[0] for flag in row["flags"]}
    assert not flags & {"direct-cleavage", "reverse-cleavage", "arrest"}


@pytest.mark.parametrize(
    ("frames", "flag"),
    [
        ([*ONE, *TWO[:17], *FOUR], "direct-cleavage"),
        ([*ONE, *FOUR], "direct-cleavage"),
        ([*ONE, *TWO[:60], *ONE[40:], *TWO[60:]], "reverse-cleavage"),
        ([*ONE, *TWO, *FOUR, *TWO[:40]], "reverse-cleavage"),
    ],
    ids=["two cells for 2 h", "one to four", "two to one and back", "four to two"],
)
def test_spliced_recordings_are_flagged(lab, real_pictures, frames, flag):
    pictures = real_pictures("mouse-2")
    lab.film([pictures[frame - 1] for frame in frames], "e/{n}.jpg")
    assert [each for each in lab.watch(interval=7)["e"]["flags"] if "cleavage" in each] == [flag]
