import csv
import json
import subprocess
import sys
from pathlib import Path

import cv2
import pytest
from commands import succeed

from edgecount.training.pictures import CLASSES, render_frames

RECIPE = Path(__file__).parents[2] / "tools" / "make_model.py"


def test_the_recipe_makes_a_model_that_the_appliance_runs(tmp_path):
    pytest.importorskip("torch", reason="needs the `train` extra")
    with (tmp_path / "stills.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["file", "embryo", "cells", "quality", "x", "y", "r"])
        stills = [picture for picture in render_frames(14, seed=1) if picture.circle][:10]
        for number, still in enumerate(stills, 1):
            cv2.imwrite(str(tmp_path / f"{number}.png"), still.image)
            table.writerow(
                [f"{number}.png", f"e{number}", CLASSES[still.label], "ok", *still.circle]
            )
    sizes = ["--frames", "40", "--tiles", "40", "--steps", "20"]
    model = tmp_path / "model"
    subprocess.run(
        [sys.executable, RECIPE, file.name, tmp_path, "--out", model, *sizes], check=True
    )

    manifest = json.loads((model / "manifest.json").read_text())
    assert manifest["network_training"]["real"] == 8  # e5 and e10 are held out
    (answer,) = json.loads(succeed("count", tmp_path / "1.png", "--json", "--model", model).stdout)
    assert answer["status"] in ("counted", "no-embryo")
