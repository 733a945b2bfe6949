"""Fits the CRF: stage lengths to people's timings, and clue weights to counted recordings."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.random import Generator

from edgecount.analysis.frames.counted import USUAL_FRAME_SECONDS, CountedFrames, counted_frames
from edgecount.analysis.timeline.clues import find_clues
from edgecount.analysis.timeline.crf import BAND_SECONDS, BANDS, RULED_OUT, Chain
from edgecount.analysis.timeline.weighing import chain_of, gradual_onsets
from edgecount.domain.arrays import Array, Indices
from edgecount.domain.events import STAGES, timed_by
from edgecount.domain.pictures import Content
from edgecount.domain.timelines import CrfWeights
from edgecount.simulate.schedule import ordinary_schedule

_RAREST_LENGTH = 0.002  # a floor on a length's chance per frame, so that pictures can outvote it
# From t2 on. They are not fitted, so that lasting, clear counts of a few cells always win.
_FRAMES_WEIGHTS = [0.08, 0.06, 0.06, 0.05, 0.035, 0.035, 0.035, 0.05]
_GRADUAL_WEIGHT = 0.09  # not fitted either, as rendered late stages are too plain
_EPOCHS, _BATCH, _RATE = 12, 16, 0.004
_PRIOR_EMBRYOS = 10  # what the starting model's stage lengths count for, beside a lab's
_PULL = 400  # towards the starting weights; it is shared out among the recordings
_CUTS_PER_RECORDING = 4
_ODD_SHARE = 0.005
# In frames. The first band, a skipped count, is one position.
_BAND_WIDTHS = np.append(
    1, np.diff(BAND_SECONDS, prepend=0, append=3 * BAND_SECONDS[-1]) / USUAL_FRAME_SECONDS
)


class AnnotatedFrames(NamedTuple):
    counted: CountedFrames
    events: Indices  # [event, (earliest, latest)], as the CRF counts positions


def cuts(
    contents: Mapping[int, Content],
    times: Mapping[int, float],
    bounds: Sequence[tuple[float, float]],
    rng: Generator,
) -> Iterator[AnnotatedFrames]:
    """The whole recording, and parts that start late, are still running, and have a gap.
    `contents` and `times` go by frame; `bounds` has each event's earliest and latest frame."""
    found = {frame: each.central for frame, each in contents.items() if each.central}
    counted = np.array(list(found))
    parts = [counted]
    for _ in range(_CUTS_PER_RECORDING):
        start, end = min(contents) + np.sort(rng.uniform(-0.3, 1.2, 2) * len(contents))
        gap = rng.uniform(start, end)
        missing = (counted > gap) & (counted < gap + rng.exponential(6))
        parts.append(counted[(counted > start) & (counted < end) & ~missing])
    for numbers in parts:
        if len(numbers) > 1:
            # A few pictures are out of place, to show that one odd frame is no division.
            odd = rng.random(len(numbers)) < _ODD_SHARE
            shown = np.where(odd, rng.choice(counted, len(numbers)), numbers)
            steady = counted_frames([found[frame] for frame in shown], numbers.tolist(), times)
            yield AnnotatedFrames(steady, steady.frames.searchsorted(np.array(bounds)))


def with_stage_lengths(prior: CrfWeights, event_seconds: Array) -> CrfWeights:
    """For a model that times these events, which may be more or fewer than the prior's."""
    return replace(
        prior,
        frames=_FRAMES_WEIGHTS[: event_seconds.shape[1]],
        stage_lengths=fit_stage_lengths(event_seconds, prior),
        gradual=_GRADUAL_WEIGHT,
    )


def fit_stage_lengths(event_seconds: Array, prior: CrfWeights | None = None) -> list[list[float]]:
    """[stage, band]: the log chance of ending at a given frame, relative to the typical one.
    `event_seconds` is [embryo, event], with NaN where it is not known."""
    tallies = _band_tallies(event_seconds)
    if prior:
        tallies = tallies + _PRIOR_EMBRYOS * _prior_shares(prior, len(tallies))
    shares = tallies / tallies.sum(1, keepdims=True)
    chances = np.log(shares / _BAND_WIDTHS + _RAREST_LENGTH)
    table: list[list[float]] = (chances - (shares * chances).sum(1)[:, None]).round(3).tolist()
    return table


