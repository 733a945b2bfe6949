"""Fits the CRF: stage lengths to published timings, and clue weights to simulated recordings."""

import csv
import logging
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from edgecount.model import CrfWeights
from edgecount.timeline.clues import find_clues, weigh
from edgecount.timeline.crf import BAND_SECONDS, BANDS, Array, Indices
from edgecount.timeline.footage import USUAL_FRAME_SECONDS, Footage

logger = logging.getLogger(__name__)

_RAREST_LENGTH = 0.002  # a floor on a length's chance per frame, so that pictures can outvote it
_SLIP_SHARE = 0.3  # of onsets, which a person would mark a frame earlier or later
_WEIGHT_PENALTY = 0.5


class Annotated(NamedTuple):
    footage: Footage
    onsets: Indices  # as the CRF counts positions


def read_onset_seconds(table: Path, frame_minutes: float, leave_out: set[str]) -> Array:
    """[embryo, t2 to t5] from a CSV file of frame numbers. NaN where a count was not reached."""
    with table.open(newline="", encoding="utf-8-sig") as rows:
        frames = [
            [float(row[f"t{cells}"] or "nan") for cells in range(2, 9)]
            for row in csv.DictReader(rows)
            if row["embryo"] not in leave_out
        ]
    # A skipped count is blank, and takes the next one's time.
    filled = np.fmin.accumulate(np.array(frames)[:, ::-1], axis=1)[:, ::-1]
    return np.asarray(filled[:, :4] * frame_minutes * 60)


def fit_stage_lengths(onset_seconds: Array) -> list[list[float]]:
    """[stage, band]: the log chance of ending at a given frame, relative to the typical one."""
    widths = np.diff(BAND_SECONDS, prepend=0, append=3 * BAND_SECONDS[-1]) / USUAL_FRAME_SECONDS
    table = []
    for lasted in np.diff(onset_seconds).T:
        lasted = lasted[~np.isnan(lasted)]
        bands = (lasted > 0) + BAND_SECONDS.searchsorted(lasted)
        shares = np.bincount(bands, minlength=BANDS) / len(lasted)
        chances = np.log(shares / [1, *widths] + _RAREST_LENGTH)
        table.append((chances - shares @ chances).round(3).tolist())
    return table


def fit_weights(
    recordings: list[Annotated], stage_lengths: list[list[float]], rng: np.random.Generator
) -> CrfWeights:
    """Maximum likelihood. The stage lengths stay as they are."""
    cases = [
        (find_clues(footage), footage.seconds, _slipped(onsets, len(footage.seconds), rng))
        for footage, onsets in recordings
    ]
    names = list(cases[0][0])
    values = torch.zeros(len(names), dtype=torch.float64)
    # The sum over frames is far larger than the other clues, and would make the search zigzag.
    scales = np.array([0.05 if name == "frames" else 1.0 for name in names])

    def current() -> CrfWeights:
        weights = (values.numpy() * scales).tolist()
        return CrfWeights(dict(zip(names, weights, strict=True)), stage_lengths)

    def loss() -> float:
        weights, total = current(), _WEIGHT_PENALTY * float(values @ values)
        slope = 2 * _WEIGHT_PENALTY * values.numpy()
        for clues, seconds, true in cases:
            chain = weigh(clues, seconds, weights)
            total += chain.log_total() - chain.score(true)
            surplus = chain.probabilities()
            surplus[np.arange(len(true)), true] -= 1
            slope += scales * [np.vdot(surplus, clues[name]) for name in names]
        values.grad = torch.from_numpy(slope / len(cases))
        return total / len(cases)

    search = torch.optim.LBFGS(
        [values], max_iter=60, tolerance_change=1e-4, line_search_fn="strong_wolfe"
    )
    search.step(loss)  # type: ignore[no-untyped-call]
    logger.info("CRF: loss %.3f on %d recordings", loss(), len(cases))
    return CrfWeights({name: round(w, 4) for name, w in current().clues.items()}, stage_lengths)


def _slipped(onsets: Indices, frames: int, rng: np.random.Generator) -> Indices:
    """A drawn cell divides at once and a real one over a few frames, so exact labels would teach
    too sharp a trust."""
    slips = rng.choice(
        [-1, 0, 1], frames + 1, p=[_SLIP_SHARE / 2, 1 - _SLIP_SHARE, _SLIP_SHARE / 2]
    )
    slips[[0, -1]] = 0
    return np.sort(onsets + slips[onsets])
