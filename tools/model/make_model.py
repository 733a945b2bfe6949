"""Makes the shipped model again, and one model for each fold of a cross-validation.

    python tools/model/make_model.py DATA --work WORK --out engines

engines/README.md describes DATA. WORK keeps each finished step, so a run that is stopped goes on
where it was. Empty it after changing the code or a size.
"""

import argparse
import logging
import pickle
import shutil
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple, TypeVar

import cv2
import numpy as np
import torch
from fit_locator import fit_cascade, fit_line_weights, reframed
from folds import FOLDS, fold_of
from rendered import render_frames
from simulated_counts import count_simulated

from edgecount import model
from edgecount.analysis.timeline.clues import find_clues
from edgecount.camera.formats.still import load
from edgecount.domain.arrays import Array
from edgecount.domain.timelines import CrfWeights
from edgecount.evaluation.provenance import Provenance, picture_hashes
from edgecount.files import replacing
from edgecount.labels.annotation import NEVER, Still
from edgecount.labels.phases import NANTES
from edgecount.labels.read import read_labels
from edgecount.training import batches, fit_timeline, pictures
from edgecount.training.fit_network import Effort, fit
from edgecount.training.methods import ADAPTING_RATE_SCALE
from edgecount.training.model_folder import ModelParts, write_model
from edgecount.training.network import CountingNetwork
from edgecount.training.pictures import USUAL_TOP, LabelledPicture
from edgecount.training.trainers import CountingTrainer
from edgecount.vision.locate.cascade import Cascade

Made = TypeVar("Made")

NAME = "cleavage-1"
TILE_JOBS = 20
REAL_PER_BATCH = 20  # more, and the network learns the few real embryos by heart
CRF_UNITS = 16
UNTIMED = CrfWeights(0, {}, [], [])
NANTES_FRAME_MINUTES = 13.5  # the table mixes recordings of 12 and 15
NANTES_TEST_EMBRYOS = {"m001"}  # one of the recordings that test the model


class RealStill(NamedTuple):
    whole: LabelledPicture
    digest: str


