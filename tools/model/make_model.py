"""Makes the shipped model again, and one model for each fold of a cross-validation.

    python tools/model/make_model.py DATA --work WORK --start MODEL --out engines

engines/README.md describes DATA. WORK keeps each finished step, so a run that is stopped goes on
where it was. Empty it after changing the code or a size.
"""

import argparse
import logging
import pickle
import shutil
from collections.abc import Callable
from functools import cached_property, partial
from itertools import repeat
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
import torch
from fit_hatching import fit_hatching
from fit_locator import fit_cascade, fit_line_weights, reframed
from folds import FOLDS, fold_of
from real_pictures import TRAINING_RECORDINGS, RealPicture, read_frames, read_stills, sampler_of
from rendered import render_frames
from shipped_crf import fit_crf
from simulated_counts import count_simulated

from edgecount import model
from edgecount.domain.events import STAGES
from edgecount.domain.timelines import CrfWeights
from edgecount.evaluation.provenance import Provenance, picture_hashes
from edgecount.files import replacing
from edgecount.labels.phases import NANTES
from edgecount.training import batches, pictures
from edgecount.training.fit_network import Effort, Feed, fit
from edgecount.training.model_folder import ModelParts, write_model
from edgecount.training.network import INPUT_PX, CountingNetwork
from edgecount.training.pictures import LabelledPicture
from edgecount.training.starting_network import starting_network
from edgecount.training.trainers import CountingTrainer
from edgecount.vision.locate.cascade import Cascade

Made = TypeVar("Made")

NAME = "development-1"
TILES_PER_SEED = 3000
REAL_PER_BATCH = 32  # more, and the network learns the few real embryos by heart
RENDERED_RATE_SCALE, ADAPTING_RATE_SCALE = 0.6, 0.35
UNTIMED = CrfWeights(0, {}, [], [])


class Recipe:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.start = options.start and model.load_model(options.start)

    def kept(self, name: str, make: Callable[[], Made]) -> Made:
        file = self.options.work / f"{name}.pickle"
        if not file.exists():
            logging.info("Making %s", name)
            pickled = pickle.dumps(make())
            with replacing(file) as draft:
                draft.write(pickled)
        made: Made = pickle.loads(file.read_bytes())
        return made

    @cached_property
    def real(self) -> list[RealPicture]:
        data, start = self.options.data, self.options.start
        frames = (each for name in TRAINING_RECORDINGS for each in read_frames(data, name, start))
        return self.kept("real", lambda: [*read_stills(data), *frames])

    @cached_property
    def tiles(self) -> list[LabelledPicture]:
        tiles: list[LabelledPicture] = []
        for seed, made in enumerate(range(0, self.options.tiles, TILES_PER_SEED), 1):
            count = min(self.options.tiles - made, TILES_PER_SEED)
            tiles += self.kept(f"tiles-{seed}", partial(pictures.render_tiles, count, seed))
        return tiles

    def rendered_only_network(self) -> CountingNetwork:
        def train() -> CountingNetwork:
            torch.manual_seed(0)
            feed = partial(batches.mixed_batches, None, 0, repeat(self.tiles))
            if not self.start:
                return trained(CountingNetwork(len(STAGES)), feed, self.options.steps, 1)
            network = starting_network(
                *(self.start, model.OWN_METHOD, INPUT_PX, len(STAGES), False),
                crops=lambda: next(feed(np.random.default_rng(0)))[0],
            )
            assert isinstance(network, CountingNetwork)
            return trained(network, feed, self.options.steps, RENDERED_RATE_SCALE)

        return self.kept("rendered-only", train)

    def adapted_network(self, real: list[RealPicture]) -> CountingNetwork:
        feed = partial(batches.mixed_batches, sampler_of(real), REAL_PER_BATCH, repeat(self.tiles))
        network = self.rendered_only_network()
        return trained(network, feed, self.options.adapting_steps, ADAPTING_RATE_SCALE)

    def finished_network(self, name: str, real: list[RealPicture]) -> CountingNetwork:
        network = self.kept(f"{name}-adapted", lambda: self.adapted_network(real))
        return fit_hatching(network, self.tiles, [each.whole for each in real])

    def locator(self, real: list[RealPicture], folder: Path) -> tuple[str, tuple[float, ...]]:
        if self.start:
            return (self.start.folder / model.CASCADE).read_text(), self.start.line_weights
        rng, frames = np.random.default_rng(0), self.options.frames
        scenes = self.kept("frames", lambda: render_frames(frames, seed=0))
        drawn = rng.integers(len(real), size=frames * 3 // 4)
        scenes += [reframed(real[index].whole, rng) for index in drawn]
        xml = fit_cascade(scenes, rng)
        (folder / model.CASCADE).write_text(xml)
        return xml, fit_line_weights(scenes[::2], Cascade(folder / model.CASCADE))

    def write(self, name: str, crf: CrfWeights = UNTIMED) -> Path:
        """The model folder `whole`, or one such as `fold-0`. With no CRF it cannot time."""
        real = [each for each in self.real if name != f"fold-{fold_of(each.whole.embryo)}"]
        folder: Path = self.options.work / name
        folder.mkdir(exist_ok=True)
        network = self.kept(f"{name}-network", lambda: self.finished_network(name, real))
        xml, line_weights = self.kept(f"{name}-locator", lambda: self.locator(real, folder))
        sizes = ("tiles", "steps", "adapting_steps", "recordings")
        training = {"started_from": self.start and self.start.id, "real_pictures": len(real)}
        training |= {key: vars(self.options)[key] for key in sizes}
        parts = ModelParts(NAME, model.OWN_METHOD, len(STAGES), xml, line_weights)
        write_model(folder, parts, network, crf, training)
        Provenance(picture_hashes(x.digest for x in real), public_sets={NANTES}).write(folder)
        return folder

    def crf(self) -> CrfWeights:
        films = range(self.options.recordings), self.options.work / "recordings"
        seen = self.kept("simulated-counts", lambda: count_simulated(self.write("whole"), *films))
        return self.kept("crf", lambda: fit_crf(self.options.data, seen))


def trained(network: CountingNetwork, feed: Feed, steps: int, rate_scale: float) -> CountingNetwork:
    learning = fit(CountingTrainer(network, rate_scale), feed, Effort(), steps * batches.BATCH)
    losses = []
    for step, loss in enumerate(learning, 1):
        losses.append(loss)
        if step % 250 == 0:
            logging.info("Step %d of %d: loss %.3f", step, steps, np.mean(losses[-250:]))
    return network.cpu().eval()


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--start", type=Path, help="a model to go on from, whose locator is kept")
    parser.add_argument("--frames", type=int, default=4000, help="rendered, for a new locator")
    parser.add_argument("--tiles", type=int, default=45_000, help="rendered, for the network")
    parser.add_argument("--steps", type=int, default=4000, help="on rendered tiles alone")
    parser.add_argument("--adapting-steps", type=int, default=4500, help="with real pictures too")
    parser.add_argument("--recordings", type=int, default=80, help="simulated, for the CRF")
    parser.add_argument("--no-folds", action="store_true", help="skip the cross-validation models")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    cv2.setNumThreads(0)
    options.work.mkdir(parents=True, exist_ok=True)
    recipe = Recipe(options)
    shutil.copytree(recipe.write("whole", recipe.crf()), options.out, dirs_exist_ok=True)
    for fold in range(0 if options.no_folds else FOLDS):
        recipe.write(f"fold-{fold}", recipe.crf())


if __name__ == "__main__":
    main()
