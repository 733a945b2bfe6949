"""A lab's pictures, cut down to the embryo and compressed, so that many fit in memory."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from edgecount.domain.arrays import Grey
from edgecount.domain.pictures import Circle
from edgecount.evaluation.labelled import LabelledEmbryo
from edgecount.labels.counts import ANY_COUNT, EMPTY, NO_SIGNS, Signs, Span
from edgecount.training.circles import CircleFinder, is_usable
from edgecount.training.network import INPUT_PX
from edgecount.training.pictures import TILE_RADIUS_PX, ZYGOTE_RADIUS_PX, LabelledPicture

_MOST_TILES = 80_000  # at the usual input size; about 1 GB
_FEWEST_PER_EMBRYO = 20
_RADII = 2.2  # what lies round the embryo shows what is not one
_QUALITY = 95


class Tile(NamedTuple):
    jpeg: bytes
    circle: Circle | None
    stages: Span
    embryo: str
    signs: Signs = NO_SIGNS

    def picture(self) -> LabelledPicture:
        image = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_GRAYSCALE)
        return LabelledPicture(np.asarray(image), self.circle, self.stages, self.embryo, self.signs)


def tiles_per_embryo(embryos: int, input_px: int) -> int:
    return max(int(_MOST_TILES * (INPUT_PX / input_px) ** 2 / embryos), _FEWEST_PER_EMBRYO)


def cut_tiles(
    embryo: LabelledEmbryo, finder: CircleFinder, most: int, input_px: int
) -> Iterator[Tile]:
    radius_px = TILE_RADIUS_PX * input_px / INPUT_PX
    for index, image, circle in finder.find(embryo, spread_over_stages(embryo, most)):
        stages = Span(*embryo.spans[index].tolist())
        if stages == EMPTY:
            whole = Circle(image.shape[1] / 2, image.shape[0] / 2, min(image.shape) / _RADII / 2)
            yield Tile(_cut(image, whole, radius_px)[0], None, stages, embryo.name)
        elif circle:
            signs = embryo.frames[index].signs
            least_px = 0 if signs.pronuclei is None else ZYGOTE_RADIUS_PX
            yield Tile(*_cut(image, circle, max(radius_px, least_px)), stages, embryo.name, signs)


def spread_over_stages(embryo: LabelledEmbryo, most: int) -> list[int]:
    """The indices of up to `most` frames. A short stage keeps all of its own."""
    stages: dict[Span, list[int]] = {}
    for index, (frame, span) in enumerate(zip(embryo.frames, embryo.spans.tolist(), strict=True)):
        # Past the end of a recording's labels, the well may be empty.
        if is_usable(frame) and not (embryo.is_recording and Span(*span) == ANY_COUNT):
            stages.setdefault(Span(*span), []).append(index)
    chosen: list[int] = []
    for done, indices in enumerate(sorted(stages.values(), key=len)):
        number = min(len(indices), (most - len(chosen)) // (len(stages) - done))
        chosen += [indices[(2 * at + 1) * len(indices) // (2 * number)] for at in range(number)]
    return sorted(chosen)


def _cut(image: Grey, circle: Circle, radius_px: float) -> tuple[bytes, Circle]:
    centre, reach = np.array(circle[:2]), _RADII * circle.r
    left, top = np.clip(centre - reach, 0, np.subtract(image.shape[::-1], 1)).astype(int)
    right, bottom = np.maximum(centre + reach, (left + 1, top + 1)).astype(int)
    part, scale = image[top:bottom, left:right], min(radius_px / circle.r, 1)
    shape = [max(round(side * scale), 1) for side in part.shape[::-1]]
    small = cv2.resize(part, shape, interpolation=cv2.INTER_AREA)
    across, down = np.divide(shape, part.shape[::-1]).tolist()
    placed = Circle((circle.x - left) * across, (circle.y - top) * down, circle.r * scale)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes(), placed
