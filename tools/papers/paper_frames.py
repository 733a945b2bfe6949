"""The labelled frames that the papers' experiments share, each with its circle."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scoring import read_rows

from edgecount.domain.pictures import Circle
from edgecount.evaluation.archive import Archive
from edgecount.labels.annotation import Span
from edgecount.model import load_model
from edgecount.training.batches import class_of
from edgecount.training.pictures import USUAL_TOP
from edgecount.training.placing import Placer
from edgecount.vision.crop import Pyramid

_SHORT_SIDE_PX = 360  # enough for every experiment, and a bound on memory


class Frame(NamedTuple):
    pyramid: Pyramid
    embryo: str
    cells: int
    circle: Circle  # as edgecount finds it, or else the whole picture
    true_circle: Circle | None
    is_recorded: bool  # and not a still


def read_frames(
    archive: Archive, names: Sequence[str], most: int, circles: Path | None, work: Path
) -> Iterator[Frame]:
    """In order, and evenly thinned to about `most`. `circles` has embryo, frame, x, y and r."""
    marked = {
        (row.get("embryo") or row["sequence"], int(row["frame"])): Circle(
            *(float(row[key]) for key in "xyr")
        )
        for row in (read_rows(circles) if circles else [])
    }
    model, step = load_model(), -(-archive.size_of(names) // most)
    placer = Placer(model)
    for specimen in archive.examine(model, names, work):
        counts = [class_of(Span(*span), USUAL_TOP) for span in specimen.spans.tolist()]
        known = [at for at, shot in enumerate(specimen.shots) if counts[at] and shot.is_picture]
        frames = {}
        for at, image, circle in placer.place(specimen, known[::step]):
            shot, (height, width) = specimen.shots[at], image.shape
            circle = circle or Circle(width / 2, height / 2, min(width, height) / 2)
            true = marked.get((specimen.name, shot.frame), shot.true_circle)
            small, shrink = Pyramid(image).thumbnail(min(height, width, _SHORT_SIDE_PX))
            frames[at] = Frame(
                *(Pyramid(small), specimen.name, counts[at], _shrunk(circle, shrink)),
                *(true and _shrunk(true, shrink), specimen.is_recording),
            )
        yield from (frames[at] for at in sorted(frames))


def _shrunk(circle: Circle, shrink: float) -> Circle:
    return Circle(*np.divide(circle, shrink).tolist())
