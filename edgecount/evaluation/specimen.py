"""One labelled embryo, beside what a model made of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from edgecount.domain.pictures import BLANK, Circle, Content, Status


class Shot(NamedTuple):
    """A frame or a still. A count of 0 means that the model gave none."""

    frame: int
    path: Path  # a video's page ends in #12
    seen: Content
    raw_cells: int
    cells: int  # after the CRF
    true_circle: Circle | None = None

    @property
    def is_picture(self) -> bool:
        """No model could count a broken or black file, so none answers for it."""
        broken = self.seen.status in (Status.UNREADABLE, Status.TOO_LARGE)
        return not broken and self.seen.reason != BLANK


@dataclass(frozen=True)
class Specimen:
    name: str  # as the labels have it
    patient: str
    shots: list[Shot]
    spans: NDArray[np.int8]  # [shot, (least, most)]: the true count
    digests: set[str]  # of its pictures, in every focal plane
    crop: Callable[[int], bytes | None]  # a shot's JPEG; ask before taking the next specimen
    is_recording: bool = False
    hours: dict[int, float] = field(default_factory=dict)  # by frame
    onsets: dict[int, float] = field(default_factory=dict)  # the true frame of each count
    found: dict[int, int] = field(default_factory=dict)  # the model's
    flagged: bool = False
    labelled_in_hours: bool = False

    @property
    def frames(self) -> list[int]:
        return [shot.frame for shot in self.shots]


def count_of(name: str | None) -> int:
    return int(name.rstrip("+")) if name else 0
