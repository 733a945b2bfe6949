"""Makes the shipped model again, and one model for each fold of a cross-validation.

    python tools/make_model.py DATA --work WORK --out engines

engines/README.md describes DATA. WORK keeps each finished step, so a run that is stopped goes on
where it was. Empty it after changing the code or a size.
"""

import argparse
import json
import logging
import pickle
import shutil
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from itertools import chain, repeat
from pathlib import Path
from typing import Any, TypeVar

import cv2
import numpy as np
import torch
from folds import FOLDS, fold_of

from edgecount import model
from edgecount.locate.cascade import Cascade
from edgecount.locate.crop import Pyramid, normalise
from edgecount.training import fit_timeline, pictures
from edgecount.training.export import export_network
from edgecount.training.fit_locator import fit_cascade, fit_line_weights, reframed
from edgecount.training.fit_network import fit_network
from edgecount.training.network import INPUT_PX, CountingNetwork
from edgecount.training.pictures import Picture
from edgecount.training.rehearsal import rehearse

Made = TypeVar("Made")

NAME = "cleavage-1"
TILE_JOBS = 20
REFERENCE_CROPS = 16
ADAPTING_BOLDNESS = 0.3
NANTES_FRAME_MINUTES = 13.5  # the table mixes recordings of 12 and 15
NANTES_TEST_EMBRYOS = {"m001"}  # one of the recordings that test the model


class Recipe:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.stills = pictures.read_stills(options.data / "stills.csv", options.data / "stills")

    def kept(self, name: str, make: Callable[[], Made]) -> Made:
        file = self.options.work / f"{name}.pickle"
        if not file.exists():
            logging.info("Making %s", name)
            file.with_suffix(".part").write_bytes(pickle.dumps(make()))
            file.with_suffix(".part").rename(file)
        made: Made = pickle.loads(file.read_bytes())
        return made

    def tiles(self, round_: int) -> list[Picture]:
        def render() -> list[Picture]:
            counts = repeat(self.options.tiles // TILE_JOBS)
            seeds = range(round_ * TILE_JOBS + 1, (round_ + 1) * TILE_JOBS + 1)
            with ProcessPoolExecutor() as pool:
                return list(chain.from_iterable(pool.map(pictures.render_tiles, counts, seeds)))

        return self.kept(f"tiles-{round_}", render)

    def rendered_only_network(self, round_: int) -> CountingNetwork:
        """Each round goes on from the one before, with new tiles."""

        def train() -> CountingNetwork:
            torch.manual_seed(0)
            network = self.rendered_only_network(round_ - 1) if round_ else CountingNetwork()
            steps, rng = self.options.steps, np.random.default_rng(round_)
            fit_network(network, self.tiles(round_), [], steps, rng, 1 / (round_ + 1))
            return network

        return self.kept(f"rendered-only-{round_}", train)

    def adapted_network(self, stills: list[Picture]) -> CountingNetwork:
        last = self.options.rounds - 1
        network = self.rendered_only_network(last)
        steps, rng = self.options.adapting_steps, np.random.default_rng(1)
        fit_network(network, self.tiles(last), stills, steps, rng, ADAPTING_BOLDNESS)
        return network

    def locator(self, stills: list[Picture], folder: Path) -> tuple[str, tuple[float, ...]]:
        rng, frames = np.random.default_rng(0), self.options.frames
        scenes = self.kept("frames", lambda: pictures.render_frames(frames, seed=0))
        scenes += [reframed(stills[index % len(stills)], rng) for index in range(frames * 3 // 4)]
        xml = fit_cascade(scenes, rng)
        (folder / model.CASCADE).write_text(xml)
        return xml, fit_line_weights(scenes[::2], Cascade(folder / model.CASCADE))

    def counting_model(self, name: str, stills: list[Picture]) -> Path:
        """A model folder whose CRF has no weights yet: it can count, but not time."""
        folder: Path = self.options.work / name
        folder.mkdir(exist_ok=True)
        network = self.kept(f"{name}-network", lambda: self.adapted_network(stills))
        xml, line_weights = self.kept(f"{name}-locator", lambda: self.locator(stills, folder))
        export_network(network, folder)
        (folder / model.CASCADE).write_text(xml)
        np.save(folder / model.REFERENCE_CROPS, reference_crops())
        sizes = ("frames", "rounds", "tiles", "steps", "adapting_steps", "recordings")
        manifest = {
            "format": model.FORMAT,
            "name": NAME,
            "classes": pictures.CLASSES,
            "input_px": INPUT_PX,
            "training": {"stills": len(stills)} | {key: vars(self.options)[key] for key in sizes},
            "line_weights": line_weights,
            "crf": asdict(model.CrfWeights(0, {}, [], [])),
        }
        write_manifest(folder, manifest)
        return folder

    def add_crf(self, folder: Path) -> None:
        table = self.options.data / "nantes" / "onsets_frames.csv"
        onsets = fit_timeline.read_onset_seconds(table, NANTES_FRAME_MINUTES, NANTES_TEST_EMBRYOS)
        seen = self.kept("rehearsal", lambda: rehearse(folder, range(self.options.recordings)))
        lengths = fit_timeline.fit_stage_lengths(onsets)
        weights = fit_timeline.fit_weights(seen, lengths, np.random.default_rng(0))
        manifest = json.loads((folder / model.MANIFEST).read_bytes())
        write_manifest(folder, manifest | {"crf": asdict(weights)})


def reference_crops() -> np.typing.NDArray[np.float16]:
    crops = [
        normalise(Pyramid(picture.image).cut(picture.circle, INPUT_PX))[None]
        for picture in pictures.render_tiles(REFERENCE_CROPS * 2, seed=0)
        if picture.circle
    ]
    return np.array(crops[:REFERENCE_CROPS], np.float16)


def write_manifest(folder: Path, manifest: dict[str, Any]) -> None:
    (folder / model.MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--frames", type=int, default=4000, help="rendered, for the locator")
    parser.add_argument("--rounds", type=int, default=1, help="on rendered tiles alone")
    parser.add_argument("--tiles", type=int, default=120_000, help="rendered for each round")
    parser.add_argument("--steps", type=int, default=20_000, help="in each round")
    parser.add_argument("--adapting-steps", type=int, default=1500, help="with real stills too")
    parser.add_argument("--recordings", type=int, default=480, help="simulated, for the CRF")
    parser.add_argument("--no-folds", action="store_true", help="skip the cross-validation models")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    cv2.setNumThreads(0)
    options.work.mkdir(parents=True, exist_ok=True)
    recipe = Recipe(options)
    whole = recipe.counting_model("whole", recipe.stills)
    recipe.add_crf(whole)
    shutil.copytree(whole, options.out, dirs_exist_ok=True)
    for fold in range(0 if options.no_folds else FOLDS):
        stills = [still for still in recipe.stills if fold_of(still.embryo) != fold]
        recipe.counting_model(f"fold-{fold}", stills)


if __name__ == "__main__":
    main()
