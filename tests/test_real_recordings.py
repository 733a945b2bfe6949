"""Five real recordings that the model was not trained on."""

import csv
import json

import pytest
from commands import both_tables, succeed, watch_once

from edgecount.timeline.doubts import SPREAD_HOURS

MINUTES = {"human": 15, "mouse": 7}


def read_rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


@pytest.fixture(scope="module")
def tables(real_data, tmp_path_factory):
    db = tmp_path_factory.mktemp("real") / "run.db"
    watch_once(real_data / "sequences", db)
    return both_tables(db)


@pytest.fixture(scope="module")
def misses(real_data, tables):
    """The divisions that lie outside the spread between embryologists."""
    timings, missed = {row["embryo"]: row for row in tables[0]}, []
    for true in read_rows(real_data / "onsets.csv"):
        embryo, event = true["sequence"], true["event"]
        found = timings[embryo][f"{event}_frame"]
        slack = SPREAD_HOURS[int(event[1:])] * 60 / MINUTES[embryo[:5]]
        if found is None or abs(found - int(true["frame"])) > slack:
            missed.append((embryo, event))
    return missed


def test_every_frame_is_logged_and_nearly_all_are_counted(real_data, tables):
    files = {(path.parent.name, path.name) for path in (real_data / "sequences").glob("*/*")}
    assert sorted((row["embryo"], row["file"]) for row in tables[1]) == sorted(files)
    assert sum(row["status"] == "counted" for row in tables[1]) > 0.95 * len(files)


def test_mouse_divisions_and_human_t2_are_within_the_spread(misses):
    assert len([embryo for embryo, _ in misses if embryo.startswith("mouse")]) <= 1
    assert not {("human-1", "t2"), ("human-2", "t2")} & set(misses)


def test_no_miss_goes_unflagged(misses, tables):
    flagged = {row["embryo"] for row in tables[0] if "needs-review" in row["flags"]}
    assert {embryo for embryo, _ in misses} <= flagged


def test_empty_wells_get_no_count(real_data):
    empty = [row for row in read_rows(real_data / "stills.csv") if row["cells"] == "empty"]
    result = succeed("count", "--json", *(real_data / "stills" / row["file"] for row in empty))
    assert {answer["status"] for answer in json.loads(result.stdout)} == {"no-embryo"}
