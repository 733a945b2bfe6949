"""The service and its staff are different users, who share the log through their group."""

import os
import stat

import pytest

from edgecount.log.connection import is_being_written, reading, writing


@pytest.fixture
def umask():
    before = os.umask(0o022)
    yield os.umask
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("mask", [0o007, 0o022, 0o077], ids=oct)
def test_the_writers_umask_decides_the_mode_of_all_that_a_reader_leaves(db, umask, mask):
    umask(mask)
    with writing(db):
        pass
    umask(0o022)
    with reading(db):
        files = [db, *(db.with_name(db.name + suffix) for suffix in ("-wal", "-shm"))]
        assert {mode(file) for file in files} == {0o666 & ~mask}


def test_an_existing_log_keeps_its_mode(db, umask):
    with writing(db):
        pass
    db.chmod(0o600)
    umask(0o007)
    with writing(db):
        assert mode(db) == 0o600


def test_asking_about_the_writer_leaves_no_lock_file(db):
    assert is_being_written(db) is False
    assert not list(db.parent.iterdir())
