"""Raudonis's experiments on locating: the rough locator's features, and the radiating lines."""

import math
from collections.abc import Callable, Iterable
from functools import cache
from itertools import starmap

import cv2
import numpy as np
from boosting import Windows, all_features, haar_values
from paper_frames import PaperFrame
from scoring import is_well_placed
from sklearn.ensemble import HistGradientBoostingClassifier

from edgecount.domain.arrays import Floats
from edgecount.domain.pictures import Circle
from edgecount.model import CASCADE, load_model
from edgecount.training.examples import turned_axes
from edgecount.vision.locate.cascade import WINDOW_PX, WINDOW_RADII, Cascade, Circles
from edgecount.vision.locate.lines import refine

_RADIUS_MICRONS = 60  # the paper's embryos are up to 121 µm across
_MICRONS_PER_PX = 1.25
_SHORTEST_MICRONS = 20  # nearer the centre, the lines all cross the same few pixels
_CENTRE_SHIFTS = np.arange(-15, 16, 2.5)  # in microns, round the rough centre
_SHARES_OF_FRAME = 0.5 / 1.15 ** np.arange(9)  # the radii that are searched
_STRIDE_RADII = 0.2
_HAAR_FEATURES, _STUMPS = 400, 150
_LEARNING_FRAMES, _EMBRYOS_PER_FRAME, _OTHERS_PER_FRAME, _MISTAKES_PER_FRAME = 100, 20, 40, 20

Figures = dict[str, float]


