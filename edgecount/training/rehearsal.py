"""Runs the appliance on simulated recordings, so that the CRF is fitted to its real mistakes."""

import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from edgecount.counter import Counter
from edgecount.inference.backend import Backend, open_runner
from edgecount.model import load_model
from edgecount.records import Observation, Status
from edgecount.simulate.recording import Recording, film
from edgecount.timeline.footage import as_footage
from edgecount.training.fit_timeline import Annotated

_INTERVALS_MINUTES = (15, 10, 20, 15, 5, 15, 20, 12)
_HOURS = 60
_CUTS_PER_RECORDING = 4
_ODD_SHARE = 0.005


def rehearse(model_folder: Path, seeds: Iterable[int]) -> list[Annotated]:
    model = load_model(model_folder)
    annotated: list[Annotated] = []
    with open_runner(model, Backend.CPU) as runner:
        counter = Counter(model, runner)
        for seed in seeds:
            recording = practice_recording(seed)
            with tempfile.TemporaryDirectory() as folder:
                seen = list(counter.observe(map(str, film({"well": recording}, Path(folder)))))
            annotated += cuts(recording, seen, len(model.classes))
    return annotated


def practice_recording(seed: int) -> Recording:
    return Recording.clinical(seed, _INTERVALS_MINUTES[seed % len(_INTERVALS_MINUTES)], _HOURS)


def cuts(recording: Recording, seen: list[Observation], classes: int) -> Iterator[Annotated]:
    """The whole recording, and parts that start late, are still running, and have a gap."""
    rng = np.random.default_rng([recording.seed, 2])
    counted = np.flatnonzero([each.status is Status.COUNTED for each in seen]) + 1
    firsts = [recording.first_frame_with(cells) or np.inf for cells in range(2, classes + 1)]
    parts = [counted]
    for _ in range(_CUTS_PER_RECORDING):
        start, end = np.sort(rng.uniform(-0.3, 1.2, 2) * len(seen))
        gap = rng.uniform(start, end)
        missing = (counted > gap) & (counted < gap + rng.exponential(6))
        parts.append(counted[(counted > start) & (counted < end) & ~missing])
    for numbers in parts:
        if len(numbers) > 1:
            # A few pictures are out of place, to teach that one odd frame is no division.
            odd = rng.random(len(numbers)) < _ODD_SHARE
            shown = np.where(odd, rng.choice(counted, len(numbers)), numbers)
            observations = [seen[number - 1] for number in shown]
            times = {
                number: number * recording.interval_minutes * 60 for number in numbers.tolist()
            }
            footage = as_footage(observations, numbers.tolist(), times)
            # Drawn cells move more than most real ones.
            footage = footage._replace(changes=footage.changes * rng.uniform(0.25, 1))
            yield Annotated(footage, footage.frames.searchsorted(firsts))
