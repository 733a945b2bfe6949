"""Tells pictures that are too dark, blank or blurred to count, and measures their detail."""

from typing import NamedTuple

import cv2
import numpy as np

from edgecount.domain.arrays import Grey
from edgecount.domain.pictures import Circle
from edgecount.vision.crop import Pyramid

_BLACK_LEVEL = 22  # a white pixel at 8% of the light, and a little noise
_FLAT_RANGE = 6  # in grey levels
_GLANCE_PX = 54  # small enough to average away noise and hot pixels
_CAPTION_PERCENT = 1  # of the picture; some cameras print the time on every frame

_CELLS_PX, _CELLS_RADII = 64, 0.7  # the network's scale, without the zona and the well's rim
_FIELD_SIDES_PX = (125, 62)  # heavy blur under noise shows only in the smaller
_INSIDE_PX, _SMOOTHEST_SHARE, _FINE_DETAIL = 128, 0.15, 0.95

_SECOND_DIFFERENCE = np.array([1, -2, 1], np.float32)
# What white noise adds to each band, for each unit of its energy in the two-way second difference.
_NOISE_IN_BANDS = np.array([0.0219, 0.0175, 0.0029])


class _Sharpness(NamedTuple):
    """The amplitudes of three bands of detail."""

    fine: float  # as a share of the coarse band's; it shows blur soonest
    middle: float  # likewise; it still shows blur under heavy noise
    coarse: float  # in grey levels; the steps between levels look sharp where there is nothing else

    def falls_short_of(self, least: "_Sharpness") -> bool:
        return any(found < needed for found, needed in zip(self, least, strict=True))


# A Gaussian blur of about 4% of the zona's radius, from where counts begin to go wrong.
_COUNTABLE = _Sharpness(0.104, 0.53, 0.7)
_SURELY_EMPTY = _Sharpness(0.075, 0.45, 0)


def is_black(frame: Pyramid) -> bool:
    """Even the brightest part is dark, which is not so in dark-field."""
    return int(_glance(frame).max()) <= _BLACK_LEVEL


def is_blank(frame: Pyramid) -> bool:
    """Black or flat, but for a caption. A small embryo may pass for one, so search first."""
    smooth = cv2.blur(_glance(frame), (3, 3))
    darkest, brightest = np.percentile(smooth, [_CAPTION_PERCENT, 100 - _CAPTION_PERCENT])
    return bool(brightest <= _BLACK_LEVEL or brightest - darkest <= _FLAT_RANGE)


def embryo_is_blurred(frame: Pyramid, circle: Circle) -> bool:
    return _sharpness(frame.cut(circle, _CELLS_PX, _CELLS_RADII)).falls_short_of(_COUNTABLE)


def field_is_blurred(frame: Pyramid) -> bool:
    """Nothing is sharp, not even the well's rim, so an embryo could be there unseen."""
    if min(frame.width, frame.height) < max(_FIELD_SIDES_PX):
        return False
    fields = (frame.thumbnail(side)[0] for side in _FIELD_SIDES_PX)
    return any(_sharpness(field).falls_short_of(_SURELY_EMPTY) for field in fields)


def evenness(frame: Pyramid, circle: Circle) -> float:
    """The detail in the smoothest parts of a circle's middle, as a share of the mean."""
    patch = frame.cut(circle, _INSIDE_PX, 0.6).astype(np.float32)
    detail = cv2.absdiff(patch, cv2.blur(patch, (3, 3)))
    parts = np.sort(cv2.resize(detail, (_INSIDE_PX // 4,) * 2, interpolation=cv2.INTER_AREA), None)
    return float(parts[int(_SMOOTHEST_SHARE * len(parts))] / (parts.mean() + 1e-6))


def is_finely_detailed(frame: Pyramid, circle: Circle) -> bool:
    return _sharpness(frame.cut(circle, _INSIDE_PX, 0.35)).middle > _FINE_DETAIL


def _glance(frame: Pyramid) -> Grey:
    return frame.reduced(min(frame.width, frame.height) / _GLANCE_PX)[0]


def _sharpness(patch: Grey) -> _Sharpness:
    whole = patch.astype(np.float32)
    half = cv2.pyrDown(whole)
    bands = (
        whole - cv2.GaussianBlur(whole, (5, 5), 0),
        cv2.Laplacian(half, -1),
        cv2.Laplacian(cv2.pyrDown(half), -1),
    )
    noise = _energy(cv2.sepFilter2D(whole, -1, _SECOND_DIFFERENCE, _SECOND_DIFFERENCE))
    energies = np.array([_energy(band) for band in bands]) - noise * _NOISE_IN_BANDS
    fine, middle, coarse = np.sqrt(energies.clip(1e-6)).tolist()
    return _Sharpness(fine / coarse, middle / coarse, coarse)


def _energy(band: cv2.typing.MatLike) -> float:
    inner = band[1:-1, 1:-1]
    return cv2.norm(inner, cv2.NORM_L2SQR) / inner.size
