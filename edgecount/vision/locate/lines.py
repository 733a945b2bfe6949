"""Refines a rough circle with radiating lines, after Raudonis et al. 2019.

From each centre near the rough one, lines radiate every 5 degrees, and the gradient along them is
summed by radius. The paper takes the highest peak, but a membrane or a well's rim is a stronger
edge than the zona. So a fitted filter scores the whole profile, for each centre and radius.
"""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from edgecount.domain.arrays import Floats
from edgecount.domain.pictures import Circle
from edgecount.vision.crop import Pyramid, corrected, normalise

_PATCH_PX, _PATCH_RADII = 96, 1.7
_SHIFTS = np.linspace(-0.15, 0.15, 5)
_LOG_STEP = 0.05
# Radii are spaced by ratio, so that one filter slid along the profile fits every size.
_GROWTHS = np.arange(-3, 4) * _LOG_STEP
_STOPS = np.exp((np.arange(-15, 10) - 0.5) * _LOG_STEP)
_FILTER_TAPS = len(_STOPS) - len(_GROWTHS)

# [candidate, (right, down, growth)], as `corrected` takes them
CANDIDATES = np.array(
    [(right, down, growth) for down in _SHIFTS for right in _SHIFTS for growth in _GROWTHS],
    np.float32,
)
_FROM_ROUGH = 20 * np.column_stack([(CANDIDATES[:, :2] ** 2).sum(1), CANDIDATES[:, 2] ** 2])


def _line_pixels() -> NDArray[np.intp]:
    """Flat indices into a patch: [angle, stop, centre]."""
    angles = np.radians(np.arange(0, 360, 5))[:, None, None]
    centres = CANDIDATES[:: len(_GROWTHS)]
    column, row = (
        ((centres[:, axis] + wave(angles) * _STOPS[:, None]) / _PATCH_RADII + 1) * _PATCH_PX / 2
        for axis, wave in enumerate((np.cos, np.sin))
    )
    column, row = (np.clip(place, 0, _PATCH_PX - 1).astype(np.intp) for place in (column, row))
    return np.asarray(row * _PATCH_PX + column)


_LINE_PIXELS = _line_pixels()
# [candidate, tap]: where each candidate's part of the profile lies among all the [stop, centre].
_WINDOWS = sliding_window_view(
    np.arange(_LINE_PIXELS[0, 1:].size).reshape(len(_STOPS) - 1, -1).T, _FILTER_TAPS, axis=1
).reshape(len(CANDIDATES), -1)
# Keeps one glaring edge from outweighing a faint one that goes all the way round.
_SQUARE_ROOT = (np.sqrt(np.arange(256)) * 15.9).astype(np.uint8)


def line_features(frame: Pyramid, rough: Circle) -> Floats:
    """[candidate, feature]: the profile, how sharply it changes, and the distance from `rough`."""
    patch = normalise(frame.cut(rough, _PATCH_PX, _PATCH_RADII))
    # In bytes, which is several times as fast.
    lines = cv2.convertScaleAbs(patch, alpha=25, beta=128).take(_LINE_PIXELS, mode="wrap")
    lines = lines.reshape(len(_LINE_PIXELS), -1)
    centres = _LINE_PIXELS.shape[2]
    gradients = cv2.LUT(cv2.absdiff(lines[:, centres:], lines[:, :-centres]), _SQUARE_ROOT)
    profiles = cv2.reduce(gradients, 0, cv2.REDUCE_SUM, dtype=cv2.CV_32F)
    windows = profiles.take(_WINDOWS) / (cv2.mean(profiles)[0] + 1e-6)
    slopes = windows[:, 1:] - windows[:, :-1]
    return np.concatenate([windows, slopes * slopes * 5, _FROM_ROUGH], axis=1)


def refine(frame: Pyramid, rough: Circle, weights: tuple[float, ...]) -> Circle:
    scores = line_features(frame, rough) @ np.array(weights, np.float32)
    belief = np.exp(scores - scores.max())
    return corrected(rough, belief @ CANDIDATES / belief.sum())
