"""What the scorers share. Where they can, they use edgecount's command line, as a user does."""

import csv
import json
import math
import subprocess
import sys
from pathlib import Path
from typing import Any

from edgecount.camera.names.parse import natural_order

Row = dict[str, Any]


def edgecount(*arguments: object) -> Any:
    command = [sys.executable, "-m", "edgecount", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout or "null")


def read_rows(path: Path) -> list[Row]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def pictures_in(folder: Path) -> list[Path]:
    files = (each for each in folder.iterdir() if each.suffix != ".csv")
    return sorted(files, key=lambda each: natural_order(each.name))


def is_well_placed(found: Row, true: Row) -> bool:
    """Centre within 15% of the radius, and radius within 20%."""
    x, y, r = (float(true[key]) for key in "xyr")
    if found["r"] is None:
        return False
    return (
        math.dist((found["x"], found["y"]), (x, y)) <= 0.15 * r and abs(found["r"] - r) <= 0.2 * r
    )


def share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes)} of {len(outcomes)} ({sum(outcomes) / max(len(outcomes), 1):.1%})"
