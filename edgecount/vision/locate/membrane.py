"""The rough position of an embryo too smooth for the cascade, from its cells' round outline."""

from collections.abc import Iterator

import cv2

from edgecount.domain.pictures import Circle
from edgecount.vision.crop import Pyramid

_SIDE_PX = 96
_ZONA_RADII = 1.3  # the zona lies outside the membrane
_PROPOSALS = 2


def propose_outlined(frame: Pyramid) -> Iterator[Circle]:
    small, step = frame.thumbnail(_SIDE_PX)
    rings = cv2.HoughCircles(
        cv2.GaussianBlur(small, (3, 3), 0),
        cv2.HOUGH_GRADIENT,
        dp=1.5,
        minDist=8,
        param1=60,
        param2=15,
        minRadius=9,
        maxRadius=26,
    )
    if rings is not None:
        for x, y, r in rings[0, :_PROPOSALS].tolist():
            yield Circle(x * step, y * step, r * step * _ZONA_RADII)
