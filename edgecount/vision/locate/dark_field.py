"""The rough position in a dark-field picture, after Khan et al. 2016.

Mask the well's rim, threshold, keep the largest component, and take the peak of its distance
transform. The paper's mask was drawn beforehand for one instrument; this one is found anew.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from edgecount.domain.arrays import Grey
from edgecount.domain.pictures import Circle
from edgecount.vision.crop import Pyramid

SIDE_PX = 96
_BRIGHTEST_FIELD = 64  # mean grey level; a brighter picture is lit from behind
_GROUND_PX = 15
_GLOW = 1.2  # times the ground
INSIDE_RIM = 0.86
_THINNEST_PX = 6
_ZONA_RADII = 1.45  # the zona lies outside what glows


def propose_glowing(frame: Pyramid) -> Iterator[Circle]:
    """Likely embryos, if the picture is dark."""
    small, step = frame.thumbnail(SIDE_PX)
    if cv2.mean(small)[0] > _BRIGHTEST_FIELD:
        return
    for mask in _well_masks(small):
        if found := _thickest_glow(small, mask):
            yield Circle(found.x * step, found.y * step, found.r * step)


def widest_ring(small: Grey) -> Circle | None:
    """In a thumbnail. It is the well's rim, if that is in view."""
    rings = cv2.HoughCircles(
        cv2.GaussianBlur(small, (5, 5), 0),
        cv2.HOUGH_GRADIENT_ALT,
        dp=1.5,
        minDist=2,
        param1=60,
        param2=0.6,
        minRadius=SIDE_PX // 5,
        maxRadius=SIDE_PX,
    )
    return None if rings is None else Circle(*max(rings[0].tolist(), key=lambda ring: ring[2]))


def _well_masks(small: Grey) -> Iterator[Grey]:
    """Inside the widest ring, and then everywhere, because the ring may be the embryo itself."""
    if ring := widest_ring(small):
        x, y, r = ring
        disc = cv2.circle(0 * small, (round(x), round(y)), round(r * INSIDE_RIM), [1], cv2.FILLED)
        yield np.asarray(disc, np.uint8)
    yield np.ones_like(small)


def _thickest_glow(small: Grey, mask: Grey) -> Circle | None:
    # Each pixel is compared with its surroundings, because the ground is seldom even.
    ground = cv2.morphologyEx(small, cv2.MORPH_OPEN, np.ones((_GROUND_PX,) * 2, np.uint8))
    bright = mask * (small > _GLOW * ground + 2)
    glowing = cv2.morphologyEx(bright, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    outlines, _ = cv2.findContours(glowing, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return None
    # Filled, because membranes glow more than what they hold. The border counts as an edge.
    body = np.pad(cv2.fillPoly(0 * mask, [max(outlines, key=cv2.contourArea)], [1]), 1)
    _, depth, _, (x, y) = cv2.minMaxLoc(cv2.distanceTransform(body, cv2.DIST_L2, 5))
    return Circle(x - 0.5, y - 0.5, depth * _ZONA_RADII) if depth > _THINNEST_PX else None
