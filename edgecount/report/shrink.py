"""Keeps a page small enough to send, at the cost of the pictures far from any event."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np

_NEAR_FRAMES = 12  # on each side of an event
_SMALLEST_SCALE, _QUALITY = 0.6, 50
_ENCODING = [cv2.IMWRITE_JPEG_QUALITY, _QUALITY, cv2.IMWRITE_JPEG_OPTIMIZE, 1]


def fit_within(
    thumbnails: list[bytes | None], events: Sequence[int], bytes_for_a_frame: float
) -> tuple[list[bytes | None], int]:
    """Makes them smaller, and if that is not enough keeps only one in the number returned."""
    near = {at + step for at in events for step in range(-_NEAR_FRAMES, _NEAR_FRAMES)}
    far = {at: jpeg for at, jpeg in enumerate(thumbnails) if jpeg and at not in near}
    allowed = bytes_for_a_frame * len(far)
    if (size := sum(map(len, far.values()))) <= allowed:
        return thumbnails, 1
    scale = max(math.sqrt(allowed / size), _SMALLEST_SCALE)
    with ThreadPoolExecutor() as pool:
        smaller = list(pool.map(lambda jpeg: _scaled(jpeg, scale), far.values()))
    every = math.ceil(sum(map(len, smaller)) / allowed)
    kept = {at: None if at % every else jpeg for at, jpeg in zip(far, smaller, strict=True)}
    return [kept.get(at, jpeg) for at, jpeg in enumerate(thumbnails)], every


def _scaled(jpeg: bytes, scale: float) -> bytes:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_GRAYSCALE)
    if picture is None:
        return jpeg
    smaller = cv2.resize(picture, None, None, scale, scale)
    return cv2.imencode(".jpg", smaller, _ENCODING)[1].tobytes()
