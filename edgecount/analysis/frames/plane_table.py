"""A recording's observations as arrays, with a row for each frame and a column for each plane."""

from collections.abc import Collection, Mapping, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from edgecount.domain.arrays import Array, Floats
from edgecount.domain.pictures import Content, Plane, Status


class PlaneTable(NamedTuple):
    frames: Sequence[Mapping[Plane, Content]]
    planes: list[Plane]  # the most central first
    counted: NDArray[np.bool_]  # [frame, plane]; false for a copy of an earlier plane's picture
    circles: Array  # [frame, plane, xyr]; meaningless where not counted, like the scores
    scores: Floats  # [frame, plane, class]

    def sketch(self, row: int, column: int) -> bytes:
        """Empty if the frame has none in that plane."""
        seen = self.frames[row].get(self.planes[column])
        return (seen and seen.sketch) or b""


def tabulate(frames: Sequence[Mapping[Plane, Content]], planes: list[Plane]) -> PlaneTable:
    """At least one picture must have been counted."""
    cells, found = [], []
    for row, frame in enumerate(frames):
        digests = set()
        for column, seen in enumerate(map(frame.get, planes)):
            if seen and seen.status is Status.COUNTED and seen.digest not in digests:
                cells.append(row * len(planes) + column)
                found.append(seen)
                if seen.digest:
                    digests.add(seen.digest)
    shape = len(frames), len(planes)
    # A cell with no count takes the last row, which keeps the arithmetic finite.
    source = np.full(shape, -1)
    source.flat[cells] = np.arange(len(found))
    circles = np.array([value for seen in found for value in seen.circle or ()]).reshape(-1, 3)
    scores = np.array([seen.scores for seen in found], np.float32)
    return PlaneTable(frames, planes, source >= 0, circles[source], scores[source])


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
