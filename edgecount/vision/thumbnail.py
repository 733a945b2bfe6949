"""The small picture of each frame in the log, with which reports outlive the camera's files."""

import cv2

from edgecount.domain.pictures import Circle
from edgecount.vision.crop import Pyramid

_SIDE_PX, _RADII, _QUALITY = 144, 1.0, 60
_WHOLE_PX = 72
_SPREAD, _MOST_GAIN = 36, 4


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