def haar(windows: Windows) -> Floats:
    pool = all_features()
    return haar_values(windows, pool[:: len(pool) // _HAAR_FEATURES]).T


def lbp(windows: Windows) -> Floats:
    """Histograms of the 59 uniform patterns, in 3 by 3 cells."""
    inner, codes = windows[:, 1:-1, 1:-1], np.zeros((len(windows), *(WINDOW_PX - 2,) * 2), int)
    ring = ((0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0))
    for bit, (down, right) in enumerate(ring):
        codes += (
            windows[:, down : down + WINDOW_PX - 2, right : right + WINDOW_PX - 2] >= inner
        ) << bit
    third = np.arange(WINDOW_PX - 2) * 3 // (WINDOW_PX - 2)
    cells = np.arange(len(windows))[:, None, None] * 9 + third[:, None] * 3 + third
    tallies = np.bincount(
        (cells * 59 + _uniform_patterns()[codes]).ravel(), minlength=len(windows) * 9 * 59
    )
    return tallies.reshape(len(windows), -1).astype(np.float32)


def hog(windows: Windows) -> Floats:
    """Nine orientations in cells of 5 px, normalised in blocks of four."""
    descriptor = cv2.HOGDescriptor((WINDOW_PX,) * 2, (10, 10), (5, 5), (5, 5), 9)
    return np.array([descriptor.compute(window) for window in windows], np.float32)


FEATURES: dict[str, Callable[[Windows], Floats]] = {"Haar": haar, "LBP": lbp, "HOG": hog}


def rough_locator(features: str, learn: list[PaperFrame], test: list[PaperFrame]) -> Figures:
    """The same boosted stumps on the same windows of grey levels, whichever the features."""
    describe, rng = FEATURES[features], np.random.default_rng(0)
    frames = [learn[at] for at in rng.permutation(len(learn))[:_LEARNING_FRAMES]]
    embryos, others, candidates = [], [], []
    for frame in frames:
        true = np.array(frame.true_circle or frame.circle)
        near = true + rng.uniform(-1, 1, (_EMBRYOS_PER_FRAME, 3)) * (0.1, 0.1, 0.07) * true[2]
        embryos.append(describe(_windows(frame, near, rng)))
        places = _places(frame)
        off = np.hypot(*(places[:, :2] - true[:2]).T) / true[2]
        candidates.append(places[(off > 0.3) | (abs(np.log(places[:, 2] / true[2])) > 0.27)])
        others.append(
            describe(_windows(frame, rng.permutation(candidates[-1])[:_OTHERS_PER_FRAME]))
        )
    classifier = _boosted(embryos, others)
    # As a cascade does, it then learns from its own mistakes.
    for frame, places in zip(frames, candidates, strict=True):
        values = describe(_windows(frame, rng.permutation(places)[: _OTHERS_PER_FRAME * 10]))
        others.append(values[classifier.decision_function(values).argsort()[-_MISTAKES_PER_FRAME:]])
    classifier = _boosted(embryos, others)

    def locate(frame: PaperFrame) -> Circle:
        places = _places(frame)
        return Circle(
            *places[classifier.decision_function(describe(_windows(frame, places))).argmax()]
        )

    return _located(test, map(locate, test))


def paper_lines(test: list[PaperFrame], degrees: float, microns: float) -> Figures:
    """The highest peak of the filtered sum of gradients, over the centres near the rough one."""
    radii = np.arange(_SHORTEST_MICRONS, microns, _MICRONS_PER_PX)
    centres = np.stack(np.meshgrid(_CENTRE_SHIFTS, _CENTRE_SHIFTS), -1).reshape(-1, 2)
    angles = np.radians(np.arange(0, 360, degrees))[:, None, None]
    side = int(2 * (microns + _CENTRE_SHIFTS.max()) / _MICRONS_PER_PX) + 4
    columns, rows = (
        ((centres[:, axis, None] + wave(angles) * radii) / _MICRONS_PER_PX + side / 2).astype(int)
        for axis, wave in enumerate((np.cos, np.sin))
    )

    def locate(frame: PaperFrame) -> Circle | None:
        if not (rough := _rough(frame)):
            return None
        # The paper knows its optics' scale. Here the embryo's true size stands in for that.
        scale = (frame.true_circle or frame.circle).r / _RADIUS_MICRONS
        patch = frame.pyramid.sample(rough, np.eye(2) * scale * _MICRONS_PER_PX, side)
        edges = np.hypot(*(cv2.Sobel(patch, cv2.CV_32F, *order) for order in ((1, 0), (0, 1))))
        profiles = cv2.blur(edges[rows, columns].sum(0), (5, 1))  # [centre, radius]
        centre, radius = np.unravel_index(profiles.argmax(), profiles.shape)
        x, y = rough[:2] + centres[centre] * scale
        return Circle(x, y, float(radii[radius]) * scale)

    return _located(test, map(locate, test))


def own_locator(test: list[PaperFrame], with_lines: bool) -> Figures:
    """The shipped cascade's first proposal, before the network has any say."""

    def locate(frame: PaperFrame) -> Circle | None:
        rough = _rough(frame)
        return refine(frame.pyramid, rough, weights) if rough and with_lines else rough

    weights = load_model().line_weights
    return _located(test, map(locate, test))


def whole_locator(test: list[PaperFrame]) -> Figures:
    """With the network's corrections, as `watch` has it."""
    return _located(test, (frame.circle for frame in test))


def overlap(one: Circle, other: Circle) -> float:
    """The area that two discs share, over the area that they cover."""
    apart = math.dist(one[:2], other[:2]) + 1e-9
    shared = 0.0
    for r, its in ((one.r, other.r), (other.r, one.r)):
        angle = math.acos(min(max((apart**2 + r**2 - its**2) / (2 * apart * r), -1), 1))
        shared += r**2 * (angle - math.sin(2 * angle) / 2)
    return shared / (math.pi * (one.r**2 + other.r**2) - shared)


def _located(test: list[PaperFrame], found: Iterable[Circle | None]) -> Figures:
    truths = (frame.true_circle or frame.circle for frame in test)
    pairs = [(circle, true) for circle, true in zip(found, truths, strict=True) if circle]
    placed = sum(is_well_placed(circle._asdict(), true._asdict()) for circle, true in pairs)
    return {"accuracy": placed / len(test), "overlap": sum(starmap(overlap, pairs)) / len(test)}


def _rough(frame: PaperFrame) -> Circle | None:
    return next(_cascade().propose(frame.pyramid), None)


@cache
def _cascade() -> Cascade:
    return Cascade(load_model().folder / CASCADE)


def _boosted(embryos: list[Floats], others: list[Floats]) -> HistGradientBoostingClassifier:
    is_embryo = np.repeat([True, False], [sum(map(len, each)) for each in (embryos, others)])
    stumps = HistGradientBoostingClassifier(
        learning_rate=0.3, max_iter=_STUMPS, max_depth=1, max_bins=32, early_stopping=False
    )
    return stumps.fit(np.vstack(embryos + others), is_embryo)


def _places(frame: PaperFrame) -> Circles:
    width, height = frame.pyramid.width, frame.pyramid.height
    return np.array(
        [
            (x, y, r)
            for r in _SHARES_OF_FRAME * min(width, height)
            for y in np.arange(0.8 * r, height - 0.8 * r, _STRIDE_RADII * r)
            for x in np.arange(0.8 * r, width - 0.8 * r, _STRIDE_RADII * r)
        ]
    )


def _windows(frame: PaperFrame, places: Circles, rng: np.random.Generator | None = None) -> Windows:
    """Turned at random, if there is a generator."""
    step = 2 * WINDOW_RADII / WINDOW_PX
    return np.array(
        [
            frame.pyramid.sample(
                Circle(x, y, r), (turned_axes(rng) if rng else np.eye(2)) * step * r, WINDOW_PX
            )
            for x, y, r in places.tolist()
        ]
    )


@cache
def _uniform_patterns() -> np.typing.NDArray[np.int64]:
    """A bin for each code whose bits change at most twice round the ring, and one for the rest."""
    changes = [(code ^ (code >> 1 | (code & 1) << 7)).bit_count() for code in range(256)]
    uniform = np.array(changes) <= 2
    return np.asarray(uniform * uniform.cumsum())