def _band_tallies(event_seconds: Array) -> Array:
    stages = (lasted[~np.isnan(lasted)] for lasted in np.diff(event_seconds).T)
    bands = ((lasted > 0) + BAND_SECONDS.searchsorted(lasted) for lasted in stages)
    return np.array([np.bincount(each, minlength=BANDS) for each in bands], float)


def _prior_shares(prior: CrfWeights, stages: int) -> Array:
    """The model's own for the stages that it has, and the simulator's for later ones."""
    rng = np.random.default_rng(0)
    schedules = (ordinary_schedule(rng).events() for _ in range(500))
    hours = np.array(
        [[each[name] for name in timed_by(STAGES)[: stages + 1]] for each in schedules]
    )
    shares = _band_tallies(hours * 3600)
    for stage, scores in enumerate(prior.stage_lengths[:stages]):
        shares[stage] = np.exp(scores) * _BAND_WIDTHS
    return np.asarray(shares / shares.sum(1, keepdims=True))


def fit_weights(
    recordings: list[AnnotatedFrames],
    start: CrfWeights,
    rng: Generator,
    is_overdue: Callable[[], bool] = lambda: False,
    rate: float = _RATE,
    pull: float = _PULL,
    weight_decay: float = 0,
) -> CrfWeights:
    """Maximum likelihood, with the stage lengths as they are. The pull lets the weights move only
    as far as the number of recordings warrants."""
    found = [find_clues(counted) for counted, _ in recordings]
    names = list(start.clues)
    local = [torch.tensor(np.stack([each.local[x] for x in names], -1)).float() for each in found]
    outputs = start.units, start.skip_units or [0.0] * len(start.units)
    anchors = torch.tensor([start.clues[name] for name in names]), torch.tensor(outputs).T
    gradual = [gradual_onsets(counted, start.gradual) for counted, _ in recordings]
    inputs, units = (each.float().clone().requires_grad_() for each in anchors)
    by_frames = np.reshape(start.frames, (-1, 1))
    adam = torch.optim.AdamW([inputs, units], weight_decay=weight_decay)
    steps = _EPOCHS * len(recordings) // _BATCH + 1
    for step in range(steps):
        if is_overdue():
            break
        adam.zero_grad()
        for index in rng.integers(len(recordings), size=_BATCH):
            scores = (local[index] @ inputs).relu() @ units
            (counted, events), frames = recordings[index], by_frames * found[index].frames
            parts = frames, scores.detach().numpy(), gradual[index], start.stage_lengths
            surplus = _surplus(chain_of(counted, *parts), events)
            scores.backward(torch.from_numpy(surplus[: len(frames)]).float())
        for weights, anchor in zip((inputs, units), anchors, strict=True):
            slope = pull * _BATCH / len(recordings) * (weights.detach() - anchor)
            torch.autograd.backward(weights, slope)
        adam.param_groups[0]["lr"] = rate * (1 - step / steps)
        adam.step()
    clues = dict(zip(names, _rounded(inputs), strict=True))
    onset_units, skip_units = _rounded(units.T)
    return replace(start, clues=clues, units=onset_units, skip_units=skip_units)


def _surplus(chain: Chain, events: Indices) -> Array:
    """The likelihood's slope, [event, position, (onset, skip)]: how often each is expected, less
    how often it is seen. The labels may leave some events open."""
    (earliest, latest), positions = events.T[..., None], np.arange(chain.onsets.shape[1])
    allowed = (earliest <= positions) & (positions <= latest)
    seen = replace(chain, onsets=np.where(allowed, chain.onsets, RULED_OUT)).shares()
    onsets, skips = (one - other for one, other in zip(chain.shares(), seen, strict=True))
    return np.dstack([onsets, np.pad(skips, ((1, 0), (0, 0)))])


def _rounded(weights: torch.Tensor) -> Any:
    return weights.detach().double().numpy().round(4).tolist()
