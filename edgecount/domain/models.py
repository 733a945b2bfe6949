"""What a timeline needs of the model that counted its frames."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class CrfWeights:
    frames: float
    clues: dict[str, list[float]]  # each clue's weight in each unit
    units: list[float]
    stage_lengths: list[list[float]]  # [stage, band]


class TimingModel(NamedTuple):
    stages: tuple[str, ...]
    crf: CrfWeights
