"""Rendered frames and recordings, for making and scoring the shipped model."""

import shutil
from collections import deque
from dataclasses import replace
from pathlib import Path

import numpy as np

from edgecount.domain.pictures import Circle
from edgecount.simulate.arrangement import Layout
from edgecount.simulate.drop import DropFrame, SimulatedDrop
from edgecount.simulate.recording import SimulatedRecording, film
from edgecount.simulate.scene import random_scene
from edgecount.simulate.schedule import clinical_schedule
from edgecount.training.pictures import LabelledPicture, random_stage, render_picture

DROP_SIZES = (2, 2, 2, 3, 3, 4, 5, 7, 10, 15, 20, 30)
_POOR_SHARE = 0.15


def render_frames(count: int, seed: int) -> list[LabelledPicture]:
    """Whole frames with the embryo anywhere, for the locator."""
    rng = np.random.default_rng(seed)
    pictures = []
    for _ in range(count):
        radius = rng.uniform(34, 50)
        side = int(radius / np.exp(rng.uniform(np.log(0.15), np.log(0.5))))
        x, y = np.clip(rng.normal(0.5, 0.18, 2) * side, 0.85 * radius, side - 0.85 * radius)
        scene = random_scene(rng)
        # Drawn small for speed; shrinking a real frame this far would average its faults away.
        scene = replace(scene, noise=scene.noise / 4, blur=scene.blur * 0.7)
        pictures.append(
            render_picture(rng, (side, side), Circle(x, y, radius), scene, random_stage(rng))
        )
    return pictures


def clinical_recording(seed: int, interval_minutes: float, hours: float) -> SimulatedRecording:
    """Any human embryo of a clinic, abnormal and poor ones included."""
    rng = np.random.default_rng([seed, 1])
    schedule, kind = clinical_schedule(rng), "poor" if rng.random() < _POOR_SHARE else "human"
    return SimulatedRecording.following(schedule, seed, interval_minutes, hours, kind)


def filmed(recording: SimulatedRecording, folder: Path) -> Path:
    """Its own folder, under this one. Filming is slow, so what is there already is kept."""
    name = f"well{recording.seed}"
    if len(list(folder.glob(f"{name}/*"))) != len(recording):
        shutil.rmtree(folder / name, ignore_errors=True)
        deque(film({name: recording}, folder), maxlen=0)
    return folder / name


def render_drop(seed: int, layout: Layout) -> DropFrame:
    """One picture of a drop, at any time from zygote to blastocyst."""
    rng = np.random.default_rng([seed, 6])
    embryos = int(rng.choice(DROP_SIZES))
    hours, radius = int(rng.triangular(1, 40, 120)), rng.uniform(36, 70)
    drop = SimulatedDrop(seed, embryos, layout, hours * 60, hours, (2,), radius_px=radius)
    return list(drop.frames())[-1]
