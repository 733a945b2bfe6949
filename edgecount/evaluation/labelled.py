"""One labelled embryo, beside what a model made of it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from edgecount.domain.pictures import Circle, Content, Status
from edgecount.domain.reasons import Reason
from edgecount.labels.counts import NO_SIGNS, Signs


class LabelledFrame(NamedTuple):
    """One frame of a recording, or a still. A stage is a number, or 0 if the model gave none."""

    number: int
    path: Path  # that of a picture in a container ends in #12
    content: Content
    raw_stage: int
    stage: int  # after the CRF
    true_circle: Circle | None = None
    signs: Signs = NO_SIGNS  # as labelled

    @property
    def is_picture(self) -> bool:
        """No model could count a broken or black file, so none answers for it."""
        broken = self.content.status in (Status.UNREADABLE, Status.TOO_LARGE)
        return not broken and self.content.reason != Reason.BLANK

    @property
    def found_circle(self) -> Circle | None:
        return found.circle if (found := self.content.central) else None

    @property
    def confidence(self) -> float:
        return math.exp(found.scores.max()) if (found := self.content.central) else 0.0


@dataclass(frozen=True)
class LabelledEmbryo:
    name: str  # as the labels have it
    patient: str
    frames: list[LabelledFrame]
    spans: NDArray[np.int8]  # [frame, (least, most)]: the true stage
    digests: set[str]  # of its pictures, in every focal plane
    thumbnail: Callable[[int], bytes | None]  # a frame's JPEG; ask before taking the next embryo
    is_recording: bool = False
    hours: dict[int, float] = field(default_factory=dict)  # by frame
    # The frame of each event, by its name. A true one outside the recording may be infinite.
    true_events: dict[str, float] = field(default_factory=dict)
    found_events: dict[str, int] = field(default_factory=dict)
    flagged: bool = False
    labelled_in_hours: bool = False

    @property
    def numbers(self) -> list[int]:
        return [frame.number for frame in self.frames]

    @property
    def seconds(self) -> dict[int, float]:
        return {number: hours * 3600 for number, hours in self.hours.items()}
