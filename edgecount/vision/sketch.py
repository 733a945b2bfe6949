"""A tiny picture of the cells, which shows a division by how it differs from the one before."""

import cv2

from edgecount.domain.pictures import SKETCH_PX, Circle
from edgecount.vision.crop import Pyramid, normalise

_RADII = 0.92  # leaves out most of the zona and the well, which never change


def sketch(frame: Pyramid, circle: Circle) -> bytes:
    # Blurred, so that streaming granules and a slight error in the circle are not change.
    detail = cv2.pyrDown(normalise(frame.cut(circle, 2 * SKETCH_PX, _RADII)))
    return cv2.convertScaleAbs(detail, alpha=25, beta=128).tobytes()
