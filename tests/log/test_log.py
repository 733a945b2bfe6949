import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from commands import both_tables, exported, refusal, watch_once

RELEASED = Path(__file__).parent / "released"


def execute(db, script):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(script)


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_a_log_in_each_released_format_opens_whole_and_takes_more(db, dish, name):
    execute(db, (RELEASED / f"{name}.sql").read_text())
    expected = json.loads((RELEASED / f"{name}.json").read_text())
    watch_once(dish, db)
    for old_rows, rows in zip(expected, both_tables(db), strict=True):
        rows = [row for row in rows if row["embryo"] == "old"]
        assert [{key: row[key] for key in old_rows[0]} for row in rows] == old_rows


def test_scores_counts_and_times_are_written_together_or_not_at_all(db, dish, tmp_path):
    (tmp_path / "empty").mkdir()
    watch_once(tmp_path / "empty", db)
    execute(db, "CREATE TRIGGER t BEFORE INSERT ON divisions BEGIN SELECT RAISE(FAIL, 'no'); END")
    assert str(db) in refusal("watch", dish, "--once", "--db", db)
    with closing(sqlite3.connect(db)) as connection:
        for table in ("embryos", "observations", "counts"):
            assert connection.execute(f"SELECT count(*) FROM {table}").fetchone() == (0,)
    execute(db, "DROP TRIGGER t")
    watch_once(dish, db)
    assert [row["frames"] for row in exported(db)] == [41, 41]


def test_a_newer_log_is_refused(db, dish, dish_log):
    shutil.copy(dish_log, db)
    execute(db, "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('edgecount', 'm999')")
    assert "newer edgecount" in refusal("export", "--db", db)
    assert "newer edgecount" in refusal("watch", dish, "--once", "--db", db)


def test_other_files_are_refused_and_left_alone(db, dish, tmp_path):
    execute(db, "CREATE TABLE patients (name)")
    notes = tmp_path / "notes.txt"
    notes.write_text("Not a database. " * 20)
    for path, cause in ((db, "another program's"), (notes, "not a database")):
        before = path.read_bytes()
        assert cause in refusal("watch", dish, "--once", "--db", path)
        assert path.read_bytes() == before


def test_reading_a_missing_log_does_not_create_it(db):
    assert "edgecount watch" in refusal("export", "--db", db)
    assert not db.exists()
