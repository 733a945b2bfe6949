"""Replays real recordings frame by frame, and holds them still at each stage."""

import shutil
import tempfile
from pathlib import Path

import cv2
import numpy as np
from score_recordings import real_recordings, watch
from scoring import pictures_in, share

from edgecount.analysis.timeline.solve import solve
from edgecount.domain.events import ORDER
from edgecount.domain.species import species_named, tolerance_hours
from edgecount.domain.timelines import TimingModel
from edgecount.settings import Settings
from edgecount.vision.detector import open_detector

HELD_HOURS, NOISE_LEVELS = 48, 3


def score_provisional(data: Path, work: Path | None) -> None:
    """After each frame, every event that is not provisional is held against all its later times."""
    moved, events = [], []
    for recording in real_recordings(data, work):
        with open_detector(Settings(model=recording.model, backend="cpu")) as detector:
            found = [
                each.central for each in detector.detect(map(str, pictures_in(recording.folder)))
            ]
            model = TimingModel(detector.model.stages, detector.model.crf)
        hours = {frame: (frame - 1) * recording.minutes / 60 for frame in range(1, len(found) + 1)}
        species = species_named(recording.species)
        timelines = [
            solve(dict(enumerate(found[:last], 1)), hours, model, {}, species).events
            for last in hours
        ]
        for event in ORDER:
            times = np.array([hours[x[event].frame] if event in x else np.inf for x in timelines])
            settled = (
                at for at, x in enumerate(timelines) if event in x and not x[event].provisional
            )
            own = [abs(times[at:] - times[at]).max() > tolerance_hours(event) for at in settled]
            moved += own
            if any(own):
                print(f"{recording.folder.name}: {event} moved after {sum(own)} frames")
            events += [any(own)] if own else []
    print("Replayed: events that moved after they had settled", share(events))
    print("  counted at every frame", share(moved))


def score_held(data: Path, work: Path | None) -> None:
    """Each recording is cut in the middle of each labelled stage, and its last picture is filmed
    again and again, with fresh noise."""
    arrested, stayed, rng = [], [], np.random.default_rng(0)
    for recording in real_recordings(data, work):
        files, options = pictures_in(recording.folder), recording.options
        starts = sorted(
            each for name, each in recording.events.items() if ORDER[name] >= ORDER["t2"]
        )
        ends = [*(earliest for earliest, _ in starts), len(files)]
        for begins, end in zip([1, *(latest for _, latest in starts)], ends, strict=True):
            if end - begins < 4:
                continue
            cut = (begins + end) // 2
            with tempfile.TemporaryDirectory() as well:
                for number, file in enumerate(files[:cut], 1):
                    shutil.copyfile(file, f"{well}/{number}{file.suffix}")
                last = np.asarray(cv2.imread(str(files[cut - 1]), cv2.IMREAD_GRAYSCALE))
                for later in range(1, int(HELD_HOURS * 60 / recording.minutes) + 1):
                    noisy = (last + rng.normal(0, NOISE_LEVELS, last.shape)).clip(0, 255)
                    cv2.imwrite(f"{well}/{cut + later}{files[0].suffix}", noisy.astype(np.uint8))
                (timing,), _ = watch(Path(well), recording.minutes, *options)
            invented = [name for name in ORDER if (timing.get(f"{name}_frame") or 0) > cut + 1]
            arrested.append("arrest" in timing["flags"])
            stayed.append(not invented)
            print(
                f"{recording.folder.name} held at {cut}: {timing['stage']}",
                timing["flags"],
                *invented,
            )
    print("Held: flagged for arrest", share(arrested))
    print("  with no later event", share(stayed))
