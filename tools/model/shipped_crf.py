"""Fits the shipped model's CRF, to simulated recordings and to real stage lengths."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.random import Generator
from scoring import read_rows

from edgecount.analysis.timeline.clues import find_clues
from edgecount.domain.arrays import Array
from edgecount.domain.events import MOST_CELLS, STAGES, timed_by
from edgecount.domain.timelines import CrfWeights
from edgecount.training.fit_timeline import AnnotatedFrames, fit_weights, with_stage_lengths

FITS, UNITS = 3, 16
_CLEAR_SHARE = 0.45
NANTES_FRAME_MINUTES = 13.5  # the table mixes recordings of 12 and 15
NANTES_TEST_EMBRYOS = {"m001"}  # one of the recordings that test the model


def fit_crf(data: Path, seen: list[AnnotatedFrames]) -> CrfWeights:
    rng = np.random.default_rng(0)
    seconds = nantes_event_seconds(data / "nantes" / "onsets_frames.csv")
    prior = with_stage_lengths(CrfWeights(0, {}, [], []), seconds)
    # The movements have all that the changes do, and fewer of their faults.
    names = [name for name in find_clues(seen[0].counted).local if not name.startswith("change")]
    fits = []
    for _ in range(FITS):
        clues = {name: rng.normal(0, 0.2, UNITS).tolist() for name in names}
        start = replace(prior, clues=clues, units=np.resize([0.3, -0.3], UNITS).tolist())
        recordings = [miscounted(each, rng) for each in seen]
        fits.append(fit_weights(recordings, start, rng, rate=0.02, pull=0, weight_decay=0.1))
    # Side by side in one layer, they give the mean of their scores.
    return replace(
        prior,
        clues={name: [x for each in fits for x in each.clues[name]] for name in names},
        units=[round(x / FITS, 4) for each in fits for x in each.units],
        skip_units=[round(x / FITS, 4) for each in fits for x in each.skip_units],
    )


def miscounted(recording: AnnotatedFrames, rng: Generator) -> AnnotatedFrames:
    """The network counts rendered embryos too well. In a real one, each division may leave
    something that passes for a cell from then on, or hide a cell, and its doubt is wider.
    Others, such as a mouse's, are clearer than any rendered one."""
    counted, events = recording
    frames, grade = np.arange(len(counted.frames)), np.nanmean([0, *counted.grades])
    if rng.random() < _CLEAR_SHARE * (1 - grade):
        sharpened = counted.probabilities ** rng.uniform(1, 2.5)
        sharpened /= sharpened.sum(1, keepdims=True)
        return AnnotatedFrames(counted._replace(probabilities=sharpened), events)
    is_poor = rng.random() < 0.1 + 0.5 * grade
    errors = np.zeros(len(frames))
    for cells, (position, _) in enumerate(events[: MOST_CELLS - 1], 2):
        too_many = rng.uniform(0.3, 1.2) * (rng.random() < 0.5 * is_poor)
        too_few = rng.uniform(0.3, 1) * (rng.random() < (0.1 + 0.2 * is_poor) * (cells > 3))
        errors += (too_many - too_few) * ((frames + 1 - position) / rng.uniform(1, 8)).clip(0, 1)
    counts = np.arange(1, MOST_CELLS + 1)
    wander = np.convolve(rng.normal(0, 0.012, len(frames) + 11), np.ones(12), "valid")
    doubt = rng.uniform(0.02, 0.14) * (counts - 1) + 0.15
    seems = counts + (errors[:, None] + wander[:, None] * counts) * (counts > 1)
    shares = np.exp(-0.5 * ((counts - seems.clip(1, MOST_CELLS)[..., None]) / doubt[:, None]) ** 2)
    probabilities = counted.probabilities.copy()
    early = probabilities[:, :MOST_CELLS]
    early[:] = np.einsum("ft,fts->fs", early, shares / shares.sum(2, keepdims=True))
    return AnnotatedFrames(counted._replace(probabilities=probabilities), events)


def nantes_event_seconds(table: Path) -> Array:
    """[embryo, t2 to tHB]. NaN where a stage was not reached, or not annotated."""
    rows = (row for row in read_rows(table) if row["embryo"] not in NANTES_TEST_EMBRYOS)
    columns = [name.replace("t9", "t9+") for name in timed_by(STAGES)]
    frames = np.array([[float(row[name] or "nan") for name in columns] for row in rows])
    # Every recording there begins with one cell, so even a blank t2 was skipped.
    divisions = frames[:, MOST_CELLS - 2 :: -1]
    divisions[:] = np.fmin.accumulate(divisions, axis=1)
    return np.asarray(frames * NANTES_FRAME_MINUTES * 60)
