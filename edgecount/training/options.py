"""What a user asks of `train`."""

import hashlib
import math
import re
from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True)
class TrainingOptions:
    """What is None, zero or empty is for `with_defaults` to decide."""

    out: Path
    minutes: float | None = None
    images: float = 0
    method: str = ""
    anew: bool = False
    input_px: int = 0
    top: int = 0
    folds: int | None = None
    test: tuple[str, ...] = ()
    by_patient: bool | None = None  # by default, where the labels name patients
    seed: int = 0

    @property
    def name(self) -> str:
        return re.sub(r"[^A-Za-z0-9]+", "-", self.out.resolve().name).strip("-")[:40] or "lab"

    @property
    def most_minutes(self) -> float:
        return self.minutes or math.inf

    def inputs_hash(self, *inputs: object) -> str:
        """A stopped run goes on only if this is the same. Its time may be changed."""
        asked = replace(self, out=Path(), minutes=None)
        return hashlib.sha256(ascii((asked, inputs)).encode()).hexdigest()
