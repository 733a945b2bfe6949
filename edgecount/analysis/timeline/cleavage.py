"""Abnormal cleavage. These are observations, and say nothing about viability."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from edgecount.analysis.frames.counted import CountedFrames, at_least
from edgecount.domain.species import HUMAN
from edgecount.domain.timelines import Division, Finding

_SUSTAINED_FRAMES, _SUSTAINED_SECONDS = 8, 2 * 3600
_HIDING_CELLS = 5
_CLEARLY_REACHED, _CLEARLY_NOT = 0.85, 0.2


def find_findings(
    counted: CountedFrames, divisions: Sequence[Division], cells: int, timed: bool
) -> Iterator[Finding]:
    """`cells` is the latest count. Unless `timed`, the counted's seconds are only a guess."""
    at = {division.cells: division for division in divisions}
    if 2 in at and 3 in at:
        two, three = at[2], at[3]
        if two.frame == three.frame:
            yield Finding("direct-cleavage", f"One cell became three or more at frame {two.frame}.")
        elif two.hours is not None and three.hours is not None:  # noqa: SIM102
            if (cycle := round(three.hours - two.hours, 4)) <= HUMAN.direct_cleavage_hours:
                yield Finding("direct-cleavage", f"Two cells became three in {cycle:.3g} h.")
    if fall := _sustained_fall(counted):
        text = f"The pictures show fewer than {fall[0]} cells again from about frame {fall[1]}."
        yield Finding("reverse-cleavage", text)
    if timed and cells < counted.probabilities.shape[1]:
        since = counted.frames.searchsorted(divisions[-1].frame) if divisions else 0
        still = (counted.seconds[-1] - counted.seconds[since]) / 3600
        if still >= (HUMAN.one_cell_arrest_hours if cells == 1 else HUMAN.arrest_hours):
            yield Finding("arrest", f"It has not divided for {still:.0f} h.")


def _sustained_fall(counted: CountedFrames) -> tuple[int, int] | None:
    """The count and frame, from the network's own scores: the CRF's count cannot fall.

    From five on, cells hide behind each other, so nothing after that counts."""
    if len(counted.frames) < 2:
        return None
    span = max(_SUSTAINED_FRAMES, int(_SUSTAINED_SECONDS / np.median(np.diff(counted.seconds))))
    if len(counted.frames) < 2 * span:
        return None
    reached = at_least(counted.probabilities[:, 1:])[:, : _HIDING_CELLS - 1]
    means = sliding_window_view(reached, span, axis=0).mean(2)
    was_reached = np.maximum.accumulate(means > _CLEARLY_REACHED)
    fallen = was_reached[:, :-1] & ~was_reached[:, -1:] & (means[:, :-1] < _CLEARLY_NOT)
    for start, onset in np.argwhere(fallen)[:1]:
        return int(onset) + 2, int(counted.frames[start])
    return None
