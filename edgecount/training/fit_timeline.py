"""Fits the CRF: stage lengths to published timings, and clue weights to simulated recordings."""

import csv
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from edgecount.model import CrfWeights
from edgecount.timeline.clues import find_clues
from edgecount.timeline.crf import BAND_SECONDS, BANDS, Array, Chain, Indices
from edgecount.timeline.footage import USUAL_FRAME_SECONDS, Footage

_RAREST_LENGTH = 0.002  # a floor on a length's chance per frame, so that pictures can outvote it
_FRAMES_WEIGHT = 0.05  # not fitted, so that lasting, clear counts always win
_UNITS = 16
_EPOCHS, _BATCH, _RATE, _WEIGHT_DECAY = 12, 16, 0.02, 0.1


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
    found = [find_clues(footage) for footage, _ in recordings]
    names, lengths = list(found[0].local), np.array(stage_lengths)
    local = [torch.tensor(np.stack(list(each.local.values()), -1)).float() for each in found]
    inputs = torch.tensor(rng.normal(0, 0.2, (len(names), _UNITS))).float().requires_grad_()
    units = torch.tensor(np.resize([0.3, -0.3], _UNITS)).float().requires_grad_()
    adam = torch.optim.AdamW([inputs, units], weight_decay=_WEIGHT_DECAY)
    steps = _EPOCHS * len(recordings) // _BATCH + 1
    for step in range(steps):
        adam.zero_grad()
        for index in rng.integers(len(recordings), size=_BATCH):
            footage, true = recordings[index]
            scores = (local[index] @ inputs).relu() @ units
            onsets = _FRAMES_WEIGHT * found[index].frames + scores.detach().numpy()
            # The likelihood's slope: how often each onset is expected, less how often it is seen.
            surplus = Chain(onsets, lengths, footage.seconds).probabilities()
            surplus[np.arange(len(true)), true] -= 1
            scores.backward(torch.from_numpy(surplus).float())
        adam.param_groups[0]["lr"] = _RATE * (1 - step / steps)
        adam.step()
    clues = dict(zip(names, _rounded(inputs), strict=True))
    return CrfWeights(_FRAMES_WEIGHT, clues, _rounded(units), stage_lengths)


def _rounded(weights: torch.Tensor) -> Any:
    return weights.detach().double().numpy().round(4).tolist()
