import csv
import json
import subprocess
import sys
from pathlib import Path

import cv2
import pytest
from commands import succeed
from rendered import render_frames

from edgecount.model import load_model

RECIPE = Path(__file__).parents[2] / "tools" / "model" / "make_model.py"


def test_the_recipe_makes_a_model_that_the_appliance_runs(tmp_path):
    pytest.importorskip("torch", reason="needs the `train` extra")
    with (tmp_path / "stills.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["file", "embryo", "cells", "quality", "x", "y", "r"])
        (tmp_path / "stills").mkdir()
        stills = [picture for picture in render_frames(14, seed=1) if picture.circle][:10]
        for number, still in enumerate(stills, 1):
            cv2.imwrite(str(tmp_path / f"stills/{number}.png"), still.image)
            table.writerow([f"{number}.png", f"e{number}", still.cells.least, "ok", *still.circle])
    (tmp_path / "nantes").mkdir()
    (tmp_path / "nantes/onsets_frames.csv").write_text(
        "embryo,t2,t3,t4,t5,t6,t7,t8\na,100,150,152,200,,,\nb,90,,140,,190,,\n"
    )
    sizes = "--frames 40 --tiles 40 --steps 10 --adapting-steps 5 --recordings 1 --no-folds"
    model, work = tmp_path / "model", tmp_path / "work"
    command = [sys.executable, RECIPE, tmp_path, "--out", model, "--work", work, *sizes.split()]
    subprocess.run(command, check=True)

    manifest = json.loads((model / "manifest.json").read_text())
    assert manifest["training"]["stills"] == 10
    assert manifest["crf"]["clues"].keys() == load_model().crf.clues.keys()
    still = tmp_path / "stills/1.png"
    (answer,) = json.loads(succeed("count", still, "--json", "--model", model).stdout)
    assert answer["status"] in ("counted", "no-embryo")
