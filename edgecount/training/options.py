"""What a user asks of `train`, and what follows from it."""

import hashlib
import math
import re
from dataclasses import dataclass, replace
from pathlib import Path

from edgecount.errors import TrainingError
from edgecount.labels.annotation import Labels
from edgecount.model import OWN_METHOD, Model
from edgecount.training.methods import PAPERS
from edgecount.training.network import INPUT_PX

USUAL_MINUTES = 30
_USUAL_HIGHEST_TOP = 8  # embryologists' spread is known up to t8


@dataclass(frozen=True)
class TrainingOptions:
    """A zero or an empty text is for `settled` to decide."""

    out: Path
    minutes: float = 0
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

    def settled(self, starting_model: Model, labels: Labels) -> "TrainingOptions":
        method = self.method or starting_model.method
        if method != OWN_METHOD and method not in PAPERS:
            raise TrainingError(f"This release does not know {method!r}. Give another --method.")
        if self.folds == 1:
            raise TrainingError("One fold leaves nothing to learn from. Give --folds 2 or more.")
        if 0 < self.top < len(starting_model.classes):
            raise TrainingError(
                f"The starting model counts to {starting_model.classes[-1]}, and cannot lose "
                "classes. Give more --cells, or another --model."
            )
        paper = PAPERS.get(method)
        usual_px = (
            starting_model.input_px if method == starting_model.method else paper and paper.input_px
        )
        if self.input_px and not (paper and self.input_px >= paper.least_px):
            allowed = f"at least {paper.least_px}" if paper else "only with a paper's --method"
            raise TrainingError(f"This network cannot take that size. Give --input-px {allowed}.")
        input_px = self.input_px or usual_px or INPUT_PX
        highest = min(labels.highest_count(), _USUAL_HIGHEST_TOP)
        return replace(
            self,
            minutes=self.minutes or (math.inf if self.images else USUAL_MINUTES),
            images=self.images or (paper.images if paper else math.inf),
            method=method,
            anew=self.anew
            or bool(
                paper and (method, input_px) != (starting_model.method, starting_model.input_px)
            ),
            input_px=input_px,
            top=self.top or max(len(starting_model.classes), highest),
        )

    def inputs_hash(self, *inputs: object) -> str:
        """A stopped run goes on only if this is the same. Its time may be changed."""
        asked = replace(self, out=Path(), minutes=0)
        return hashlib.sha256(ascii((asked, inputs)).encode()).hexdigest()
