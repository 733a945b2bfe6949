import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import pytest
from commands import succeed
from rendered import render_frames

from edgecount.domain.events import STAGES
from edgecount.model import load_model

RECIPE = Path(__file__).parents[2] / "tools" / "model" / "make_model.py"


def test_the_recipe_makes_a_model_that_the_appliance_runs(tmp_path, dish):
    pytest.importorskip("torch", reason="needs the `train` extra")
    (tmp_path / "stills.csv").write_text("file,embryo,cells\n")
    (development := tmp_path / "development").mkdir()
    with (development / "stills.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["file", "group", "stage", "sure", "fragmentation", "pronuclei", *"xyr"])
        stills = [picture for picture in render_frames(14, seed=1) if picture.circle][:10]
        for number, still in enumerate(stills, 1):
            cv2.imwrite(str(tmp_path / f"{number}.png"), still.image)
            stage = STAGES[still.stages.least - 1]
            table.writerow([f"{number}.png", f"e{number}", stage, number % 2, 0, "", *still.circle])
    events = ["sequence,event,earliest,latest"]
    for name in ("human-3", "human-4"):
        shutil.copytree(dish / "well10", development / "recordings" / name)
        events += [f"{name},tPNf,9,9", f"{name},t2,21,22"]
    (development / "events.csv").write_text("\n".join(events))
    (tmp_path / "nantes").mkdir()
    (tmp_path / "nantes/onsets_frames.csv").write_text(
        "embryo,t2,t3,t4,t5,t6,t7,t8,t9+,tM,tSB,tB,tEB,tHB\n"
        "a,100,150,152,200,,,,,,,,,\nb,90,,140,,190,,,250,350,380,400,410,\n"
    )
    sizes = "--frames 40 --tiles 40 --steps 10 --adapting-steps 5 --recordings 1 --no-folds"
    model, work = tmp_path / "model", tmp_path / "work"
    command = [sys.executable, RECIPE, tmp_path, "--out", model, "--work", work, *sizes.split()]
    subprocess.run(command, check=True)

    manifest = json.loads((model / "manifest.json").read_text())
    assert manifest["training"]["real_pictures"] > 80
    assert manifest["crf"]["clues"].keys() == load_model().crf.clues.keys()
    still = tmp_path / "1.png"
    (answer,) = json.loads(succeed("count", still, "--json", "--model", model).stdout)
    assert answer["status"] in ("counted", "no-embryo")
