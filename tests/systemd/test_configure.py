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
    return subprocess.run([sys.executable, CONFIGURE, etc, *folder], capture_output=True, text=True)


def drafted(etc, *folder):
    done = attempt(etc, *folder)
    assert done.returncode == 0, done.stderr
    return load_settings(Path(f"{done.stdout.splitlines()[0]}.new"))


@pytest.mark.parametrize("folder", ["/frames", '/mnt/Anne\'s "dish" \\1 #2 été 🔬'])
def test_a_first_install_gets_the_folder_and_reports(etc, folder):
    settings = drafted(etc, folder)
    assert (settings.folder, settings.reports, settings.interval) == (Path(folder), REPORTS, None)
    assert [path.name for path in etc.iterdir()] == ["edgecount.toml.new"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_new_folder_changes_one_line_and_reports_that_are_off_stay_off(etc, newline):
    lines = ["# Ours", " Folder='/old'", "interval = 5 # as agreed", "#reports = 'x'", ""]
    file = etc / "edgecount.toml"
    file.write_bytes(newline.join(lines).encode())
    file.chmod(0o640)
    assert drafted(etc, "/new").reports is None
    lines[1] = 'folder = "/new"'
    assert (etc / "edgecount.toml.new").read_bytes() == newline.join(lines).encode()
    assert (etc / "edgecount.toml.new").stat().st_mode == file.stat().st_mode


def test_variables_move_to_the_file_and_win_as_they_did(etc):
    (etc / "edgecount.toml").write_text("interval = 5\nconfirm-times = [\n 'a]',\n 'b',\n]")
    (etc / "edgecount.env").write_text(
        "EDGECOUNT_FOLDER=frames\n#EDGECOUNT_BACKEND=cpu\nEDGECOUNT_INTERVAL=7,5\n"
        "EDGECOUNT_CONFIRM_TIMES=c\nEDGECOUNT_TIMEZONE=\nTZ=UTC\nEDGECOUNT_TYPO=1\n"
    )
    settings = drafted(etc)
    assert (settings.folder, settings.interval) == (Path("/frames"), 7.5)
    assert (settings.backend, settings.confirm_times) == ("auto", ("c",))
    left = (etc / "edgecount.env.new").read_text().splitlines()
    assert [line for line in left if not line.startswith("#")] == ["TZ=UTC", "EDGECOUNT_TYPO=1"]


@pytest.mark.parametrize(
    "written",
    ["/a b", "'/a b'", '"/a b"', " /a\\ b  ", "/a \\\nb", "/a b\r", "/x\nEDGECOUNT_FOLDER=/a b"],
)
def test_values_are_read_as_systemd_reads_them(etc, written):
    (etc / "edgecount.env").write_text(f"EDGECOUNT_FOLDER={written}\n")
    assert drafted(etc).folder == Path("/a b")
    left = (etc / "edgecount.env.new").read_text().splitlines()
    assert all(line.startswith("# Moved") for line in left)


def test_a_variable_that_a_changed_unit_expands_stays(etc):
    (etc / "edgecount.env").write_text("EDGECOUNT_FOLDER=/frames\n")
    drop_in = etc / "systemd/system/edgecount.service.d/override.conf"
    drop_in.parent.mkdir(parents=True)
    drop_in.write_text("[Service]\nExecStart=\nExecStart=edgecount watch ${EDGECOUNT_FOLDER}\n")
    assert drafted(etc).folder == Path("/frames")
    assert not (etc / "edgecount.env.new").exists()
    assert "use EDGECOUNT_FOLDER" in attempt(etc, "/other").stderr


def test_a_settings_file_that_the_variables_name_is_the_one_that_changes(etc):
    (etc / "lab.toml").write_text("folder = '/frames'\ninterval = 5\n")
    (etc / "edgecount.env").write_text(f"EDGECOUNT_CONFIG={etc}/lab.toml\n")
    assert drafted(etc, "/other").interval == 5
    assert [path.name for path in etc.glob("*.new")] == ["lab.toml.new"]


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
