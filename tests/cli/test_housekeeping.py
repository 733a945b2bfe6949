import json
import os
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from commands import refusal, succeed
from lab import START


def chosen(lab, *names):
    rows = json.loads(succeed("export", *names, "--format", "json", "--db", lab.db).stdout)
    return [(row["embryo"], row["label"]) for row in rows]


def test_embryos_are_chosen_by_label_or_dish(lab, slow):
    for name in ("d1/a", "d1/b", "d10/a"):
        lab.film(slow[:2], name + "/{n}.jpg")
    lab.watch()
    succeed("label", "d1/b", "E-1", "--db", lab.db)
    lab.film(slow[:3], "d1/b/{n}.jpg")
    lab.watch()
    assert chosen(lab, "d1") == [("d1/a", None), ("d1/b", "E-1")]
    assert chosen(lab, "E-1") == [("d1/b", "E-1")]
    assert "one embryo" in refusal("erase", "d1", "--yes", "--db", lab.db)
    for taken in ("d10", "d1/b", "E-1"):
        assert "already stands" in refusal("label", "d1/a", taken, "--db", lab.db)
    succeed("label", "E-1", "", "--db", lab.db)
    assert chosen(lab, "d1/b") == [("d1/b", None)]


@pytest.mark.parametrize("video", [False, True])
def test_an_erased_embryo_leaves_no_trace_and_does_not_return(lab, slow, cleaving, tmp_path, video):
    def film(pictures):
        if video:
            lab.film_video(pictures, "private/film.avi")
        else:
            lab.film(pictures, "private/{n}.jpg")

    film(slow)
    lab.film(cleaving[:3], "kept/{n}.jpg")
    reports = tmp_path / "reports"
    kept = lab.watch(reports=reports)["kept"]
    succeed("correct", "private", "t2", "--confirm", "--by", "private", "--db", lab.db)
    with closing(sqlite3.connect(lab.db)) as stored:
        (crop,) = stored.execute("SELECT jpeg FROM thumbnails ORDER BY picture_id DESC").fetchone()
    assert "--yes" in refusal("erase", "private", "--db", lab.db, input="")
    environment = os.environ | {"EDGECOUNT_REPORTS": str(reports)}
    succeed("erase", "private", "--yes", "--db", lab.db, env=environment)
    for path in [*tmp_path.glob("run.db*"), *reports.iterdir()]:
        assert b"private" not in path.read_bytes() and crop[-200:] not in path.read_bytes()
    assert (lab.watch(), lab.counted) == ({"kept": kept}, 0)
    film(slow)  # A fresh copy.
    assert lab.watch() == {"kept": kept}
    assert (lab.watch(), lab.counted) == ({"kept": kept}, 0)
    film(cleaving)
    assert lab.watch()["private"]["frames"] == 41


@pytest.mark.parametrize("name", ["e", "e#2", "e#3"])
def test_erasing_one_embryo_of_a_reused_well_leaves_the_others(lab, cleaving, slow, name):
    for week, pictures in enumerate((cleaving, slow, [data + b"3" for data in cleaving])):
        lab.film(pictures, "e/{epoch}.jpg", start=START + timedelta(weeks=week))
    others = lab.watch()
    del others[name]
    succeed("erase", name, "--yes", "--db", lab.db)
    assert lab.watch(gap_hours=50) == others


def test_an_erased_embryos_anonymous_name_is_not_used_again(lab, slow):
    for name in "abc":
        lab.film(slow[:2], name + "/{n}.jpg")
        lab.watch()
        if name == "b":
            succeed("erase", "b", "--yes", "--db", lab.db)
    assert chosen(lab, "--anonymous") == [("embryo-1", None), ("embryo-3", None)]
