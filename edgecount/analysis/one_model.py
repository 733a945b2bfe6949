"""Keeps one embryo's timeline to the scores of one model."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from edgecount.domain.pictures import Content, Picture, Status

_NEVER = -30.0  # the log-probability of a class that a model lacks
_JUDGED = (Status.COUNTED, Status.NO_EMBRYO, Status.BLURRED)


def model_for(pictures: Sequence[Picture], until_now: str | None) -> str | None:
    """An embryo keeps the model that has counted it. A new one takes its newest picture's."""
    if any(row.model == until_now and row.content.circle for row in pictures):
        return until_now
    return max(pictures, key=lambda row: row.id).model if pictures else until_now


def strays(pictures: Iterable[Picture], own: str, running: str) -> list[Picture]:
    """Those that its own model should look at. An empty well from before its time may stay."""
    return [
        row
        for row in pictures
        if row.model != own
        and row.content.status in _JUDGED
        and (row.content.circle or row.model == running)
    ]


def equally_wide(rows: list[Picture]) -> list[Picture]:
    """One well's embryos may have been counted in different classes."""
    widths = {len(row.content.scores) for row in rows if row.content.scores is not None}
    if len(widths) < 2:
        return rows
    return [row._replace(content=with_width(row.content, max(widths))) for row in rows]


def with_width(seen: Content, classes: int) -> Content:
    if seen.scores is None or len(seen.scores) == classes:
        return seen
    padded = np.append(seen.scores, np.full(classes, _NEVER, np.float32))
    return replace(seen, scores=padded[:classes])


def set_aside(seen: Content) -> Content:
    reason = "only another model than this embryo's has counted it"
    return Content(Status.OTHER_MODEL, reason, seen.digest, taken=seen.taken)
