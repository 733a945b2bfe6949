"""Makes the shipped model from rendered pictures and a table of real stills.

    python tools/make_model.py DATA/stills.csv DATA/stills --out engines

The locator and the network do not depend on each other, so --only can remake one of them.
"""

import argparse
import json
import logging
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, repeat
from pathlib import Path

import cv2
import numpy as np
import torch
from held_out import is_held_out

from edgecount import model
from edgecount.locate.cascade import Cascade
from edgecount.locate.crop import Pyramid, normalise
from edgecount.training import pictures
from edgecount.training.export import export_network
from edgecount.training.fit_locator import fit_cascade, fit_line_weights, reframed
from edgecount.training.fit_network import fit_network
from edgecount.training.network import INPUT_PX, CountingNetwork

NAME = "cleavage-1"
CRF = {"frame_weight": 0.7, "floor": 0.01, "rise_cost": 3.0}
TILE_JOBS = 20
REFERENCE_CROPS = 16


def make_locator(stills: list[pictures.Picture], frames: int, out: Path) -> dict[str, object]:
    rng = np.random.default_rng(0)
    scenes = pictures.render_frames(frames, seed=0)
    scenes += [reframed(stills[index % len(stills)], rng) for index in range(frames * 3 // 4)]
    (out / model.CASCADE).write_text(fit_cascade(scenes, rng))
    return {
        "line_weights": fit_line_weights(scenes[::2], Cascade(out / model.CASCADE)),
        "locator_training": {"rendered": frames, "real": len(stills)},
    }


def make_network(
    stills: list[pictures.Picture], tiles: int, steps: int, out: Path
) -> dict[str, object]:
    with ProcessPoolExecutor() as pool:
        jobs = pool.map(pictures.render_tiles, repeat(tiles // TILE_JOBS), range(1, TILE_JOBS + 1))
        rendered = list(chain.from_iterable(jobs))
    torch.manual_seed(0)
    network = CountingNetwork()
    fit_network(network, rendered, stills, steps, np.random.default_rng(0))
    export_network(network, out)
    crops = [
        normalise(Pyramid(picture.image).cut(picture.circle, INPUT_PX))[None]
        for picture in pictures.render_tiles(REFERENCE_CROPS * 2, seed=0)
        if picture.circle
    ]
    np.save(out / model.REFERENCE_CROPS, np.array(crops[:REFERENCE_CROPS], np.float16))
    return {
        "classes": pictures.CLASSES,
        "input_px": INPUT_PX,
        "network_training": {"rendered": len(rendered), "real": len(stills), "steps": steps},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="CSV: file, embryo, cells, quality, x, y, r")
    parser.add_argument("stills", type=Path, help="the folder that the table's files are in")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--only", choices=("locator", "network"))
    parser.add_argument("--frames", type=int, default=4000, help="rendered, for the locator")
    parser.add_argument("--tiles", type=int, default=120_000, help="rendered, for the network")
    parser.add_argument("--steps", type=int, default=22_000)
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    cv2.setNumThreads(0)

    stills = pictures.read_stills(options.table, options.stills)
    stills = [still for still in stills if not is_held_out(still.embryo)]
    options.out.mkdir(parents=True, exist_ok=True)
    made: dict[str, object] = {"format": model.FORMAT, "name": NAME, "crf": CRF}
    if options.only != "network":
        made |= make_locator(stills, options.frames, options.out)
    if options.only != "locator":
        made |= make_network(stills, options.tiles, options.steps, options.out)
    manifest = options.out / model.MANIFEST
    kept = json.loads(manifest.read_bytes()) if manifest.exists() else {}
    manifest.write_text(json.dumps(kept | made, indent=2) + "\n")


if __name__ == "__main__":
    main()
