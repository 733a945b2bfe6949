import os

import pytest
from commands import exported, refusal, succeed
from lab import time_file

from edgecount import settings


@pytest.fixture
def camera(lab, slow):
    lab.film(slow[:3], "e/{n}.jpg")
    return lab


def second_frame(lab, *options, **variables):
    output = succeed("watch", lab.root, "--dry-run", *options, env=os.environ | variables).stdout
    return output.splitlines()[2].split()


@pytest.mark.parametrize(
    "text",
    [
        "interval = 7.5",
        '\ufeff# Dish 3\r\n\r\nInterval = "7,5"\r\n\r\nGAP-HOURS = 24\r\nbackend="CPU"',
    ],
)
def test_a_file_as_people_save_it(camera, tmp_path, text):
    (tmp_path / "lab.toml").write_text(text)
    assert second_frame(camera, "--config", tmp_path / "lab.toml")[4] == "0.125"


def test_an_option_beats_the_environment_which_beats_the_users_file(camera, tmp_path):
    (tmp_path / "edgecount").mkdir()
    (tmp_path / "edgecount/edgecount.toml").write_text("interval = 15")
    home = {"XDG_CONFIG_HOME": str(tmp_path), "EDGECOUNT_CONFIG": ""}
    assert second_frame(camera, **home)[4] == "0.25"
    assert second_frame(camera, **home, EDGECOUNT_INTERVAL="30")[4] == "0.5"
    assert second_frame(camera, "--interval", 45, **home, EDGECOUNT_INTERVAL="30")[4] == "0.75"


def test_paths_are_relative_to_the_file_and_serve_every_command(camera, tmp_path):
    (tmp_path / "lab.toml").write_text("folder = 'frames'\ndb = 'own.db'")
    environment = os.environ | {"EDGECOUNT_CONFIG": str(tmp_path / "lab.toml"), "EDGECOUNT_DB": ""}
    succeed("watch", "--once", env=environment)
    assert "own.db" in succeed("status", env=environment).stdout
    assert exported(tmp_path / "own.db")[0]["frames"] == 3


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("intervall = 15", "'intervall'. Did you mean interval?"),
        ("interval = 'soon'", "interval in"),
        ("interval = true", "interval in"),
        ("interval = '1,000'", "interval in"),
        ("timezone = 'Paris'", "timezone in"),
        ("db = 7", "db in"),
        ("interval = 7,5", "'interval = 7,5'"),
        ("interval = 15; gap_hours = 24", "line 1"),
        ("Our settings\ninterval = 15", "'Our settings'"),
        ("[watch]\ninterval = 15", "[watch]"),
        ("interval = 15\nInterval = 20", "twice"),
        ("pattern = '{wel}'", "{wel}"),
        ("interval = 15".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_fault_is_named(camera, tmp_path, text, named):
    (tmp_path / "lab.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
    assert named in refusal(
        "watch", camera.root, "--db", camera.db, "--config", tmp_path / "lab.toml"
    )
    assert not camera.db.exists()


def test_variables_are_named_too(camera):
    arguments = "watch", camera.root, "--dry-run"
    assert "EDGECOUNT_GAP_HOURS" in refusal(
        *arguments, env=os.environ | {"EDGECOUNT_GAP_HOURS": "0"}
    )
    unknown = succeed(*arguments, env=os.environ | {"EDGECOUNT_INTERVALL": "15"})
    assert "EDGECOUNT_INTERVALL" in unknown.stderr


def test_the_machines_zone_is_the_cameras_by_default(lab, slow):
    lab.film(slow[:3], "e/{t:%Y%m%d_%H%M}.jpg")
    assert second_frame(lab, TZ="Asia/Tokyo")[5] == "2026-03-02T13:45:00Z"


def test_a_dry_run_agrees_with_the_log_and_writes_none(lab, slow, cleaving):
    some = slow[:3]
    for well in (1, 2):
        for depth in (0, 15):
            lab.film(some, f"dish/F{depth}/WELL{well}_{{epoch}}.jpg")
    lab.film(some, "reused/S0001_RUN{n}.jpg")
    lab.film(cleaving[:3], "reused/S0002_RUN{n}.jpg")
    lab.film_video(some, "film/a.avi")
    lab.save("film_timeElapsed.csv", "\ufeff" + time_file([1, 2, 3]).replace("\n", "\r\n"))
    result = succeed("watch", lab.root, "--dry-run", "--db", lab.db)
    assert not lab.db.exists() and "--interval" in result.stderr
    lines = [line.split() for line in result.stdout.splitlines()[1:]]
    lab.watch()
    assert len(lines) == 21
    assert {(line[1], line[2], line[4]) for line in lines} == {
        (row["embryo"], str(row["frame"]), "-" if row["hours"] is None else str(row["hours"]))
        for row in lab.frames()
    }


def test_the_services_reports_are_not_given_to_another_log(tmp_path, monkeypatch):
    (path := tmp_path / "edgecount.toml").write_text("db = 'own.db'\nreports = 'pages'")
    monkeypatch.setattr(settings, "MACHINE_FILE", path)
    monkeypatch.delenv("EDGECOUNT_DB")
    pages = tmp_path / "pages"
    assert settings.load_settings(path, db=tmp_path / "own.db").reports == pages
    assert settings.load_settings(path, db="mine.db").reports is None
    assert settings.load_settings(path, db="mine.db", reports=pages).reports == pages
