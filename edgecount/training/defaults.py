"""Fills in what a user left open, from the starting model and the labels."""

import math
from dataclasses import replace

from edgecount.errors import TrainingError
from edgecount.labels.annotation import Labels
from edgecount.model import OWN_METHOD, Model
from edgecount.training.methods import PAPERS
from edgecount.training.network import INPUT_PX
from edgecount.training.options import TrainingOptions

_USUAL_MINUTES = 30
_PAPERS_TOP = 5


def with_defaults(asked: TrainingOptions, starting: Model, labels: Labels) -> TrainingOptions:
    method = asked.method or starting.method
    if method != OWN_METHOD and method not in PAPERS:
        raise TrainingError(f"This release does not know {method!r}. Give another --method.")
    if asked.folds == 1:
        raise TrainingError("One fold leaves nothing to learn from. Give --folds 2 or more.")
    paper = PAPERS.get(method)
    usual_px = starting.input_px if method == starting.method else paper and paper.input_px
    if asked.input_px and not (paper and asked.input_px >= paper.least_px):
        allowed = f"at least {paper.least_px}" if paper else "only with a paper's --method"
        raise TrainingError(f"This network cannot take that size. Give --input-px {allowed}.")
    input_px = asked.input_px or usual_px or INPUT_PX
    is_same_network = (method, input_px) == (starting.method, starting.input_px)
    # Our network goes on learning every stage from rendered pictures. A paper's has only labels.
    kept = _PAPERS_TOP if paper and not is_same_network else len(starting.stages)
    return replace(
        asked,
        minutes=asked.minutes or (None if asked.images else _USUAL_MINUTES),
        images=asked.images or (paper.images if paper else math.inf),
        method=method,
        anew=asked.anew or bool(paper and not is_same_network),
        input_px=input_px,
        top=asked.top or max(kept, labels.highest_stage()),
    )
