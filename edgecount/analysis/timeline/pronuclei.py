"""When a zygote's pronuclei appear and fade, if they show at all."""

from collections.abc import Mapping

import numpy as np

from edgecount.analysis.frames.counted import USUAL_FRAME_SECONDS, CountedFrames
from edgecount.analysis.timeline.clues import by_position
from edgecount.analysis.timeline.crf import Chain
from edgecount.domain.arrays import Array, Indices, Mask
from edgecount.domain.events import PRONUCLEAR

_MOST_ODDS = 1.5  # limits what one odd frame can do
# They grow for hours, and go in minutes. So their appearing has less weight, and a lower threshold
# between the embryo's own levels, as the network leans one way or the other throughout an embryo.
_WEIGHTS, _THRESHOLD_SHARES = np.array([[0.3], [-0.7]]), np.array([[0.3], [0.4]])
_HIGHEST_THRESHOLD = 1.0
_CHANCE = np.log(1 / 50)  # of either, in a given frame
_LASTING = np.array([[-9, -9, -6, -3, -1.5, 0, 0]])  # the CRF's bands: they last about 15 hours
_LEAST_RISE, _PLAIN_ODDS, _LEAST_HOURS = 0.8, 1.0, 1.5
# From their fading to the first division, in 510 embryos of the Nantes data set.
_LEAD_HOURS, _LEAD_LOG_SPREAD, _ODD_LEAD_SHARE = 2.3, 0.25, 0.02
# A person sees them before the network does, by one of these.
_LAG_HOURS = np.array([-0.5, -0.2, 0, 0, 0, 0.3, 0.6, 1, 1.5, 2, 3, 4.5])


def find_pronuclei(
    counted: CountedFrames, zygote_frames: int, fixed: Mapping[str, int | None]
) -> Array | None:
    """[(tPNa, tPNf), frame]: the probability that each has passed. It takes the number of frames
    before the first division, and the frames at which a person has put events."""
    odds, seconds = counted.pronuclei[:zygote_frames], counted.seconds[:zygote_frames]
    if np.isnan(odds).all() or fixed.get("tPNa", 0) is None:
        return None
    steps = np.diff(seconds, prepend=seconds[0] - USUAL_FRAME_SECONDS) / USUAL_FRAME_SECONDS
    worth = np.minimum(steps, 1)
    onsets = by_position(_WEIGHTS * _evidence(odds) * worth)
    onsets[:, 1:-1] += _CHANCE + np.log(steps[1:])
    if zygote_frames < len(counted.frames):
        until_division = counted.seconds[: zygote_frames + 1]
        onsets[1] += _lead_scores(until_division[-1] - until_division)
    chain, frames = Chain(onsets, _LASTING, seconds), counted.frames[:zygote_frames]
    said = {at: frame for at, name in enumerate(PRONUCLEAR) if (frame := fixed.get(name))}
    chain.hold({at: int(frames.searchsorted(frame)) for at, frame in said.items()})
    passed = chain.probabilities().cumsum(1)[:, :-1].clip(0, 1)
    showing = (passed[0] >= 0.5) & (passed[1] < 0.5)
    is_lasting = worth[showing].sum() * USUAL_FRAME_SECONDS >= _LEAST_HOURS * 3600
    if not said and not (is_lasting and _are_seen(odds, showing)):
        return None
    if 0 not in said:
        passed[0] = np.interp(seconds + 3600 * _LAG_HOURS[:, None], seconds, passed[0]).mean(0)
        passed[0] = np.maximum(passed[0], passed[1])
    return np.pad(passed, ((0, 0), (0, len(counted.frames) - zygote_frames)), constant_values=1)


def _evidence(odds: Array) -> Array:
    """[event, frame]: for pronuclei."""
    low, high = np.nanpercentile(odds, [8, 85])
    thresholds = low + _THRESHOLD_SHARES * max(high - low, 2 * _LEAST_RISE)
    above = odds - np.minimum(thresholds, _HIGHEST_THRESHOLD)
    return np.asarray(np.nan_to_num(above).clip(-_MOST_ODDS, _MOST_ODDS))


def _are_seen(odds: Array, showing: Mask) -> bool:
    """Either plainly, or by how those frames stand out from the others."""
    inside, outside = (odds[each & ~np.isnan(odds)] for each in (showing, ~showing))
    if not len(inside):
        return False
    rise = inside.mean() - outside.mean() if len(outside) else 0
    return bool(
        inside.mean() > _PLAIN_ODDS or (inside.mean() > -_PLAIN_ODDS and rise > _LEAST_RISE)
    )


def _lead_scores(seconds: Indices) -> Array:
    hours = np.maximum(seconds / 3600, 0.1)
    usual = np.exp(-0.5 * (np.log(hours / _LEAD_HOURS) / _LEAD_LOG_SPREAD) ** 2)
    return np.asarray(np.log(usual / _ODD_LEAD_SHARE + 1))
