"""What can be checked of the units without starting them. tests/systemd starts them."""

import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from commands import run

FOLDER = Path(__file__).parents[2] / "systemd"
SERVICES = sorted(FOLDER.glob("*.service"))


def directives(unit):
    lines = unit.read_text().splitlines()
    return dict(line.split("=", 1) for line in lines if "=" in line and line[0] != "#")


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_systemd_accepts_the_units(tmp_path):
    programs = str(Path(sys.executable).parent)
    for unit in [*SERVICES, *FOLDER.glob("*.timer")]:
        (tmp_path / unit.name).write_text(unit.read_text().replace("/opt/edgecount/bin", programs))
    command = ["systemd-analyze", "verify", *tmp_path.iterdir()]
    result = subprocess.run(command, capture_output=True, text=True)
    # It exits 0 on an unknown key, so its output is what counts.
    assert "edgecount" not in result.stdout + result.stderr
    assert result.returncode == 0


@pytest.mark.parametrize("unit", SERVICES, ids=lambda unit: unit.name)
def test_edgecount_has_the_command_and_options_that_a_unit_runs(unit):
    _, *arguments = shlex.split(directives(unit)["ExecStart"])
    result = run(*arguments, "--help")
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("unit", SERVICES, ids=lambda unit: unit.name)
def test_each_unit_keeps_the_log_to_the_staff_group(unit):
    """systemd sets the folder's owner and mode again whenever any of them starts."""
    shared = {"User": "edgecount", "Group": "edgecount", "StateDirectoryMode": "2770"}
    assert shared.items() | {("UMask", "0007")} <= directives(unit).items()


def test_nothing_in_the_unit_is_known_to_hide_the_gpu():
    unit = directives(FOLDER / "edgecount.service")
    hiding = {"DeviceAllow", "DevicePolicy", "PrivateDevices", "PrivateUsers", "ProtectClock"}
    assert not (hiding | {"MemoryDenyWriteExecute", "ProcSubset"}) & unit.keys()
    assert unit["SupplementaryGroups"] == "video render"
