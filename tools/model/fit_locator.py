"""Trains the cascade on its own mistakes, then fits the radiating lines' filter."""

import logging
from dataclasses import replace

import cv2
import numpy as np
from boosting import PASS_ALL, CascadeStage, Windows, cascade_xml, fit_stage
from numpy.typing import NDArray

from edgecount.domain.arrays import Grey
from edgecount.domain.pictures import Circle
from edgecount.training.examples import turned_axes
from edgecount.training.pictures import LabelledPicture
from edgecount.vision.crop import Pyramid
from edgecount.vision.locate import cascade, lines

logger = logging.getLogger(__name__)

STUMPS_PER_STAGE = (6, 14, 30, 60, 100, 140)
_RECALL_PER_STAGE = 0.982
_WINDOWS_PER_CLASS = 8000

Map = tuple[Grey, Circle | None]  # a texture map, and the embryo in its pixels


def reframed(picture: LabelledPicture, rng: np.random.Generator) -> LabelledPicture:
    """The same scene turned, mirrored and zoomed, so that a few real stills go further."""
    frame, circle = Pyramid(picture.image), picture.circle
    side = min(picture.image.shape) * rng.uniform(0.65, 1.15)
    middle = np.array([frame.width, frame.height]) / 2
    if circle:
        side = max(side, 2.1 * circle.r)
        slack = (side / 2 - circle.r) * 0.7
        middle = circle[:2] + np.clip(middle - circle[:2], -slack, slack)
    axes = turned_axes(rng) * side / 256
    image = frame.sample(Circle(middle[0], middle[1], side), axes, 256)
    if circle:
        x, y = np.linalg.solve(axes, circle[:2] - middle) + 128
        circle = Circle(x, y, circle.r * 256 / side)
    return replace(picture, image=image, circle=circle)


def fit_cascade(
    pictures: list[LabelledPicture],
    rng: np.random.Generator,
    stumps: tuple[int, ...] = STUMPS_PER_STAGE,
) -> str:
    """The cascade as XML."""
    maps = [_map(picture) for picture in pictures]
    stages: list[CascadeStage] = []
    for count in stumps:
        embryos = _embryo_windows(maps, rng)
        for stage in stages:
            embryos = embryos[stage.passes(embryos)]
        others, per_map = _mistaken_windows(maps, stages, rng)
        logger.info("Cascade stage %d: %.1f wrong windows per frame", len(stages) + 1, per_map)
        if len(others) < count * 10:
            break
        stages.append(fit_stage(embryos, others, count, _RECALL_PER_STAGE, rng))
    return cascade_xml(stages)


def fit_line_weights(pictures: list[LabelledPicture], rough: cascade.Cascade) -> tuple[float, ...]:
    """Softmax regression by Newton's method, on the circles that the cascade really proposes."""
    all_features, all_targets = [], []
    for picture in pictures:
        frame = Pyramid(picture.image)
        if picture.circle and (start := next(rough.propose(frame), None)):
            error = circle_error(start, picture.circle)
            if np.abs(error).max() < 0.25:
                target = np.exp(-((lines.CANDIDATES - error) ** 2).sum(1) / 0.003)
                all_features.append(lines.line_features(frame, start))
                all_targets.append(target / target.sum())
    features, targets = np.array(all_features), np.array(all_targets, np.float32)
    weights = np.zeros(features.shape[2], np.float32)
    for _ in range(12):
        scores = features @ weights
        belief = np.exp(scores - scores.max(1, keepdims=True))
        belief /= belief.sum(1, keepdims=True)
        centred = (features - belief[:, None] @ features).reshape(-1, len(weights))
        curvature = centred.T @ (centred * belief.reshape(-1, 1)) + np.eye(len(weights))
        weights += 0.7 * np.linalg.solve(curvature, targets.ravel() @ centred - weights)
    return tuple(round(float(weight), 4) for weight in weights)


def circle_error(found: Circle, true: Circle) -> NDArray[np.float64]:
    """The inverse of `corrected`."""
    return np.array(
        [(true.x - found.x) / found.r, (true.y - found.y) / found.r, np.log(true.r / found.r)]
    )


def _map(picture: LabelledPicture) -> Map:
    texture, step = cascade.texture_map(Pyramid(picture.image), cascade.MAP_PX)
    if picture.circle is None:
        return texture, None
    x, y, r = np.array(picture.circle) / step
    return texture, Circle(x + cascade.MARGIN_PX, y + cascade.MARGIN_PX, r)


def _window(texture: Grey, circle: Circle) -> Grey:
    """Sampled without smoothing, as OpenCV's search does."""
    step = 2 * cascade.WINDOW_RADII * circle.r / cascade.WINDOW_PX
    left, top = np.array(circle[:2]) - 0.5 - step * (cascade.WINDOW_PX - 1) / 2
    placing = np.array([[step, 0, left], [0, step, top]])
    size, flags = (cascade.WINDOW_PX,) * 2, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(texture, placing, size, None, flags, cv2.BORDER_REPLICATE))


def _embryo_windows(maps: list[Map], rng: np.random.Generator) -> Windows:
    """Each is as far off as the search's nearest window may be."""
    filled = [(texture, circle) for texture, circle in maps if circle]
    windows = []
    for index in rng.integers(len(filled), size=_WINDOWS_PER_CLASS):
        texture, (x, y, r) = filled[index]
        right, down, growth = rng.uniform(-1, 1, 3) * (0.12, 0.12, 0.08)
        windows.append(_window(texture, Circle(x + right * r, y + down * r, r * (1 + growth))))
    return np.array(windows)


def _mistaken_windows(
    maps: list[Map], stages: list[CascadeStage], rng: np.random.Generator
) -> tuple[Windows, float]:
    """Windows that pass so far but miss the embryo: rims, single cells, the wrong size."""
    classifier = cascade.parse_cascade(cascade_xml(stages or [PASS_ALL]))
    windows: list[Grey] = []
    mistakes = []
    for index in rng.permutation(len(maps)):
        texture, true = maps[index]
        found = cascade.passing_windows(classifier, texture, len(texture))
        if true:
            off_centre = np.hypot(*(found[:, :2] - true[:2]).T) / true.r
            found = found[(off_centre > 0.33) | (np.abs(np.log(found[:, 2] / true.r)) > 0.27)]
        mistakes.append(len(found))
        windows += [_window(texture, Circle(*circle)) for circle in rng.permutation(found)[:5]]
        if len(windows) >= _WINDOWS_PER_CLASS:
            break
    return np.array(windows), float(np.mean(mistakes))
