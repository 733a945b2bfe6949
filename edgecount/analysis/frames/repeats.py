"""Finds the frames in which a frozen camera saved an earlier picture again."""

from collections.abc import Mapping

import numpy as np

from edgecount.domain.arrays import Array
from edgecount.domain.pictures import NOISE_PX, Detection

# In grey levels, as a root mean square. Real frames differ by 1.3 or more, and one picture by about
# 0.4 when a clock in its corner moves the circle a little.
_SAME = 0.8
_SAME_NOISE = 0.4
_LOOK_BACK = 8  # frames


def repeated_frames(detections: Mapping[int, Detection]) -> set[int]:
    """Takes one embryo's in order. Now and then such a clock moves the circle further, so a frame
    between two that match is a repeat too, and so is the next if it differs no more than they.

    An embryo that has stopped looks the same too, but each of its pictures has new noise."""
    apart = _differences([each.sketch for each in detections.values()])
    noises = [each.noise or bytes(NOISE_PX**2) for each in detections.values()]
    apart[_differences(noises).min(1) > _SAME_NOISE] = np.inf
    repeated = np.zeros(len(apart), bool)
    for at, between in np.argwhere(apart < _SAME).tolist():
        repeated[at - between : at + 1] = True
    for at in (np.flatnonzero(repeated[:-1] & ~repeated[1:]) + 1).tolist():
        before = slice(max(at - _LOOK_BACK, 0), at)
        repeated[at] = apart[at].min() <= apart[before, 0][repeated[before]].max()
    return {number for number, is_repeat in zip(detections, repeated, strict=True) if is_repeat}


def _differences(sketches: list[bytes]) -> Array:
    """[frame, frames between]: how far each sketch is from each of those just before it."""
    pixels = np.frombuffer(b"".join(sketches), np.uint8).reshape(len(sketches), -1)
    levels = np.subtract(pixels, 128, dtype=np.float32)  # Its sums of squares are exact.
    own = np.einsum("ij,ij->i", levels, levels).astype(float)
    squares = np.full((len(levels), _LOOK_BACK), np.inf)
    for back in range(1, min(_LOOK_BACK + 1, len(levels))):
        shared = np.einsum("ij,ij->i", levels[back:], levels[:-back])
        squares[back:, back - 1] = own[back:] + own[:-back] - 2 * shared
    return np.asarray(np.sqrt(squares / levels.shape[1]))
