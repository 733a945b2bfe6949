"""The short form of the fault and soak trials."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "tools" / "endure.py"


@pytest.mark.parametrize("trial", ["kills", "events", "huge", "week"])
def test_the_watcher_endures(trial):
    command = [sys.executable, SCRIPT, trial, "--short"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "not run" not in result.stdout
