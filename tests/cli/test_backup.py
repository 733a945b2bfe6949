import os
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest
from commands import both_tables, exported, refusal, succeed, watch_once

from edgecount import open_log
from edgecount.log.connection import reading
from edgecount.report.view import View


@pytest.fixture
def log(dish_log, db):
    return shutil.copy(dish_log, db)


def damage(log):
    with reading(log) as db:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'pictures'"
        (page,) = db.execute(query).fetchone()
    with log.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


def test_a_folder_keeps_the_newest_by_number_and_as_privately_as_the_log(log, tmp_path):
    log.chmod(0o660)
    first = Path(succeed("backup", "--db", log, umask=0o022).stdout.strip())
    assert [stat.S_IMODE(path.stat().st_mode) for path in (first, first.parent)] == [0o660, 0o2770]
    first.rename(first.with_name("run-00001-20990101T0000Z.db"))
    others = [first.with_name(name) for name in ("notes.db", "other-00001-20260101T0000Z.db")]
    for path in others:
        path.touch()
    newest = Path(succeed("backup", "--db", log, "--keep", 1).stdout.strip())
    assert newest.name.startswith("run-00002-")
    assert set(first.parent.iterdir()) == {newest, *others}


def test_a_damaged_log_is_named_spoils_no_backup_and_is_restored(log, dish, batch_result):
    copy = Path(succeed("backup", "--db", log).stdout.strip())
    damage(log)
    damaged = log.read_bytes()
    assert f"{log} is damaged" in refusal("backup", "--db", log, "--keep", 1)
    assert "edgecount restore" in refusal("export", "--table", "frames", "--db", log)
    assert list(copy.parent.iterdir()) == [copy]
    assert "is damaged" in refusal("restore", log, "--db", log.with_name("new.db"))
    succeed("restore", "--db", log)
    assert Path(f"{log}.replaced-1").read_bytes() == damaged
    watch_once(dish, log)
    assert both_tables(log) == batch_result


def test_only_a_backup_is_overwritten(log, dish, dish_log, tmp_path):
    for _ in range(2):
        succeed("backup", tmp_path / "copy.db", "--db", log)
    live = shutil.copy(dish_log, tmp_path / "live.db")
    assert "not a backup" in refusal("backup", live, "--db", log)
    assert "part of the log" in refusal("backup", log, "--db", log)
    assert "camera's folder" in refusal("backup", dish / "backups", "--db", log)


def test_a_backup_may_not_fill_the_logs_disk(log):
    environment = os.environ | {"EDGECOUNT_LOW_DISK_GB": "1e8"}
    assert "another disk" in refusal("backup", "--db", log, env=environment)
    assert "no backup" in refusal("restore", "--db", log)


def test_logs_of_one_name_keep_their_own_backups_in_a_shared_folder(dish_log, tmp_path):
    for owner in "ab":
        (tmp_path / owner).mkdir()
        log = shutil.copy(dish_log, tmp_path / owner)
        succeed("backup", tmp_path / "nas", "--keep", 1, "--db", log)
    assert len(list((tmp_path / "nas").iterdir())) == 2
    assert "No such file" in refusal("backup", tmp_path / "unmounted/ivf", "--db", log)


def test_a_log_that_has_gone_is_not_silently_begun_again(log, dish):
    succeed("backup", "--db", log)
    log.unlink()
    assert "edgecount restore" in refusal("watch", dish, "--once", "--db", log)
    succeed("restore", "--db", log)
    assert len(exported(log)) == 2


def test_no_anonymous_name_passes_to_another_embryo(lab, slow):
    lab.watch()
    copy = open_log(lab.db).backup(lab.db.with_name("copy.db"))
    for name in "za":
        lab.film(slow[:1], name + "/{n}.jpg")
        lab.watch()
    open_log(lab.db).restore(copy)
    lab.watch()
    with reading(lab.db) as db:
        assert [each.name for each in View(db, anonymous=True).embryos] == ["embryo-3", "embryo-4"]


def test_a_backup_keeps_an_older_logs_format(db, tmp_path):
    with closing(sqlite3.connect(db)) as old:
        old.executescript((Path(__file__).parents[1] / "log/released/format-5.sql").read_text())
    succeed("backup", tmp_path / "copy.db", "--db", db)
    with reading(tmp_path / "copy.db", upgraded=False) as copy:
        assert "crops" in copy.tables() and "recordings" not in copy.tables()
