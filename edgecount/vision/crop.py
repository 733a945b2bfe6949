"""Cuts the square round a circle. Training and the appliance share this, so they see the same."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from edgecount.domain.arrays import Floats, Grey
from edgecount.domain.pictures import Circle

CROP_RADII = 1.05  # half of a crop's side, in zona radii
CLOSE_RADII, WIDE_RADII = 0.6, 1.45  # likewise, to look for pronuclei and for hatching


class Pyramid:
    """A frame at every half size, so that any square can be cut quickly and without aliasing."""

    def __init__(self, image: Grey) -> None:
        self.height, self.width = image.shape
        self._levels = [image]

    def reduced(self, shrink: float) -> tuple[Grey, int]:
        """The level best suited to shrinking the frame `shrink` times, and its own factor."""
        depth = max(int(math.log2(shrink * 1.2)), 0)
        while len(self._levels) <= depth and min(self._levels[-1].shape) >= 2:
            height, width = self._levels[-1].shape
            even = self._levels[-1][: height // 2 * 2, : width // 2 * 2]
            halved = cv2.resize(even, (width // 2, height // 2), interpolation=cv2.INTER_AREA)
            self._levels.append(np.asarray(halved, np.uint8))
        depth = min(depth, len(self._levels) - 1)
        return self._levels[depth], 2**depth

    def thumbnail(self, short_side_px: int) -> tuple[Grey, float]:
        """The whole frame, and the frame pixels to each of its own."""
        step = min(self.height, self.width) / short_side_px
        size = round(self.width / step), round(self.height / step)
        return np.asarray(cv2.resize(self.reduced(step)[0], size), np.uint8), step

    def middle(self, side_px: int) -> Grey:
        top, left = ((whole - side_px) // 2 for whole in (self.height, self.width))
        return self._levels[0][top : top + side_px, left : left + side_px]

    def cut(self, circle: Circle, side_px: int, radii: float = CROP_RADII) -> Grey:
        step = 2 * radii * circle.r / side_px
        return self.sample(circle, [[step, 0], [0, step]], side_px)

    def sample(self, centre: Circle, axes: Iterable[Iterable[float]], side_px: int) -> Grey:
        """A square whose columns and rows advance by the two columns of `axes`."""
        (a, b), (c, d) = axes
        level, factor = self.reduced(math.hypot(a, c))
        # OpenCV counts from the middle of the first pixel, and circles from its corner.
        left = (centre.x - (a + b) * (side_px - 1) / 2) / factor - 0.5
        top = (centre.y - (c + d) * (side_px - 1) / 2) / factor - 0.5
        placing = np.array([[a / factor, b / factor, left], [c / factor, d / factor, top]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        square = cv2.warpAffine(level, placing, (side_px,) * 2, None, flags, cv2.BORDER_REPLICATE)
        return np.asarray(square, np.uint8)


def normalise(crop: Grey) -> Floats:
    """Removes exposure and uneven light, and tames the glare of a well's rim."""
    light = crop.astype(np.float32)
    shade = cv2.log(light + (0.15 * cv2.mean(crop)[0] + 1))
    box = (len(crop) // 8 * 2 + 1,) * 2
    detail = shade - cv2.blur(shade, box)
    margin = len(crop) // 5
    spread = cv2.mean(np.abs(detail[margin:-margin, margin:-margin]))[0] + 0.004
    detail *= 1 / spread
    return np.asarray(detail / (1 + 0.2 * np.abs(detail)), np.float32)


def corrected(circle: Circle, error: Floats) -> Circle:
    """Applies the network's estimate of a circle's error: x and y in radii, then log radius."""
    right, down, growth = error.clip(-0.7, 0.7).tolist()
    x, y, r = circle
    return Circle(x + right * r, y + down * r, r * math.exp(growth))
