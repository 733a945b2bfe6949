import os
import shutil
import stat
import time

import pytest

from edgecount import open_log
from edgecount.files import replacing


def mode_of(file):
    return stat.S_IMODE(os.fstat(file.fileno()).st_mode)


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old"
    path.write_bytes(b"old")
    path.chmod(0o664)
    return path


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(old):
    with pytest.raises(KeyboardInterrupt), replacing(old) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert list(old.parent.iterdir()) == [old] and old.read_bytes() == b"old"


def test_a_draft_has_the_old_mode_or_the_given_one_unless_it_is_private(old):
    with replacing(old, 0o604) as kept, replacing(old.with_name("new"), 0o604) as new:
        assert (mode_of(kept), mode_of(new)) == (0o664, 0o604)
    with replacing(old, private=True) as private:
        assert mode_of(private) == 0o600


def test_a_backup_is_synced_before_it_is_named_and_its_folder_after(dish_log, db, monkeypatch):
    log, copy, synced = shutil.copy(dish_log, db), db.with_name("copy.db"), []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, copy.exists())))
    open_log(log).backup(copy)
    assert synced == [(copy.stat().st_ino, False), (copy.parent.stat().st_ino, True)]


def test_a_backup_clears_away_stale_drafts_and_nothing_else(dish_log, tmp_path):
    stale = [tmp_path / ".edgecount-0a.tmp", tmp_path / ".123.edgecount-backup.tmp"]
    foreign, in_use = tmp_path / ".notes.tmp", tmp_path / ".edgecount-0b.tmp"
    in_use.touch()
    for path in (*stale, foreign):
        path.touch()
        os.utime(path, (time.time() - 13 * 3600,) * 2)
    open_log(dish_log).backup(tmp_path / "copy.db")
    assert set(tmp_path.iterdir()) == {foreign, in_use, tmp_path / "copy.db"}
