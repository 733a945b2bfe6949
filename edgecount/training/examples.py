"""Turns pictures into training examples, with the errors that a locator and a camera make."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from edgecount.domain.arrays import Array, Floats, Grey
from edgecount.domain.events import MORULA
from edgecount.domain.pictures import Circle
from edgecount.labels.counts import EMPTY, MANY, Span
from edgecount.training.network import HEAT_PX, INPUT_PX
from edgecount.training.pictures import LabelledPicture
from edgecount.vision.crop import CLOSE_RADII, CROP_RADII, WIDE_RADII, Pyramid, normalise

UNKNOWN = -1
_CLOSE_SHARE, _WIDE_SHARE = 0.55, 0.4  # of the pictures that are labelled for pronuclei or hatching
_BENT_SHARE = 0.7
_PIXELS = np.indices((INPUT_PX, INPUT_PX), np.float32).T.copy()  # [y, x, xy]
_HEAT_PLACES = (np.arange(HEAT_PX) + 0.5) / HEAT_PX * 2 - 1


class Example(NamedTuple):
    """A weight of zero means that the picture says nothing about that target."""

    crop: Floats  # [1, y, x]
    stages: Span
    stage_weight: float
    circle_error: Floats
    circle_weight: float
    centres: Floats  # [1, HEAT_PX, HEAT_PX]
    centres_weight: float
    signs: tuple[int, int, int]  # pronuclei, fragmentation and hatching, or else UNKNOWN


def make_example(picture: LabelledPicture, rng: Generator) -> Example:
    image, true, cell_centres = picture.image, picture.circle, picture.cell_centres
    if true is None:
        return _no_embryo(image, _anywhere(image, rng), rng)
    pronuclei, grade = (UNKNOWN if each is None else int(each) for each in picture.signs)
    if pronuclei != UNKNOWN and rng.random() < _CLOSE_SHARE:
        return other_look(picture, CLOSE_RADII, rng)._replace(signs=(pronuclei, UNKNOWN, UNKNOWN))
    least, most = picture.stages
    if (least == MANY or MORULA < least <= most < MANY) and rng.random() < _WIDE_SHARE:
        return other_look(picture, WIDE_RADII, rng)._replace(
            signs=(UNKNOWN, UNKNOWN, least == MANY)
        )
    chance = rng.random()
    if chance < 0.008:
        return _no_embryo(_noise(rng), Circle(64, 64, rng.uniform(20, 80)), rng)
    if chance < 0.04:
        return _no_embryo(image, _far_from(true, bool(picture.embryo), rng), rng)
    if chance > 0.88:
        (image, true), cell_centres = _cut_tight(image, true, rng), None
    # The locator errs more on real pictures, where it can take the well's rim for the zona.
    rough_share, roughness = (0.3, 0.2) if picture.embryo else (0.16, 0.16)
    spread = roughness if chance < rough_share else 0.055
    right, down, growth = rng.normal(0, spread, 3).clip(-0.4, 0.4)
    found = Circle(true.x + right * true.r, true.y + down * true.r, true.r * np.exp(growth))
    crop, to_radii = _crop(image, found, rng)
    if picture.embryo and rng.random() < _BENT_SHARE:
        crop = _bent(crop, rng)
    error = np.array([*to_radii @ np.subtract(true[:2], found[:2]), -growth], np.float32)
    centres = np.zeros((1, HEAT_PX, HEAT_PX), np.float32)
    if cell_centres is not None:
        x, y = to_radii @ (cell_centres - found[:2]).T / CROP_RADII
        across, along = (np.exp(-(((_HEAT_PLACES - at[:, None]) / 0.16) ** 2)) for at in (x, y))
        centres[0] = along.T @ across
    return Example(
        crop=crop,
        stages=picture.stages,
        stage_weight=1.0 if abs(error).max() < 0.25 else 0.3,
        circle_error=error,
        circle_weight=1.0,
        centres=centres,
        centres_weight=float(cell_centres is not None),
        signs=(pronuclei, grade, UNKNOWN),
    )


def turned_crop(picture: LabelledPicture, side_px: int, rng: Generator) -> Floats:
    """Rotated and mirrored, and otherwise as it is: all that the papers do to a picture."""
    assert picture.circle
    axes = turned_axes(rng) * 2 * CROP_RADII * picture.circle.r / side_px
    return normalise(Pyramid(picture.image).sample(picture.circle, axes, side_px))[None]


def turned_axes(rng: Generator) -> Array:
    """A random rotation, mirrored half of the time."""
    angle = rng.uniform(0, 2 * np.pi)
    cos, sin = np.cos(angle), np.sin(angle)
    mirror = 1 if rng.random() < 0.5 else -1
    return np.array([[cos, -sin * mirror], [sin, cos * mirror]])


def other_look(picture: LabelledPicture, radii: float, rng: Generator) -> Example:
    """Closer or wider than the usual crop. It teaches nothing until it is given signs."""
    assert picture.circle
    (x, y, r), (right, down, growth) = picture.circle, rng.normal(0, 0.05, 3)
    circle = Circle(x + right * r, y + down * r, r * np.exp(growth) * radii / CROP_RADII)
    return _no_embryo(picture.image, circle, rng)._replace(stage_weight=0.0)


def _no_embryo(image: Grey, circle: Circle, rng: Generator) -> Example:
    nothing = np.zeros((1, HEAT_PX, HEAT_PX), np.float32)
    crop, _ = _crop(image, circle, rng)
    return Example(crop, EMPTY, 1.0, np.zeros(3, np.float32), 0.0, nothing, 0.0, (UNKNOWN,) * 3)


def _bent(crop: Floats, rng: Generator) -> Floats:
    """Real pictures are few, so their cells are given other shapes and other sharp parts."""
    knots = np.pad(rng.normal(0, 2.4, (3, 3, 2)), ((1, 1), (1, 1), (0, 0))).astype(np.float32)
    places = _PIXELS + cv2.resize(knots, crop.shape[1:], interpolation=cv2.INTER_CUBIC)
    bent = cv2.remap(crop[0], places, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
    gain = cv2.resize(np.exp(rng.normal(0, 0.25, (4, 4))).astype(np.float32), crop.shape[1:])
    return np.asarray(bent * gain)[None]


def _anywhere(image: Grey, rng: Generator) -> Circle:
    """Mostly round the middle, where a rendered empty picture has its decoy."""
    central = rng.random() < 0.7
    x, y = rng.normal(0.5, 0.025 if central else 0.15, 2) * image.shape[::-1]
    share = rng.uniform(0.3, 0.42) if central else rng.uniform(0.13, 0.65)
    return Circle(x, y, min(image.shape) * share)


def _far_from(true: Circle, whole_frame: bool, rng: Generator) -> Circle:
    """Beside the embryo, on a small part of it, or round its whole well."""
    distance, scale = [
        (rng.uniform(1.1, 1.6), rng.uniform(0.5, 1.1)),
        (rng.uniform(0.3, 1.1), rng.uniform(0.25, 0.45)),
        (rng.uniform(0, 1), rng.uniform(2.1, 2.8)),
    ][rng.integers(3 if whole_frame else 2)]
    x, y = true[:2] + turned_axes(rng)[0] * distance * true.r
    return Circle(x, y, true.r * scale)


def _cut_tight(image: Grey, true: Circle, rng: Generator) -> tuple[Grey, Circle]:
    """As if the frame's edges touched or cut the zona."""
    left, top = np.maximum(true[:2] - rng.uniform(0.78, 1.15, 2) * true.r, 0).astype(int)
    right, bottom = (true[:2] + rng.uniform(0.78, 1.15, 2) * true.r).astype(int)
    circle = Circle(true.x - left, true.y - top, true.r)
    return image[top:bottom, left:right], circle


