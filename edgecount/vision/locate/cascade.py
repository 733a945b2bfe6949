"""The rough position, from a Haar cascade.

The cascade reads a map of texture, not the frame. In any optics an embryo is a textured disc,
while medium is smooth and a well's rim is a thin line.
"""

import math
import re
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
_MOST_WINDOWS = 2000  # grouping them takes memory by the square
_STAGE_THRESHOLD = re.compile(r"(?<=<stageThreshold>)[^<]+")
_LENIENCY = 1.0  # off the score that a window needs at each stage

Circles = NDArray[np.float64]  # [circle, xyr]


class _Group(NamedTuple):
    circle: Circle
    votes: float


def texture_map(frame: Pyramid, short_side_px: int) -> tuple[Grey, float]:
    """The map with its margin, and the frame pixels to each of its own."""
    step = min(frame.height, frame.width) / short_side_px
    size = round(frame.width / step), round(frame.height / step)
    fine = cv2.resize(frame.reduced(step / 2)[0], (size[0] * 2, size[1] * 2))
    levels = np.arange(256, dtype=np.float32) + (0.8 * cv2.mean(fine)[0] + 1)
    shade = cv2.LUT(fine, cv2.log(levels))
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
        self.classifier()

    def propose(self, frame: Pyramid) -> Iterator[Circle]:
        """Likely embryos, best first."""
        return WindowSearch(self, frame).propose()

    def classifier(self, lenient: bool = False) -> cv2.CascadeClassifier:
        """This thread's. The lenient one misses fewer embryos, and passes more that are none."""
        own: dict[bool, cv2.CascadeClassifier] = vars(self._per_thread).setdefault("parsed", {})
        if lenient not in own:
            try:
                xml = self._xml.decode("ascii")
                if lenient:
                    xml = _STAGE_THRESHOLD.sub(lambda old: str(float(old[0]) - _LENIENCY), xml)
                own[lenient] = parse_cascade(xml)
            except (cv2.error, SystemError, ValueError) as error:
                raise ModelError(f"{self._file} is damaged. Restore the model folder.") from error
        return own[lenient]


class WindowSearch:
    """The cascade's search of one frame. It keeps the windows, which may show more embryos."""

    def __init__(self, cascade: Cascade, frame: Pyramid) -> None:
        self._cascade, self.frame = cascade, frame
        self._windows: list[Circles] = []
        self._finest_step = math.inf

    def propose(self) -> Iterator[Circle]:
        """Likely embryos, best first. More maps are searched only if the caller keeps asking."""
        for short_side_px, largest_px in _map_sizes(self.frame):
            yield from _best_places(self._scan(short_side_px, largest_px), self.frame)

    def has_covered(self, radius: float) -> bool:
        """Whether any map so far was fine enough for the smallest window to fit this radius."""
        return 2 * WINDOW_RADII * radius / self._finest_step >= WINDOW_PX

    def windows(self) -> Circles:
        """Those of every map so far."""
        return np.vstack(self._windows)

    def scan_for(self, radius: float, map_radius_px: float = 10, lenient: bool = False) -> Circles:
        """Searches a map on which an embryo of `radius` measures `map_radius_px`."""
        short_side_px = round(min(self.frame.width, self.frame.height) / radius * map_radius_px)
        largest_px = round(2 * WINDOW_RADII * map_radius_px * 1.2)
        return self._scan(short_side_px, largest_px, lenient)

    def places(self, windows: Circles) -> list[Circle]:
        """Where the windows agree, best first."""
        if not len(windows):
            return []
        middle = np.array([self.frame.width, self.frame.height]) / 2
        nearest = np.hypot(*(windows[:, :2] - middle).T).argsort(kind="stable")[:_MOST_WINDOWS]
        groups = sorted(_groups(windows[nearest], middle), key=lambda group: -group.votes)
        return [group.circle for group in groups]

    def places_within(self, area: Circle, radius: float) -> list[Circle]:
        """Likely embryos of about `radius` in the square round `area`, best first."""
        left, top = (max(int(middle - area.r), 0) for middle in area[:2])
        pixels = self.frame.reduced(1)[0][top : int(area.y + area.r), left : int(area.x + area.r)]
        part = WindowSearch(self._cascade, Pyramid(pixels))
        places = part.places(part.scan_for(radius))
        return [Circle(x + left, y + top, r) for x, y, r in places]

    def _scan(self, short_side_px: int, largest_px: int, lenient: bool = False) -> Circles:
        texture, step = texture_map(self.frame, short_side_px)
        windows = passing_windows(self._cascade.classifier(lenient), texture, largest_px)
        windows[:, :2] -= MARGIN_PX
        self._windows.append(windows * step)
        self._finest_step = min(self._finest_step, step)
        return self._windows[-1]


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
