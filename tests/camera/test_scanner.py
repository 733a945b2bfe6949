"""A look must find every change, soon or in the end, while it lists little."""

import os
import random
import time

import pytest

from edgecount.camera import scanner
from edgecount.camera.listing import Root
from edgecount.camera.scanner import Scanner


@pytest.fixture
def look(tmp_path, monkeypatch):
    """Returns each folder's digest, and the folders that had to be listed."""
    for well in range(8):
        (tmp_path / f"w{well}").mkdir()
        for frame in range(5):
            (path := tmp_path / f"w{well}/{frame}.jpg").touch()
            os.utime(path, (frame, frame))
    monkeypatch.setattr(scanner, "_SKEW_SECONDS", -1)
    monkeypatch.setattr(scanner, "SWEPT_FILES", 0)
    root, listed = Root(tmp_path), []
    monkeypatch.setattr(root, "listing", lambda p: listed.append(p.name) or Root.listing(root, p))
    looking = Scanner(root)

    def look():
        listed.clear()
        found = {each.name: each.digest for each in looking.look(pytest.fail, whole=False)}
        time.sleep(0.02)  # File systems stamp by a coarse clock.
        return found, list(listed)

    look()
    return look


def truth(root):
    return {listing.folder: listing.digest for listing in Root(root).scan(pytest.fail)}


def test_a_folder_that_has_not_changed_is_not_listed(look, tmp_path):
    assert look() == (truth(tmp_path), [])


@pytest.mark.parametrize("name", ["9.jpg", "0.jpg", "4.jpg"], ids=["new", "oldest", "newest"])
def test_likely_changes_are_found_at_the_next_look(look, tmp_path, name):
    (tmp_path / "w3" / name).write_text("x")
    assert look() == (truth(tmp_path), ["w3"])


def test_any_change_is_found_within_one_sweep(look, tmp_path, monkeypatch):
    monkeypatch.setattr(scanner, "SWEPT_FILES", 30)
    rng = random.Random(0)
    for step in range(6):
        path = tmp_path / f"w{rng.randrange(8)}/{rng.randrange(1, 4)}.jpg"
        path.write_text("x" * (step + 1))
        os.utime(path, (2, 2))
        looks = [look() for _ in range(5)]
        assert looks[-1][0] == truth(tmp_path)
        assert max(len(listed) for _, listed in looks) <= 3


def test_a_server_that_keeps_no_folder_stamps_is_found_out(look, tmp_path, monkeypatch):
    monkeypatch.setattr(scanner, "_stamp_of", lambda _: (0, 0, 0, 0))
    look()
    (tmp_path / "w0/4.jpg").write_text("x")
    (tmp_path / "w0/5.jpg").touch()
    look()
    (tmp_path / "w7/5.jpg").touch()
    assert look()[0] == truth(tmp_path)


def test_a_second_file_within_one_tick_of_a_coarse_clock_is_found(look, tmp_path, monkeypatch):
    monkeypatch.setattr(scanner, "_SKEW_SECONDS", 60)
    now = time.time_ns()
    monkeypatch.setattr(scanner, "_stamp_of", lambda _: (0, 0, now, now))
    look()
    (tmp_path / "w7/5.jpg").touch()
    assert look()[0] == truth(tmp_path)


def test_events_from_a_temporary_folder_are_ignored(tmp_path):
    (tmp_path / "dish.TMP.1").mkdir()
    assert list(Scanner(Root(tmp_path)).look_at(tmp_path / "dish.TMP.1")) == []
