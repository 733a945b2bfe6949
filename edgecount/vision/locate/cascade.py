"""The rough position, from a Haar cascade.

The cascade reads a map of texture, not the frame. In any optics an embryo is a textured disc,
while medium is smooth and a well's rim is a thin line.
"""

import math
import threading
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from edgecount.domain.arrays import Grey
from edgecount.domain.pictures import Circle
from edgecount.errors import ModelError
from edgecount.vision.crop import Pyramid

WINDOW_PX = 20
WINDOW_RADII = 1.2  # half of a window's side, in zona radii
MAP_PX = 54  # the short side of the first map
MARGIN_PX = 7  # lets a window reach past the frame's edge
_SCALE_STEP = 1.18
_SMALLEST_RADIUS_PX = 46
_CIRCLES_PER_MAP, _GROUPS_PER_MAP = 2, 4
_ALIKE_GROWTH, _RIVAL_VOTES = 0.25, 0.25

Circles = NDArray[np.float64]  # [circle, xyr]


class _Group(NamedTuple):
    circle: Circle
    votes: float


def texture_map(frame: Pyramid, short_side_px: int) -> tuple[Grey, float]:
    """The map with its margin, and the frame pixels to each of its own."""
    step = min(frame.height, frame.width) / short_side_px
    size = round(frame.width / step), round(frame.height / step)
    fine = cv2.resize(frame.reduced(step / 2)[0], (size[0] * 2, size[1] * 2))
    shade = cv2.log(fine.astype(np.float32) + (0.8 * cv2.mean(fine)[0] + 1))
    detail = cv2.absdiff(shade, cv2.blur(shade, (3, 3)))
    energy = cv2.resize(detail, size, interpolation=cv2.INTER_AREA)
    typical = cv2.mean(energy)[0] * 1.5 + 1e-3
    squashed = cv2.convertScaleAbs(energy / (energy + typical), alpha=255)
    padded = cv2.copyMakeBorder(squashed, *(MARGIN_PX,) * 4, cv2.BORDER_CONSTANT, value=[48])
    return np.asarray(padded, np.uint8), step


def parse_cascade(xml: str) -> cv2.CascadeClassifier:
    storage = cv2.FileStorage(xml, cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
    classifier = cv2.CascadeClassifier()
    if not classifier.read(storage.getFirstTopLevelNode()):
        raise ValueError("The XML holds no cascade.")
    return classifier


def passing_windows(classifier: cv2.CascadeClassifier, texture: Grey, largest_px: int) -> Circles:
    """The circle of each window that passes every stage, in the map's pixels."""
    boxes = classifier.detectMultiScale(texture, _SCALE_STEP, 0, maxSize=(largest_px,) * 2)
    left, top, side, _ = np.array(sorted(np.asarray(boxes).tolist()), float).reshape(-1, 4).T
    return np.column_stack([left + side / 2, top + side / 2, side / (2 * WINDOW_RADII)])


class Cascade:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._xml = file.read_bytes()  # An upgrade may replace the file while this runs.
        self._per_thread = threading.local()  # a classifier keeps its work in progress inside
        self._classifier()

    def propose(self, frame: Pyramid) -> Iterator[Circle]:
        """Likely embryos, best first. More maps are searched only if the caller keeps asking."""
        for short_side_px, largest_px in _map_sizes(frame):
            texture, step = texture_map(frame, short_side_px)
            windows = passing_windows(self._classifier(), texture, largest_px)
            windows[:, :2] -= MARGIN_PX
            yield from _best_places(windows * step, frame)

    def _classifier(self) -> cv2.CascadeClassifier:
        if not hasattr(self._per_thread, "classifier"):
            try:
                self._per_thread.classifier = parse_cascade(self._xml.decode("ascii"))
            except (cv2.error, SystemError, ValueError) as error:
                raise ModelError(f"{self._file} is damaged. Restore the model folder.") from error
        found: cv2.CascadeClassifier = self._per_thread.classifier
        return found


def _map_sizes(frame: Pyramid) -> Iterator[tuple[int, int]]:
    """Each map's short side, and the largest window to try on it."""
    # An embryo that is too smooth or too coarse in one map often shows in another.
    for short_side_px in (MAP_PX, 76, 42):
        yield short_side_px, short_side_px + 2 * MARGIN_PX
    side, short_side_px = min(frame.height, frame.width), 76
    while side / short_side_px * WINDOW_PX / (2 * WINDOW_RADII) > _SMALLEST_RADIUS_PX:
        short_side_px *= 2
        yield short_side_px, int(WINDOW_PX * 2.4)


def _best_places(windows: Circles, frame: Pyramid) -> list[Circle]:
    """A camera points at its own embryo, so of several alike, the most central comes first."""
    middle = np.array([frame.width, frame.height]) / 2
    groups = list(islice(_groups(windows, middle), _GROUPS_PER_MAP))

    def rank(group: _Group) -> float:
        best = groups[0]
        alike = abs(math.log(group.circle.r / best.circle.r)) < _ALIKE_GROWTH
        rival = alike and group.votes > _RIVAL_VOTES * best.votes
        return math.dist(group.circle[:2], middle) if rival else math.inf

    return [group.circle for group in sorted(groups, key=rank)[:_CIRCLES_PER_MAP]]


def _groups(windows: Circles, middle: NDArray[np.float64]) -> Iterator[_Group]:
    """Windows that agree, with large and central groups first."""
    centres, radii = windows[:, :2], windows[:, 2]
    apart = np.hypot(*(centres[:, None] - centres).T) / radii
    agreement = np.exp(-((apart / 0.3) ** 2) - (np.log(radii[:, None] / radii) / 0.3) ** 2)
    centrality = np.exp(-(((centres / middle - 1) / 0.7) ** 2).sum(1))
    left = np.ones(len(windows))  # 0 for those that an earlier group took
    while left.any():
        votes = agreement @ left * left
        best = (votes * centrality).argmax()
        weights = np.sqrt(agreement[best]) * left
        yield _Group(Circle(*(weights @ windows / weights.sum()).tolist()), votes[best])
        left *= agreement[best] < 0.02