def _noise(rng: Generator) -> Grey:
    noise = cv2.GaussianBlur(rng.normal(0, 1, (128, 128)), (0, 0), 0.3 + 6 * rng.random() ** 2)
    noise = 200 * rng.random() ** 2 + noise / noise.std() * 60 * rng.random() ** 3
    return np.asarray(noise.clip(0, 255), np.uint8)


def _crop(image: Grey, circle: Circle, rng: Generator) -> tuple[Floats, Floats]:
    """The network's input, and the matrix from an offset in the picture to radii in the crop."""
    stretch = rng.normal(0, 0.025 if rng.random() < 0.75 else 0.06, (2, 2))
    axes = turned_axes(rng) @ (np.eye(2) + stretch) * circle.r
    crop = Pyramid(image).sample(circle, axes * 2 * CROP_RADII / INPUT_PX, INPUT_PX)
    light = cv2.pow(crop.astype(np.float32) / max(crop.max(), 1), np.exp(rng.normal(0, 0.2)))
    if rng.random() < 0.35:
        blurred = cv2.GaussianBlur(light, (0, 0), rng.uniform(0.6, 1.2))
        light = blurred + (light - blurred) * rng.uniform(0, 2.2)
    if rng.random() < 0.25:
        light = light + rng.standard_normal(light.shape, dtype=np.float32) * rng.uniform(0, 0.02)
    if rng.random() < 0.04:
        light = 1.2 - light
    crop = np.clip(light * rng.uniform(50, 270), 0, 255).astype(np.uint8)
    return normalise(crop)[None], np.linalg.inv(axes).astype(np.float32)