class Recipe:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        labels = read_labels(options.data / "stills.csv", options.data / "stills")
        self.stills = list(map(read_still, labels.stills))

    def kept(self, name: str, make: Callable[[], Made]) -> Made:
        file = self.options.work / f"{name}.pickle"
        if not file.exists():
            logging.info("Making %s", name)
            pickled = pickle.dumps(make())
            with replacing(file) as draft:
                draft.write(pickled)
        made: Made = pickle.loads(file.read_bytes())
        return made

    def tiles(self, round_: int) -> list[LabelledPicture]:
        def render() -> list[LabelledPicture]:
            counts = repeat(self.options.tiles // TILE_JOBS)
            seeds = range(round_ * TILE_JOBS + 1, (round_ + 1) * TILE_JOBS + 1)
            with ProcessPoolExecutor() as pool:
                return list(chain.from_iterable(pool.map(pictures.render_tiles, counts, seeds)))

        return self.kept(f"tiles-{round_}", render)

    def rendered_only_network(self, round_: int) -> CountingNetwork:
        """Each round goes on from the one before, with new tiles."""

        def train() -> CountingNetwork:
            torch.manual_seed(0)
            network = (
                self.rendered_only_network(round_ - 1) if round_ else CountingNetwork(USUAL_TOP)
            )
            return trained(network, self.tiles(round_), [], self.options.steps, 1 / (round_ + 1))

        return self.kept(f"rendered-only-{round_}", train)

    def adapted_network(self, stills: list[RealStill]) -> CountingNetwork:
        last = self.options.rounds - 1
        network, steps = self.rendered_only_network(last), self.options.adapting_steps
        return trained(network, self.tiles(last), stills, steps, ADAPTING_RATE_SCALE)

    def locator(self, stills: list[RealStill], folder: Path) -> tuple[str, tuple[float, ...]]:
        rng, frames = np.random.default_rng(0), self.options.frames
        scenes = self.kept("frames", lambda: render_frames(frames, seed=0))
        scenes += [
            reframed(stills[index % len(stills)].whole, rng) for index in range(frames * 3 // 4)
        ]
        xml = fit_cascade(scenes, rng)
        (folder / model.CASCADE).write_text(xml)
        return xml, fit_line_weights(scenes[::2], Cascade(folder / model.CASCADE))

    def write(self, name: str, stills: list[RealStill], crf: CrfWeights = UNTIMED) -> Path:
        """A model folder. With no CRF it can count, but not time."""
        folder: Path = self.options.work / name
        folder.mkdir(exist_ok=True)
        network = self.kept(f"{name}-network", lambda: self.adapted_network(stills))
        xml, line_weights = self.kept(f"{name}-locator", lambda: self.locator(stills, folder))
        sizes = ("frames", "rounds", "tiles", "steps", "adapting_steps", "recordings")
        training = {"stills": len(stills)} | {key: vars(self.options)[key] for key in sizes}
        parts = ModelParts(NAME, model.OWN_METHOD, USUAL_TOP, xml, line_weights)
        write_model(folder, parts, network, crf, training)
        provenance_of(stills).write(folder)
        return folder

    def crf(self, folder: Path) -> CrfWeights:
        seconds = nantes_event_seconds(self.options.data / "nantes" / "onsets_frames.csv")
        seen = self.kept(
            "simulated-counts", lambda: count_simulated(folder, range(self.options.recordings))
        )
        return new_crf(seen, fit_timeline.fit_stage_lengths(seconds))


def new_crf(seen: list[fit_timeline.AnnotatedFrames], lengths: list[list[float]]) -> CrfWeights:
    """From random weights, which nothing pulls it back to."""
    rng = np.random.default_rng(0)
    names = find_clues(seen[0].counted).local
    clues = {name: rng.normal(0, 0.2, CRF_UNITS).tolist() for name in names}
    start = CrfWeights(0, clues, np.resize([0.3, -0.3], CRF_UNITS).tolist(), lengths)
    return fit_timeline.fit_weights(seen, start, rng, rate=0.02, pull=0, weight_decay=0.1)


def read_still(still: Still) -> RealStill:
    image, digest, _ = load(str(still.path))
    if isinstance(image, Exception):
        raise SystemExit(f"Cannot use {still.path}: {image}.")
    whole = LabelledPicture(image, still.circle, still.cells, still.embryo)
    return RealStill(whole, digest or "")


def provenance_of(stills: list[RealStill]) -> Provenance:
    return Provenance(picture_hashes(each.digest for each in stills), public_sets={NANTES})


def trained(
    network: CountingNetwork,
    tiles: list[LabelledPicture],
    real: list[RealStill],
    steps: int,
    rate_scale: float,
) -> CountingNetwork:
    sampler = batches.weighted_sampler([each.whole for each in real], USUAL_TOP) if real else None
    feed = partial(batches.mixed_batches, sampler, REAL_PER_BATCH, repeat(tiles))
    learning = fit(CountingTrainer(network, rate_scale), feed, Effort(), steps * batches.BATCH)
    losses = []
    for step, loss in enumerate(learning, 1):
        losses.append(loss)
        if step % 250 == 0:
            logging.info("Step %d of %d: loss %.3f", step, steps, np.mean(losses[-250:]))
    return network.cpu().eval()


def nantes_event_seconds(table: Path) -> Array:
    """[embryo, t2 to t5]. NaN where a count was not reached."""
    embryos = read_labels(table, table.parent).annotations
    kept = (each.reached for each in embryos if each.name not in NANTES_TEST_EMBRYOS)
    frames = np.array([[each.get(cells, NEVER).value for cells in range(2, 9)] for each in kept])
    # Every recording there begins with one cell, so even a blank t2 was skipped.
    frames = np.minimum.accumulate(frames[:, ::-1], axis=1)[:, ::-1][:, : USUAL_TOP - 1]
    return np.where(np.isfinite(frames), frames * NANTES_FRAME_MINUTES * 60, np.nan)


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
    whole = recipe.write("whole", recipe.stills)
    recipe.write("whole", recipe.stills, recipe.crf(whole))
    shutil.copytree(whole, options.out, dirs_exist_ok=True)
    for fold in range(0 if options.no_folds else FOLDS):
        stills = [still for still in recipe.stills if fold_of(still.whole.embryo) != fold]
        recipe.write(f"fold-{fold}", stills)


if __name__ == "__main__":
    main()
