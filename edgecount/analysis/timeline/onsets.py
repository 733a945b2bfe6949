"""The CRF's answer, with the onsets that people have placed."""

from collections.abc import Mapping

import numpy as np

from edgecount.analysis.frames.counted import CountedFrames
from edgecount.analysis.timeline.crf import Chain
from edgecount.analysis.timeline.weighing import weigh
from edgecount.domain.arrays import Array
from edgecount.domain.timelines import TimingModel

_ADJUSTMENT_SECONDS = 2 * 3600

Said = Mapping[int, int | None]  # the frame at which a person has put each onset, or None for never


def onsets_reached(counted: CountedFrames, model: TimingModel, said: Said) -> Array:
    """[onset, frame]: the probability that each onset has passed."""
    chain = weigh(counted, model.crf)
    ends = {onset: np.inf if frame is None else frame for onset, frame in sorted(said.items())}
    positions = {onset: int(counted.frames.searchsorted(end)) for onset, end in ends.items()}
    chain.hold(_unadjusted(chain, positions))
    reached = chain.probabilities().cumsum(1)[:, :-1].clip(0, 1)
    for onset, position in positions.items():
        reached[: onset + 1, position:], reached[onset:, :position] = 1, 0
    return reached


def _unadjusted(chain: Chain, positions: dict[int, int]) -> dict[int, int]:
    """A small correction is of the same division. If it were moved in the chain, the next division
    would take over its signs, and so on to the last."""
    if not positions:
        return positions
    own, seconds = (chain.probabilities().cumsum(1) < 0.5).sum(1).tolist(), chain.seconds

    def is_small(*both: int) -> bool:
        is_filmed = 0 < min(both) <= max(both) < len(seconds)
        return is_filmed and bool(np.ptp(seconds[list(both)]) <= _ADJUSTMENT_SECONDS)

    held = {
        onset: own[onset] if is_small(at, own[onset]) else at for onset, at in positions.items()
    }
    return held if list(held.values()) == sorted(held.values()) else positions
