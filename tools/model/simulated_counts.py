"""Runs the appliance on simulated recordings, so that the CRF is fitted to its real mistakes."""

import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from edgecount.domain.pictures import Content
from edgecount.model import load_model
from edgecount.simulate.recording import SimulatedRecording, film
from edgecount.training.fit_timeline import Annotated, cuts
from edgecount.vision.backends.backend import Backend, open_runner
from edgecount.vision.detector import Detector

_INTERVALS_MINUTES = (15, 10, 20, 15, 5, 15, 20, 12)
_HOURS = 60


def rehearse(model_folder: Path, seeds: Iterable[int]) -> list[Annotated]:
    model = load_model(model_folder)
    annotated: list[Annotated] = []
    with open_runner(model, Backend.CPU) as runner:
        detector = Detector(model, runner)
        for seed in seeds:
            recording = practice_recording(seed)
            with tempfile.TemporaryDirectory() as folder:
                seen = list(detector.detect(map(str, film({"well": recording}, Path(folder)))))
            annotated += _annotated(recording, seen, len(model.classes))
    return annotated


def practice_recording(seed: int) -> SimulatedRecording:
    return SimulatedRecording.clinical(
        seed, _INTERVALS_MINUTES[seed % len(_INTERVALS_MINUTES)], _HOURS
    )


def _annotated(recording: SimulatedRecording, seen: list[Content], top: int) -> Iterator[Annotated]:
    rng = np.random.default_rng([recording.seed, 2])
    frames = dict(enumerate(seen, 1))
    times = {frame: frame * recording.interval_minutes * 60 for frame in frames}
    firsts = [recording.first_frame_with(cells) or np.inf for cells in range(2, top + 1)]
    for counted, onsets in cuts(frames, times, [(first, first) for first in firsts], rng):
        # Drawn cells move more than most real ones.
        yield Annotated(counted._replace(changes=counted.changes * rng.uniform(0.25, 1)), onsets)
