"""The labelled frames that the papers' experiments share, each with its circle."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scoring import read_rows

from edgecount.domain.events import PAPERS_CELLS
from edgecount.domain.pictures import Circle
from edgecount.evaluation.dataset import Dataset
from edgecount.labels.counts import Span
from edgecount.model import load_model
from edgecount.training.batches import class_of
from edgecount.training.circles import CircleFinder
from edgecount.vision.crop import Pyramid

_SHORT_SIDE_PX = 360  # enough for every experiment, and a bound on memory


class PaperFrame(NamedTuple):
    pyramid: Pyramid
    embryo: str
    cells: int
    circle: Circle  # as edgecount finds it, or else the whole picture
    true_circle: Circle | None
    is_recorded: bool  # and not a still


def read_frames(
    dataset: Dataset, names: Sequence[str], most: int, circles: Path | None, work: Path
) -> Iterator[PaperFrame]:
    """In order, and evenly thinned to about `most`. `circles` has embryo, frame, x, y and r."""
    marked = {
        (row.get("embryo") or row["sequence"], int(row["frame"])): Circle(
            *(float(row[key]) for key in "xyr")
        )
        for row in (read_rows(circles) if circles else [])
    }
    model, step = load_model(), -(-dataset.size_of(names) // most)
    finder = CircleFinder(model)
    for embryo in dataset.count(model, names, work):
        counts = [class_of(Span(*span), PAPERS_CELLS) for span in embryo.spans.tolist()]
        known = [at for at, frame in enumerate(embryo.frames) if counts[at] and frame.is_picture]
        found = {}
        for at, image, circle in finder.find(embryo, known[::step]):
            frame, (height, width) = embryo.frames[at], image.shape
            circle = circle or Circle(width / 2, height / 2, min(width, height) / 2)
            true = marked.get((embryo.name, frame.number), frame.true_circle)
            small, shrink = Pyramid(image).thumbnail(min(height, width, _SHORT_SIDE_PX))
            found[at] = PaperFrame(
                *(Pyramid(small), embryo.name, counts[at], _shrunk(circle, shrink)),
                *(true and _shrunk(true, shrink), embryo.is_recording),
            )
        yield from (found[at] for at in sorted(found))


def _shrunk(circle: Circle, shrink: float) -> Circle:
    return Circle(*np.divide(circle, shrink).tolist())
