import io
import json
import subprocess
import sys
from datetime import timedelta

import numpy as np
import pandas
import pytest
from commands import exported
from lab import START, pixels

import edgecount
from edgecount import EdgecountError, analyse, open_log


def python(code, *arguments, **options):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True, **options)


def times(embryo):
    return [(x.hours, x.frame, x.low, x.high) for x in embryo.events.values()]


@pytest.fixture(scope="module")
def results(dish):
    return analyse(dish, interval=15)


@pytest.fixture
def log(dish, db):
    with open_log(db, create=True) as opened:
        opened.catch_up(dish, interval=15)
        yield opened


def test_a_folder_gives_the_commands_tables(results, batch_result):
    timings, frames = batch_result
    assert [each.as_row() for each in results] == timings
    own = [frame._asdict() for each in results for frame in each.frames]
    assert [{key: row[key] for key in frames[0]} for row in own] == frames


@pytest.mark.parametrize(
    "change",
    [lambda x: x, list, lambda x: np.stack([x] * 3, -1), lambda x: np.asfortranarray(x)[..., None]],
    ids=["grey", "a list", "RGB", "one channel"],
)
def test_an_array_gives_the_folders_times(results, cleaving, change):
    (embryo,) = analyse(change(np.array(list(map(pixels, cleaving)))), interval=15)
    assert times(embryo) == times(results[0]) and embryo.flags == results[0].flags
    assert [x.cells for x in embryo.frames] == [x.cells for x in results[0].frames]


@pytest.mark.parametrize("change", [lambda x: x.astype("u2") * 16, lambda x: x / 255, np.int64])
def test_deeper_numbers_give_the_same_frames_and_no_interval_gives_no_hours(results, slow, change):
    (embryo,) = analyse(change(np.array(list(map(pixels, slow)))))
    assert embryo.events["t2"][:4] == ("t2", "reached", None, results[1].events["t2"].frame)


def test_an_event_with_no_time_says_why(cleaving):
    (embryo,) = analyse(list(map(pixels, cleaving[12:22])), interval=15)
    states = [each.state for each in embryo.events.values()]
    assert states == [*["before-recording"] * 3, "reached", *["not-reached"] * 11]
    (empty,) = analyse(np.zeros((3, 99, 99), np.uint8))
    assert {each.state for each in empty.events.values()} == {"not-assessed"}


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        (np.zeros((99, 99)), {}, r"shape \[99, 99\]"),
        (np.zeros((0, 99, 99)), {}, r"shape \[0, 99, 99\]"),
        (np.zeros((2, 7, 99, 99)), {}, r"\[time, y, x\]"),
        (np.zeros((99, 99, 3)), {}, "a strip"),
        ([np.zeros((9, 9)), np.zeros((8, 8))], {}, "Cannot use these frames"),
        (["a.jpg", "b.jpg"], {}, "Give a folder"),
        ("missing", {}, "missing is not a folder"),
        (".", {"intervall": 15}, "Did you mean interval"),
        (".", {"db": "run.db"}, "db has no effect"),
        (np.zeros((2, 99, 99)), {"times": "."}, "times has no effect"),
        (".", {"settings": edgecount.Settings(interval=-15)}, "interval cannot be -15"),
        (".", {"interval": -1}, "interval cannot be -1"),
    ],
)
def test_bad_input_is_refused_with_its_cause(source, options, cause):
    with pytest.raises(EdgecountError, match=cause):
        analyse(source, **options)


def test_a_plain_script_prints_only_its_own_lines_and_leaves_nothing_behind(dish, tmp_path):
    (frames := tmp_path / "frames").mkdir()
    for copy in range(8):  # Enough to start the workers.
        (frames / f"copy{copy}").symlink_to(dish / "well10")
    (home := tmp_path / "home").mkdir()
    code = (
        "import edgecount\nfor x in edgecount.analyse('frames', interval=15): print(x.hours('t2'))"
    )
    result = python(code, cwd=tmp_path, env={"HOME": str(home), "TMPDIR": str(home)})
    assert (result.stdout, result.stderr) == ("5.0\n" * 8, "")
    assert not list(home.iterdir()) and len(list(tmp_path.iterdir())) == 2


_STATE = """
import gc, importlib, logging, os, pkgutil, signal, sys, warnings
import cv2, numpy, onnxruntime, PIL.Image, reportlab.platypus, reportlab.rl_config, typer
def state():
    return (
        dict(os.environ), list(warnings.filters), gc.get_threshold(), numpy.geterr(),
        logging.root.level, list(logging.root.handlers), signal.getsignal(signal.SIGINT),
        signal.pthread_sigmask(signal.SIG_BLOCK, []), cv2.getNumThreads(),
        cv2.utils.logging.getLogLevel(), PIL.Image.MAX_IMAGE_PIXELS, reportlab.rl_config.useA85,
    )
before = state()
import edgecount
for each in pkgutil.walk_packages(edgecount.__path__, "edgecount."):
    if not any(part in each.name for part in ("__main__", ".training.", ".backends.")):
        importlib.import_module(each.name)
edgecount.analyse(sys.argv[1])
assert state() == before, [pair for pair in zip(before, state()) if pair[0] != pair[1]]
"""


