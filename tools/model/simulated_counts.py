"""Runs the appliance on simulated recordings, so that the CRF is fitted to its real mistakes."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.random import Generator
from rendered import clinical_recording, filmed
from scoring import pictures_in

from edgecount.analysis.frames.counted import CountedFrames
from edgecount.domain.arrays import Array, Indices
from edgecount.domain.events import MOST_CELLS
from edgecount.domain.pictures import Content
from edgecount.settings import Settings
from edgecount.simulate.recording import SimulatedRecording
from edgecount.training.fit_timeline import AnnotatedFrames, cuts
from edgecount.vision.detector import open_detector

_INTERVALS_MINUTES = (15, 20, 10, 20, 15, 20, 15, 20, 12, 20)
_HEAVING_FRAMES = 6
_HOURS = 84  # Only the divisions are fitted.


def count_simulated(
    model_folder: Path, seeds: Iterable[int], folder: Path
) -> list[AnnotatedFrames]:
    annotated: list[AnnotatedFrames] = []
    with open_detector(Settings(model=model_folder, backend="cpu")) as detector:
        for seed in seeds:
            recording = simulated_recording(seed)
            contents = list(detector.detect(map(str, pictures_in(filmed(recording, folder)))))
            annotated += _annotated(recording, contents, len(detector.model.stages))
    return annotated


def simulated_recording(seed: int) -> SimulatedRecording:
    return clinical_recording(seed, _INTERVALS_MINUTES[seed % len(_INTERVALS_MINUTES)], _HOURS)


def _annotated(
    recording: SimulatedRecording, contents: list[Content], top: int
) -> Iterator[AnnotatedFrames]:
    rng = np.random.default_rng([recording.seed, 2])
    firsts = [recording.first_frame_with(stage) or np.inf for stage in range(2, top + 1)]
    for shown, onsets in (contents, np.array(firsts)), _spliced(contents, np.array(firsts), rng):
        if not (frames := dict(enumerate(shown, 1))):
            continue
        times = {frame: frame * recording.interval_minutes * 60 for frame in frames}
        parts = list(cuts(frames, times, [(first, first) for first in onsets], rng))
        for counted, events in parts if shown is contents else parts[:2]:
            movements = _disturbed(_calmed(counted, events, rng), rng)
            yield AnnotatedFrames(counted._replace(movements=movements), events)


def _spliced(contents: list[Content], firsts: Array, rng: Generator) -> tuple[list[Content], Array]:
    """With one or two of the first counts skipped or cut short, so that clear pictures of a rare
    kind of cleavage are believed."""
    first = rng.choice([0, 0, 0, 1, 2])
    start, end = firsts[first] + rng.choice([0, 0, 2, 6]), firsts[first + rng.integers(1, 3)]
    if not start < end < np.inf:
        return [], firsts
    shifted = np.where(firsts > start, np.maximum(firsts - (end - start), start), firsts)
    return contents[: int(start) - 1] + contents[int(end) - 1 :], shifted


def _disturbed(movements: Array, rng: Generator) -> Array:
    """An embryo that rolls over, or is put back, changes as much as one that divides."""
    disturbed = movements.copy()
    for at in rng.integers(len(movements), size=rng.poisson(len(movements) / 300)):
        disturbed[at : at + rng.integers(1, 4)] += rng.uniform(0.1, 0.8)
    return disturbed


def _calmed(counted: CountedFrames, events: Indices, rng: Generator) -> Array:
    """Drawn cells move more than most real ones, and above all when none is dividing."""
    divisions = events[: MOST_CELLS - 1, 0]
    since = np.arange(1, len(counted.frames))[:, None] - divisions
    is_quiet = ~((since >= -1) & (since < _HEAVING_FRAMES)).any(1) & (since[:, -1] < 0)
    return np.asarray(counted.movements * rng.uniform(0.3, 1) * rng.uniform(0.2, 1) ** is_quiet)
