"""Finds where a camera's clock may have been set, from its beat and from the files' times."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from edgecount.domain.arrays import Array
from edgecount.domain.species import SPREAD_HOURS

# Of the flags that cast doubt only on the times after their frame.
CLOCK_STEP_CODES = ("times-jump", "file-times-jump", "maybe-repeated-hour")
SAVING_SECONDS = 120  # from taking a picture to its file time
# A smaller step is lost in the embryologists' spread, and an opened door delays a camera as much.
_LEAST_STEP_SECONDS = SPREAD_HOURS["t2"] * 3600 / 2
_LEAST_SLACK_SECONDS = 15
_NEARBY_FRAMES = 7  # on each side; a camera may change its pace for good


def find_clock_steps(seconds: Mapping[int, float], counted_by_camera: bool) -> Iterator[int]:
    """The frames after which time is gained or lost that missed frames do not explain."""
    if len(seconds) < 4:
        return
    frames, times = np.array(sorted(seconds.items())).T
    spans = np.diff(frames)
    paces = np.diff(times) / spans
    usual = np.median(_nearby(paces), axis=1)
    off = np.abs(paces - usual)
    slack = _slack(off[off <= np.maximum(usual / 2 + 1, off.min())])
    odd = off > slack
    # The mean, because the median of rounded times is rounded too.
    beats = _nearby(np.where(odd, usual, paces)).mean(1)
    gains = (paces - beats) * spans
    # A late frame gains what the next loses, and a clock that is set back shuffles several.
    for start, end in np.flatnonzero(np.diff(odd, prepend=False, append=False)).reshape(-1, 2):
        gain = abs(gains[start:end].sum())
        # A counter shows missed frames itself. Without one they leave whole beats, but clocks are
        # so often set by whole hours that those are still in doubt.
        on_beat = _is_multiple(gain, beats[start], slack) and not _is_multiple(gain, 3600, slack)
        if gain > _LEAST_STEP_SECONDS and (counted_by_camera or not on_beat):
            yield int(frames[start])


def steps_against_file_times(
    seconds: Sequence[float], file_times: Sequence[float]
) -> dict[int, float]:
    """By the index before each, the seconds that the camera's clock lost. The two clocks must keep
    together on both sides, as they do not where files were copied or came late."""
    changes = lag_changes(seconds, file_times)
    steady = [abs(change) < SAVING_SECONDS for change in changes]
    return {
        at: change
        for at, change in enumerate(changes)
        if abs(change) > _LEAST_STEP_SECONDS
        and 0 < at < len(changes) - 1
        and all(
            steady[x] and file_times[x + 1] - file_times[x] > SAVING_SECONDS
            for x in (at - 1, at + 1)
        )
    }


def lag_changes(seconds: Sequence[float], file_times: Sequence[float]) -> list[float]:
    """From each frame to the next, how much further the file times move than the capture times."""
    lags = (written - taken for taken, written in zip(seconds, file_times, strict=True))
    return [later - earlier for earlier, later in pairwise(lags)]


def _slack(jitters: Array) -> float:
    """How far a frame may be off the beat. A clock that gives whole minutes is seldom one out."""
    usual, rare = np.quantile(jitters, 0.9, method="lower"), min(jitters.max(), 60)
    return float(max(2 * usual, rare) + _LEAST_SLACK_SECONDS)


def _nearby(values: Array) -> Array:
    return sliding_window_view(np.pad(values, _NEARBY_FRAMES, "reflect"), 2 * _NEARBY_FRAMES + 1)


def _is_multiple(seconds: float, unit: float, slack: float) -> bool:
    return unit > 0 and abs(seconds - unit * round(seconds / unit)) <= slack
