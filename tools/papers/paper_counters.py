"""Khan's ablations and Raudonis's first classifier.

The papers each had one instrument, and took grey levels as they came. A folder may mix optics, so
every view has its light evened out as edgecount's crop has.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
import torch
from paper_frames import PaperFrame
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from edgecount.domain.arrays import Array, Floats, Indices
from edgecount.domain.events import PAPERS_CELLS
from edgecount.domain.pictures import Circle
from edgecount.evaluation import metrics
from edgecount.training.examples import turned_axes
from edgecount.training.fit_network import Effort, fit
from edgecount.training.methods import PAPER_BATCH, PAPERS
from edgecount.training.trainers import Batch, device
from edgecount.vision.crop import CROP_RADII, normalise
from edgecount.vision.locate import dark_field

VIEWS = ("raw", "well-masked", "cropped", "masked")
AUGMENTATIONS = ("none", "mirroring", "rotation and mirroring")
_KHAN = PAPERS["khan"]
_WELL_RADII = 1.2  # a ring that is no wider is the embryo's own
_SVM_PX, _COMPONENTS = 64, 50


class Viewer:
    def __init__(self, view: str, side_px: int, frames: Sequence[PaperFrame]) -> None:
        self._view, self._side_px = view, side_px
        by_embryo = groupby(frames if view == "well-masked" else [], lambda each: each.embryo)
        self._wells = {embryo: _well_of(list(own)) for embryo, own in by_embryo}

    def look(self, frame: PaperFrame, turn: Array | None = None) -> Floats:
        whole, side = frame.pyramid, self._side_px
        centre, half = frame.circle, CROP_RADII * frame.circle.r
        if self._view in ("raw", "well-masked"):
            half = max(whole.width, whole.height) / 2
            centre = Circle(whole.width / 2, whole.height / 2, half)
        axes = (np.eye(2) if turn is None else turn) * 2 * half / side
        picture = normalise(whole.sample(centre, axes, side))
        if keep := frame.circle if self._view == "masked" else self._wells.get(frame.embryo):
            x, y = np.linalg.solve(axes, np.subtract(keep[:2], centre[:2])) + (side - 1) / 2
            rows, columns = np.ogrid[:side, :side]
            picture *= np.hypot(columns - x, rows - y) < keep.r * side / (2 * half)
        return picture


def khan_ablation(
    view: str,
    augmentation: str,
    learn: list[PaperFrame],
    test: list[PaperFrame],
    images: int,
    px: int,
) -> dict[str, float | None]:
    viewer = Viewer(view, px, learn + test)

    def inputs(frames: Sequence[PaperFrame], turns: Sequence[Array | None]) -> Floats:
        return np.array(list(map(viewer.look, frames, turns)))[:, None]

    def feed(rng: np.random.Generator) -> Iterator[Batch]:
        while True:
            frames = [learn[at] for at in rng.integers(len(learn), size=PAPER_BATCH)]
            turns = [_turn(augmentation, rng) for _ in frames]
            yield [
                inputs(frames, turns),
                np.array([[each.cells] * 2 for each in frames], np.float32),
            ]

    torch.manual_seed(0)
    network, effort = _KHAN.network(px, PAPERS_CELLS), Effort()
    for _ in fit(_KHAN.trainer(network), feed, effort, images):
        pass
    scores = []
    with torch.no_grad():
        for at in range(0, len(test), PAPER_BATCH):
            batch = torch.from_numpy(inputs(test[at : at + PAPER_BATCH], [None] * PAPER_BATCH))
            scores.append(network.eval()(batch.to(device())).log_softmax(1).cpu().numpy())
    return _scored(np.vstack(scores), test) | {"images": effort.images}


def pca_with_svm(learn: list[PaperFrame], test: list[PaperFrame]) -> dict[str, float | None]:
    viewer = Viewer("cropped", _SVM_PX, [])

    def pixels(frames: list[PaperFrame]) -> Floats:
        return np.array([viewer.look(frame).ravel() for frame in frames])

    classifier = make_pipeline(
        PCA(min(_COMPONENTS, len(learn)), random_state=0), SVC(class_weight="balanced")
    )
    classifier.fit(pixels(learn), [frame.cells for frame in learn])
    # As votes, so that the CRF keeps the rising path that agrees with the most frames.
    votes = np.eye(PAPERS_CELLS)[classifier.predict(pixels(test)) - 1]
    return _scored(votes, test) | {"images": len(learn)}


def rising_path(scores: Array) -> Indices:
    """Khan's CRF: the classes, one to a frame and never falling, that have the highest score."""
    best = scores.astype(float)
    for frame in range(1, len(best)):
        best[frame] += np.maximum.accumulate(best[frame - 1])
    path = [int(best[-1].argmax())]
    for totals in best[-2::-1]:
        path.append(int(totals[: path[-1] + 1].argmax()))
    return np.array(path[::-1])


def _scored(scores: Array, test: list[PaperFrame]) -> dict[str, float | None]:
    true = [frame.cells for frame in test]
    ends = np.cumsum([len(list(own)) for _, own in groupby(test, lambda each: each.embryo)])
    paths = np.hstack([rising_path(own) for own in np.split(scores, ends[:-1])])
    before = metrics.confusion(true, scores.argmax(1) + 1, PAPERS_CELLS)
    after = metrics.confusion(true, paths + 1, PAPERS_CELLS)
    return {
        "accuracy": metrics.accuracy(before),
        "mean_class": metrics.mean_class_accuracy(before),
        "with_crf": metrics.accuracy(after) if test[0].is_recorded else None,
    }


def _turn(augmentation: str, rng: np.random.Generator) -> Array | None:
    if augmentation == "mirroring":
        return np.diag([rng.choice([-1.0, 1.0]), 1])
    return None if augmentation == "none" else turned_axes(rng)


def _well_of(frames: list[PaperFrame]) -> Circle:
    """Found once for each embryo. With no rim in view, only the picture's corners are masked."""
    whole, embryo = frames[0].pyramid, frames[0].circle
    small, step = whole.thumbnail(dark_field.SIDE_PX)
    if ring := dark_field.widest_ring(small):
        well = Circle(ring.x * step, ring.y * step, ring.r * step * dark_field.INSIDE_RIM)
        if (
            well.r > _WELL_RADII * embryo.r
            and math.dist(well[:2], embryo[:2]) < well.r - embryo.r / 2
        ):
            return well
    return Circle(whole.width / 2, whole.height / 2, max(whole.width, whole.height) / 2)
