import shutil
import subprocess
import sys
from pathlib import Path

import pytest

UNIT = Path(__file__).parents[1] / "systemd" / "edgecount.service"


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / UNIT.name
    unit.write_text(
        UNIT.read_text().replace("/opt/edgecount/bin", str(Path(sys.executable).parent))
    )
    result = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    # It exits 0 on an unknown key, so its output is what counts.
    assert UNIT.name not in result.stdout + result.stderr
    assert result.returncode == 0


def test_the_services_group_may_write_to_the_log():
    assert {"UMask=0007", "StateDirectoryMode=2770"} <= set(UNIT.read_text().splitlines())
