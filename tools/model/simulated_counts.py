"""Runs the appliance on simulated recordings, so that the CRF is fitted to its real mistakes."""

import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from rendered import clinical_recording

from edgecount.domain.pictures import Content
from edgecount.settings import Settings
from edgecount.simulate.recording import SimulatedRecording, film
from edgecount.training.fit_timeline import AnnotatedFrames, cuts
from edgecount.vision.detector import open_detector

_INTERVALS_MINUTES = (15, 10, 20, 15, 5, 15, 20, 12)
_HOURS = 60


def count_simulated(model_folder: Path, seeds: Iterable[int]) -> list[AnnotatedFrames]:
    annotated: list[AnnotatedFrames] = []
    with open_detector(Settings(model=model_folder, backend="cpu")) as detector:
        for seed in seeds:
            recording = simulated_recording(seed)
            with tempfile.TemporaryDirectory() as folder:
                contents = list(detector.detect(map(str, film({"well": recording}, Path(folder)))))
            annotated += _annotated(recording, contents, len(detector.model.stages))
    return annotated


def simulated_recording(seed: int) -> SimulatedRecording:
    return clinical_recording(seed, _INTERVALS_MINUTES[seed % len(_INTERVALS_MINUTES)], _HOURS)


def _annotated(
    recording: SimulatedRecording, contents: list[Content], top: int
) -> Iterator[AnnotatedFrames]:
    rng = np.random.default_rng([recording.seed, 2])
    frames = dict(enumerate(contents, 1))
    times = {frame: frame * recording.interval_minutes * 60 for frame in frames}
    firsts = [recording.first_frame_with(cells) or np.inf for cells in range(2, top + 1)]
    for counted, events in cuts(frames, times, [(first, first) for first in firsts], rng):
        # Drawn cells move more than most real ones.
        yield AnnotatedFrames(
            counted._replace(changes=counted.changes * rng.uniform(0.25, 1)), events
        )
