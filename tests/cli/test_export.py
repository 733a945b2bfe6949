import csv
import io
import json
import os
import shutil
import subprocess
from pathlib import Path

from commands import COMMAND, exported, refusal, succeed, watch_once

TIMING_KEYS = """embryo frames first_cells cells time_zero time_source t2 t3 t4 t5
t2_frame t3_frame t4_frame t5_frame t2_low t2_high t3_low t3_high t4_low t4_high t5_low t5_high
cc2 s2 cc3 flags review notes label insemination t2_auto t3_auto t4_auto t5_auto corrections
model"""
FRAME_KEYS = "embryo frame file hours status raw_cells cells confidence x y r model backend reason"
FRAME_KEYS += " folder planes captured stage fragmentation"


def csv_rows(*arguments):
    return list(csv.DictReader(io.StringIO(succeed("export", *arguments).stdout)))


def test_timings_have_the_documented_keys_and_formulas(batch_result):
    full, partial = batch_result[0]
    assert [key for key in full if key in TIMING_KEYS.split()] == TIMING_KEYS.split()
    assert {"tPNa_low", "tHB_auto", "stage", "provisional", "fragmentation", "s3"} <= full.keys()
    assert (full["first_cells"], full["cells"], full["time_zero"]) == ("1", "5+", "first frame")
    assert full["t2"] == (full["t2_frame"] - 1) / 4
    assert full["t2_low"] < full["t2"] <= full["t2_high"]
    assert full["cc2"] == full["t3"] - full["t2"]
    assert full["s2"] == full["t4"] - full["t3"]
    assert full["cc3"] == full["t5"] - full["t3"]
    assert (partial["cells"], partial["t3"], partial["cc2"]) == ("2", None, None)


def test_csv_holds_what_json_does(dish_log, batch_result):
    def as_cell(value):
        return " ".join(value) if isinstance(value, list) else "" if value is None else str(value)

    assert list(batch_result[1][0]) == FRAME_KEYS.split()
    for table, rows in zip(("timings", "frames"), batch_result, strict=True):
        expected = [{key: as_cell(value) for key, value in row.items()} for row in rows]
        assert csv_rows("--db", dish_log, "--table", table) == expected


def test_embryos_can_be_chosen(dish_log):
    assert [row["embryo"] for row in csv_rows("well10", "--db", dish_log)] == ["well10"]
    assert "'well3'" in refusal("export", "well3", "--db", dish_log)


def test_out_takes_its_format_from_its_ending(dish_log, tmp_path, batch_result):
    assert succeed("export", "--db", dish_log, "--out", tmp_path / "t.JSON").stdout == ""
    assert json.loads((tmp_path / "t.JSON").read_text()) == batch_result[0]
    assert "--format" in refusal("export", "--db", dish_log, "--out", tmp_path / "t.doc")
    assert "no/t.csv" in refusal("export", "--db", dish_log, "--out", tmp_path / "no/t.csv")


def test_the_log_cannot_be_exported_over(dish_log, db):
    shutil.copy(dish_log, db)
    assert "part of the log" in refusal("export", "--db", db, "--format", "csv", "--out", db)
    assert len(exported(db)) == 2


def test_names_stay_text(dish, db, tmp_path):
    names = ["=1+1", "a'); DROP TABLE embryos;--", '胚,"7"', "[red]\x1b[2J", os.fsdecode(b"\xe9")]
    for name in names:
        (tmp_path / "frames" / name).mkdir(parents=True)
        shutil.copy(dish / "well2/frame1.jpg", tmp_path / "frames" / name)
    watch_once(tmp_path / "frames", db)
    stored = {*names[:4], "\\xe9"}
    assert {row["embryo"] for row in exported(db)} == stored
    assert {row["embryo"] for row in csv_rows("--db", db)} == stored - {"=1+1"} | {"'=1+1"}
    assert "[red]\\x1b[2J" in succeed("status", "--db", db).stdout


def test_a_full_disk_under_standard_output_is_reported(dish_log):
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(
            [*COMMAND, "export", "--db", dish_log], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 1 and "No space left" in result.stderr
