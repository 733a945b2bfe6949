"""Keeps a page small enough to send, at the cost of the pictures far from any division."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np

_NEAR_FRAMES = 12  # on each side of a division
_SMALLEST_SCALE, _QUALITY = 0.6, 50
_ENCODING = [cv2.IMWRITE_JPEG_QUALITY, _QUALITY, cv2.IMWRITE_JPEG_OPTIMIZE, 1]


def fit_within(
    crops: list[bytes | None], divisions: Sequence[int], bytes_for_a_frame: float
) -> tuple[list[bytes | None], int]:
    """Makes them smaller, and if that is not enough keeps only one in the number returned."""
    near = {at + step for at in divisions for step in range(-_NEAR_FRAMES, _NEAR_FRAMES)}
    far = {at: crop for at, crop in enumerate(crops) if crop and at not in near}
    allowed = bytes_for_a_frame * len(far)
    if (size := sum(map(len, far.values()))) <= allowed:
        return crops, 1
    scale = max(math.sqrt(allowed / size), _SMALLEST_SCALE)
    with ThreadPoolExecutor() as pool:
        smaller = list(pool.map(lambda crop: _scaled(crop, scale), far.values()))
    every = math.ceil(sum(map(len, smaller)) / allowed)
    kept = {at: None if at % every else crop for at, crop in zip(far, smaller, strict=True)}
    return [kept.get(at, crop) for at, crop in enumerate(crops)], every


def _scaled(crop: bytes, scale: float) -> bytes:
    picture = cv2.imdecode(np.frombuffer(crop, np.uint8), cv2.IMREAD_GRAYSCALE)
    if picture is None:
        return crop
    return cv2.imencode(".jpg", cv2.resize(picture, None, None, scale, scale), _ENCODING)[
        1
    ].tobytes()
