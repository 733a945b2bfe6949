"""A chain CRF whose count can only stay or rise, with scores for stage lengths, solved exactly.

A path is fixed by its onsets: for each count, the position of the first frame that has reached it.
Position 0 means before the recording, and the position after the last frame means not yet. Onsets
may share a position, which skips a count.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from edgecount.domain.arrays import Array, Indices

# A stage is skipped (band 0), lasts up to one of these, or lasts longer (the last band).
BAND_SECONDS = (np.array([1, 2.5, 5, 8, 16]) * 3600).astype(np.int64)
BANDS = len(BAND_SECONDS) + 2
RULED_OUT = -1e7  # finite, because scores are subtracted


@dataclass(frozen=True)
class Chain:
    """A path scores its onsets, and the length of each stage that it sees begin and end."""

    onsets: Array  # [onset, position]
    lengths: Array  # [stage, band]; a stage lies between two successive onsets
    seconds: Indices  # of each frame, never falling
    skips: Array | float = 0  # [stage, position]: added for a stage that is skipped there

    def hold(self, positions: Mapping[int, int]) -> None:
        """Rules out the paths that have these onsets anywhere else. Another that they push from
        its best place keeps that place's score, or it would seem never to have happened."""
        for onset, position in positions.items():
            if 0 < position < len(self.seconds):
                later, earlier = self.onsets[onset + 1 :], self.onsets[:onset]
                later[:, position] = later[:, 1 : position + 1].max(1)
                earlier[:, position] = earlier[:, position:-1].max(1)
        for onset, position in positions.items():
            self.onsets[onset] = RULED_OUT
            self.onsets[onset, position] = 0

    def probabilities(self) -> Array:
        """[onset, position]: the share of all paths' weight that has the onset there."""
        return self.shares()[0]

    def shares(self) -> tuple[Array, Array]:
        """The `probabilities`, and [stage, position]: the share that skips each stage there."""
        skips = np.broadcast_to(self.skips, self.onsets[1:].shape)
        before = _forward(self.onsets, self.lengths, skips, self.seconds[1:])
        # Backwards in time with the counts reversed, a path rises too.
        backwards = self.onsets[::-1, ::-1], self.lengths[::-1], skips[::-1, ::-1]
        after = _forward(*backwards, -self.seconds[:0:-1])[::-1, ::-1]
        through = before + after - self.onsets
        total = np.logaddexp.reduce(through, axis=1, keepdims=True)
        skipping = before[:-1] + self.lengths[:, :1] + skips + after[1:] - total[1:]
        return np.exp(through - total), np.pad(np.exp(skipping[:, 1:-1]), ((0, 0), (1, 1)))


def _forward(onsets: Array, lengths: Array, skips: Array, seconds: Indices) -> Array:
    """The log weight of the paths up to each onset. `seconds` are those of the inner positions."""
    inner = np.arange(len(seconds))
    # Seen from where a stage ends, each band is a run of the positions where it may have begun.
    earliest = seconds.searchsorted(seconds - BAND_SECONDS[:, None])
    bounds = np.vstack([inner + 1, inner, earliest, 0 * inner])
    reached = onsets.copy()
    for stage, band_scores in enumerate(lengths):
        begun = reached[stage]
        by_band = _run_totals(begun[1:-1], bounds[1:], bounds[:-1]) + band_scores[:, None]
        by_band[0] += skips[stage, 1:-1]
        reached[stage + 1, 0] += begun[0]
        reached[stage + 1, 1:-1] += np.logaddexp.reduce(by_band, initial=begun[0])
        reached[stage + 1, -1] += np.logaddexp.reduce(begun)
    return reached


def _run_totals(values: Array, starts: Indices, ends: Indices) -> Array:
    """Log-sum-exp of each `values[start:end]`, pieced together from runs of 1, 2, 4 and so on.

    Subtracting running sums would lose a small run that follows a large one."""
    totals, starts, sizes = np.full(starts.shape, -np.inf), starts.copy(), ends - starts
    span = 1
    while len(values):
        taken = (sizes & span) > 0
        totals[taken] = np.logaddexp(totals[taken], values[starts[taken]])
        starts += taken * span
        values, span = np.logaddexp(values[:-span], values[span:]), span * 2
    return totals
