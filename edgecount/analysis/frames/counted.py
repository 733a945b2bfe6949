"""The frames that a timeline is drawn from, as arrays."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from edgecount.analysis.frames.change import changes, movements
from edgecount.domain.arrays import Array, Indices
from edgecount.domain.pictures import Detection

USUAL_FRAME_SECONDS = 900  # assumed where capture times are unknown
_NEARBY_FRAMES = 5  # on each side
_STRAY_RADII, _STRAY_GROWTH = 0.4, 0.2


class CountedFrames(NamedTuple):
    """The counted frames of one embryo, in order, less those whose circle strays."""

    frames: NDArray[np.int64]
    seconds: Indices
    probabilities: Array  # [frame, stage], from the network
    changes: Array  # [frame - 1]
    circles: Array  # [frame, xyr]
    strays: int
    has_appearance: bool = False  # so it is known again after a move
    pronuclei: Array = np.zeros(0)  # [frame]: the log-odds that one shows, or NaN
    movements: Array = np.zeros(0)  # [frame - 1]: the changes, less what errors of the circle make
    grades: Array = np.zeros(0)  # [frame]: of fragmentation, or NaN


def counted_frames(
    detections: Sequence[Detection], numbers: Sequence[int], times: Mapping[int, float]
) -> CountedFrames:
    """`times` holds the seconds of those frames that have a capture time."""
    circles = np.array([each.circle for each in detections])
    kept = steady_frames(circles)
    frames = np.array(numbers)[kept]
    seconds, ticks = seconds_at(frames.tolist(), times), np.arange(len(frames))
    # Capture times can repeat, and each frame needs a moment of its own.
    seconds = np.maximum.accumulate((seconds - seconds[0]).round() - ticks) + ticks
    sketches = [detections[index].sketch for index in kept]
    return CountedFrames(
        frames=frames,
        seconds=seconds.clip(0, 2**53).astype(np.int64),
        probabilities=np.exp(np.array([detections[index].scores for index in kept], float)),
        changes=(changed := changes(sketches)),
        circles=circles[kept],
        strays=len(detections) - len(kept),
        has_appearance=all(each.appearance for each in detections),
        pronuclei=np.array([detections[index].pronuclei for index in kept], float),
        movements=movements(sketches, circles[kept], changed),
        grades=np.array([detections[index].fragmentation for index in kept], float),
    )


def seconds_at(frames: Sequence[int], times: Mapping[int, float]) -> Array:
    """Estimates where there is no capture time. They space the frames, and are never reported."""
    wanted = np.array(frames, float)
    if len(times) < 2:
        return np.asarray(wanted * USUAL_FRAME_SECONDS)
    known, seconds = np.array(sorted(times.items())).T
    step = np.median(np.diff(seconds) / np.diff(known))
    beyond = wanted - wanted.clip(known[0], known[-1])
    return np.asarray(np.interp(wanted, known, seconds) + beyond * step)


def at_least(probabilities: Array) -> Array:
    """From the probability of each count, on the last axis, that of it or more."""
    return probabilities[..., ::-1].cumsum(-1)[..., ::-1]


def usual_circles(circles: Array) -> Array:
    """For each frame, the median of the circles nearby."""
    padded = np.pad(circles, ((_NEARBY_FRAMES,) * 2, (0, 0)), "reflect")
    windows = sliding_window_view(padded, 2 * _NEARBY_FRAMES + 1, axis=0)
    return np.asarray(np.median(windows, axis=2))


def steady_frames(circles: Array) -> NDArray[np.intp]:
    """A circle unlike those on either side of it is round one cell, or round a neighbour."""
    usual = usual_circles(circles)
    apart = np.hypot(*(circles - usual)[:, :2].T) / usual[:, 2]
    steady = (apart < _STRAY_RADII) & (np.abs(np.log(circles[:, 2] / usual[:, 2])) < _STRAY_GROWTH)
    return np.flatnonzero(steady if steady.any() else ~steady)
