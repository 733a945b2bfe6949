"""A recording's detections as arrays, with a row for each frame and a column for each plane."""

from collections.abc import Collection, Mapping, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from edgecount.domain.arrays import Array, Floats, Mask
from edgecount.domain.pictures import Detection, Picture, Plane

_NEVER = -30.0  # the log-probability of a stage that a model lacks


class PlaneTable(NamedTuple):
    frames: Sequence[Mapping[Plane, Picture]]
    planes: list[Plane]  # the most central first
    counted: Mask  # [frame, plane]; false for a copy of an earlier plane's picture
    circles: Array  # [frame, plane, xyr]; meaningless where not counted, like the scores
    scores: Floats  # [frame, plane, stage]

    def sketch(self, row: int, column: int) -> bytes:
        """Empty if the frame has none in that plane."""
        picture = self.frames[row].get(self.planes[column])
        detection = picture and picture.content.central
        return detection.sketch if detection else b""


def tabulate(frames: Sequence[Mapping[Plane, Picture]], planes: list[Plane]) -> PlaneTable:
    """At least one picture must have a detection."""
    cells, found = [], []
    for row, frame in enumerate(frames):
        digests = set()
        for column, picture in enumerate(map(frame.get, planes)):
            if picture and picture.content.detections and picture.content.digest not in digests:
                cells.append(row * len(planes) + column)
                found.append(picture.content.detections[0])
                if picture.content.digest:
                    digests.add(picture.content.digest)
    # A cell with no count takes the last row, which keeps the arithmetic finite.
    source = np.full((len(frames), len(planes)), -1)
    source.flat[cells] = np.arange(len(found))
    circles = np.array([value for each in found for value in each.circle]).reshape(-1, 3)
    return PlaneTable(frames, planes, source >= 0, circles[source], all_scores(found)[source])


def all_scores(detections: Sequence[Detection]) -> Floats:
    """[detection, stage]. One well's embryos may have been counted by models with more or fewer."""
    widths = np.array([len(each.scores) for each in detections])
    scores = np.full((len(widths), widths.max()), _NEVER, np.float32)
    known = np.arange(widths.max()) < widths[:, None]
    scores[known] = np.concatenate([each.scores for each in detections])
    return scores


def central_first(planes: Collection[Plane]) -> list[Plane]:
    """A camera gives either distances from its focus, or the planes' numbers from one end."""
    depths = {plane.depth for plane in planes}
    numbered = 0 not in depths or (1 in depths and min(depths) == 0)
    middle = median(depths) if numbered else 0
    return sorted(planes, key=lambda plane: (abs(plane.depth - middle), plane))


def circle_distance(circles: Array, others: Array) -> Array:
    """Between their centres, in radii."""
    right, down = circles[..., 0] - others[..., 0], circles[..., 1] - others[..., 1]
    return np.asarray(np.sqrt(right * right + down * down) * 2 / (circles[..., 2] + others[..., 2]))