def test_neither_importing_nor_analysing_changes_a_librarys_state(dish):
    result = python(_STATE, dish / "well10")
    assert result.stdout + result.stderr == ""


def test_every_public_name_is_there_and_reading_a_log_loads_no_heavy_library(dish_log):
    assert all(getattr(edgecount, name) for name in dir(edgecount))
    code = "import sys, edgecount; edgecount.open_log(sys.argv[1]).embryos(); print(*sys.modules)"
    assert not {"cv2", "numpy", "onnxruntime", "typer"} & set(python(code, dish_log).stdout.split())


def test_pandas_takes_each_kind_of_result_in_a_line(results, dish):
    assert list(pandas.DataFrame(results).name) == ["well2", "well10"]
    assert list(pandas.DataFrame(each.as_row() for each in results).t2) == [2, 5]
    assert list(pandas.DataFrame(results[0].events.values()).frame[2:6]) == [9, 17, 25, 33]
    assert list(pandas.DataFrame(results[0].frames).frame) == list(range(1, 42))
    counts = edgecount.count([dish / "well2/frame12.jpg", "missing.jpg"])
    assert list(pandas.DataFrame(counts).status) == ["counted", "unreadable"]


def test_edits_are_those_that_the_commands_see(log, db):
    t3 = log.correct("well2", "t3", frame=14, by="AB").events["t3"]
    assert (t3.frame, t3.hours, t3.checked, t3.auto) == (14, 3.25, True, 4)
    assert log.did_not_happen("well2", "t5", by="AB").events["t5"].state == "not-reached"
    assert not log.confirm("well2", by="AB").needs_review
    assert log.label("well2", "E-1").label == "E-1"
    (started,) = log.set_start("E-1", at=START, first_frame=START + timedelta(hours=20))
    assert (started.insemination, started.hours("t3"), started.hours("cc2")) == (START, 23.25, 1.25)
    log.export(written := io.BytesIO(), format="json")
    assert json.loads(written.getvalue()) == exported(db) == [x.as_row() for x in log.embryos()]
    log.erase("well10")
    assert [each.name for each in log.embryos()] == ["well2"]


def test_a_refused_edit_changes_nothing(log):
    before = log.embryos(frames=True)
    for edit in (
        lambda: log.correct("well2", "t3", frame=999, by="AB"),
        lambda: log.correct("well2", "t3", frame=14, by=" "),
        lambda: log.set_start("later", "well2", at=START),
        lambda: log.embryo("well3"),
    ):
        with pytest.raises(EdgecountError):
            edit()
    assert (log.embryos(frames=True), log.waiting_starts()) == (before, [])


def test_a_person_can_enter_an_event_that_the_model_does_not_time(dish, db, released_model):
    log = edgecount.open_log(db, create=True)
    log.catch_up(dish, interval=15, model=released_model)
    assert log.correct("well2", "T6", frame=39, by="AB").events["t6"][:4] == (
        "t6",
        "reached",
        9.5,
        39,
    )
    assert [row["t6_frame"] for row in exported(db)] == [39, None]
    assert log.embryo("well10").events["t6"].state == "not-assessed"
    with pytest.raises(EdgecountError, match="out of order with t2"):
        log.correct("well2", "tPNf", frame=12, by="AB")
    with pytest.raises(EdgecountError, match="out of order with t6"):
        log.correct("well2", "t5", frame=40, by="AB")
    for impossible in (
        lambda: log.did_not_happen("well2", "t3", by="AB"),
        lambda: log.correct("well10", "t8", frame=39, by="AB"),
        lambda: (
            log.did_not_happen("well2", "t7", by="AB")
            and log.correct("well2", "t8", frame=40, by="AB")
        ),
    ):
        with pytest.raises(EdgecountError, match="out of order"):
            impossible()
    assert log.correct("well2", "tM", frame=40, by="AB").events["tM"].frame == 40
    assert "t6" not in log.undo("well2", "t6", by="AB").events


def test_a_missing_log_is_refused_and_not_made(db):
    with pytest.raises(EdgecountError, match="no log"):
        open_log(db)
    assert not db.exists()


def test_a_log_stays_the_same_one_in_another_working_folder(log, db, tmp_path, monkeypatch):
    monkeypatch.chdir(db.parent)
    opened = open_log(db.name)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(elsewhere)
    opened.set_start("later", at=START)
    assert len(log.waiting_starts()) == 1 and not list(elsewhere.iterdir())


def test_an_anonymous_log_gives_no_name_even_in_a_recount(log, db):
    log.confirm("well2", by="Author", why="a secret")
    results = repr(open_log(db, anonymous=True).recount("well2", dry_run=True))
    assert "embryo-1" in results and not any(x in results for x in ("well2", "Author", "secret"))


def test_slips_are_not_taken_for_answers(results, log, dish):
    with pytest.raises(KeyError):
        results[0].hours("t22")
    with pytest.raises(EdgecountError, match="1 or more"):
        log.backup(keep=0)
    with pytest.raises(EdgecountError, match="reports has no effect"):
        log.catch_up(dish, reports="pages")
    assert [each.cells for each in edgecount.count(dish / "well2/frame12.jpg")] == ["2"]
