"""The small pictures of each frame in the log, with which reports outlive the camera's files."""

import cv2

from edgecount.domain.arrays import Floats
from edgecount.domain.pictures import (
    APPEARANCE_PX,
    APPEARANCE_RADII,
    NOISE_PX,
    SKETCH_PX,
    SKETCH_RADII,
    Circle,
    Detection,
)
from edgecount.vision.crop import Pyramid, normalise

_SIDE_PX, _RADII, _QUALITY = 144, 1.0, 60
_WHOLE_PX = 72
_SPREAD, _MOST_GAIN = 36, 4


def detection_at(frame: Pyramid, circle: Circle, scores: Floats) -> Detection:
    pictures = sketch(frame, circle), thumbnail(frame, circle), appearance(frame, circle)
    return Detection(circle, scores, *pictures, noise=frame.middle(NOISE_PX).tobytes())


def thumbnail(frame: Pyramid, circle: Circle | None) -> bytes | None:
    """A JPEG of the embryo with its contrast stretched, or else of the whole frame as it is."""
    if circle:
        picture = frame.cut(circle, _SIDE_PX, _RADII)
        # By the cells alone, because a well's rim can glare.
        middle = slice(_SIDE_PX // 6, -_SIDE_PX // 6)
        mean, spread = (each.item() for each in cv2.meanStdDev(picture[middle, middle]))
        gain = min(_SPREAD / (spread + 1), _MOST_GAIN)
        cv2.addWeighted(picture, gain, picture, 0, 128 - gain * mean, picture)
    elif min(frame.width, frame.height) >= _WHOLE_PX:
        picture = frame.thumbnail(_WHOLE_PX)[0]
    else:
        return None
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes()


def sketch(frame: Pyramid, circle: Circle) -> bytes:
    """A tiny picture of the cells, which shows a division by how it differs from the one before."""
    # Blurred, so that streaming granules and a slight error in the circle are not change.
    detail = cv2.pyrDown(normalise(frame.cut(circle, 2 * SKETCH_PX, SKETCH_RADII)))
    return cv2.convertScaleAbs(detail, alpha=25, beta=128).tobytes()


def appearance(frame: Pyramid, circle: Circle) -> bytes:
    """Fine detail alone, because shape and shading are much the same in every embryo."""
    large = normalise(frame.cut(circle, 2 * APPEARANCE_PX, APPEARANCE_RADII))
    small = cv2.resize(large, (APPEARANCE_PX,) * 2, interpolation=cv2.INTER_AREA)
    return cv2.convertScaleAbs(small - cv2.blur(small, (5, 5)), alpha=50, beta=128).tobytes()
