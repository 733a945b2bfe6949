"""The settings that the installer drafts."""

import subprocess
import sys
from pathlib import Path

import pytest

from edgecount.settings import load_settings

CONFIGURE = Path(__file__).parents[2] / "systemd" / "configure.py"
REPORTS = Path("/var/lib/edgecount/reports")


@pytest.fixture
def etc(tmp_path, monkeypatch):
    monkeypatch.delenv("EDGECOUNT_DB")
    return tmp_path


def attempt(etc, *folder):
    command = [sys.executable, CONFIGURE, etc / "edgecount.toml", *folder]
    return subprocess.run(command, capture_output=True, text=True)


def drafted(etc, *folder):
    done = attempt(etc, *folder)
    assert done.returncode == 0, done.stderr
    return load_settings(etc / "edgecount.toml.new")


@pytest.mark.parametrize("folder", ["/frames", '/mnt/Anne\'s "dish" \\1 #2 été 🔬'])
def test_a_first_install_gets_the_folder_and_reports(etc, folder):
    settings = drafted(etc, folder)
    assert (settings.folder, settings.reports, settings.interval) == (Path(folder), REPORTS, None)
    assert [path.name for path in etc.iterdir()] == ["edgecount.toml.new"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_new_folder_changes_one_line_and_reports_that_are_off_stay_off(etc, newline):
    lines = [
        "# Ours",
        " Folder='/old' # the share",
        "interval = 5 # as agreed",
        "#reports = 'x'",
        "",
    ]
    file = etc / "edgecount.toml"
    file.write_bytes(newline.join(lines).encode())
    file.chmod(0o640)
    assert drafted(etc, "/new").reports is None
    lines[1] = ' Folder="/new" # the share'
    assert (etc / "edgecount.toml.new").read_bytes() == newline.join(lines).encode()
    assert (etc / "edgecount.toml.new").stat().st_mode == file.stat().st_mode


@pytest.mark.parametrize(
    ("before", "added"),
    [
        (b"# Caf\xe9\r\nfolder = '/a'\r\n", b'reports = "%s"\r\n'),
        (b"folder = '/a'\nconfirm-times = [\n 'a]', # seen\n]", b'\nreports = "%s"\n'),
        (b"folder = '/a'\n# The end", b'\nreports = "%s"\n'),
    ],
)
def test_a_setting_is_added_after_what_people_wrote(etc, before, added):
    (etc / "edgecount.toml").write_bytes(before)
    assert drafted(etc).reports == REPORTS
    assert (etc / "edgecount.toml.new").read_bytes() == before + added % bytes(REPORTS)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("interval = 5", "No camera's folder is set"),
        ("folder = '/frames'\nintervall = 5", "edgecount.toml has the unknown setting"),
        ("folder = /frames", "edgecount.toml is not TOML"),
    ],
)
def test_bad_settings_are_refused_and_leave_no_draft(etc, content, cause):
    (etc / "edgecount.toml").write_text(content)
    done = attempt(etc)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1 and cause in line
    assert not list(etc.glob("*.new"))
