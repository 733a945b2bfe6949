import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from commands import both_tables, exported, refusal, watch_once

from edgecount.domain.pictures import Circle, Content, Detection, File, Stamp, Status
from edgecount.domain.recordings import Interval, Recording, RecordingSettings, Site, Zone
from edgecount.log import pictures, recordings
from edgecount.log.connection import scratch

RELEASED = Path(__file__).parent / "released"  # less the bytes of the models


def rows_in(log, table):
    return log.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def execute(db, script):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(script)


@pytest.mark.parametrize("name", ["format-5"])
def test_a_log_in_each_released_format_opens_whole_and_takes_more(db, dish, name):
    execute(db, (RELEASED / f"{name}.sql").read_text())
    expected = json.loads((RELEASED / f"{name}.json").read_text())
    stored, before_upgrade = db.read_bytes(), both_tables(db)
    assert db.read_bytes() == stored
    watch_once(dish, db)
    for old_rows, rows in zip(expected * 2, before_upgrade + both_tables(db), strict=True):
        rows = [row for row in rows if not row["embryo"].startswith("well")]
        assert [{key: row[key] for key in old_rows[0]} for row in rows] == old_rows


def test_a_log_from_before_format_5_is_left_alone_and_names_the_release_that_upgrades_it(db, dish):
    execute(db, (RELEASED / "format-5.sql").read_text())
    execute(db, "DELETE FROM _sqlite_migrations WHERE name LIKE 'm005%'")
    stored = db.read_bytes()
    assert "0.3.0" in refusal("export", "--db", db)
    assert "0.3.0" in refusal("watch", dish, "--once", "--db", db)
    assert db.read_bytes() == stored


def test_a_picture_keeps_any_number_of_detections():
    def found(number):
        scores = np.full(5, -number, np.float32)
        return Detection(Circle(number, 2, 3), scores, bytes([number]), b"jpeg %d" % number)

    settings = RecordingSettings(Interval(), Zone(None), 48, None)
    with scratch() as log:
        recording = recordings.add(log, Recording(0, "/", Site("e"), settings))
        for count in (3, 0, 1):
            content = Content(Status.COUNTED, detections=tuple(map(found, range(count))))
            file = File("", "e", f"{count}.jpg", Stamp(0, 0))
            pictures.add(log, recording.id, file, content, (None, None), cleared=False)
        read = [each.content.detections for each in pictures.history(log, recording.id)]
        assert [[(x.circle.x, -x.scores[0], x.sketch[0]) for x in each] for each in read] == [
            [(0, 0, 0), (1, 1, 1), (2, 2, 2)],
            [],
            [(0, 0, 0)],
        ]
        assert rows_in(log, "thumbnails") == 4
        recordings.remove(log, recording.id)
        assert [rows_in(log, each) for each in ("pictures", "detections", "thumbnails")] == [
            0,
            0,
            0,
        ]


def test_scores_counts_and_times_are_written_together_or_not_at_all(db, dish, tmp_path):
    (tmp_path / "empty").mkdir()
    watch_once(tmp_path / "empty", db)
    execute(db, "CREATE TRIGGER t BEFORE INSERT ON events BEGIN SELECT RAISE(FAIL, 'no'); END")
    assert str(db) in refusal("watch", dish, "--once", "--db", db)
    with closing(sqlite3.connect(db)) as connection:
        for table in ("recordings", "pictures", "detections", "embryos", "frames"):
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
