"""Scores the merging of focal planes, on simulated stacks and on real frames blurred to mimic them.

python tools/model/score_planes.py --data DATA --simulated 40
"""

import argparse
import shutil
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import cv2
from rendered import clinical_recording
from score_recordings import FIRST_DIVISIONS, real_recordings, score_event, summarise, watch
from scoring import Row, share

from edgecount.simulate.recording import SimulatedRecording

FIRST_SEED = 8000  # far from the seeds that the merge was tuned on
SIMULATED_MINUTES = 20
STACKS = ((-45, -30, -15, 0, 15, 30, 45), (-30, 0, 30), (0,))  # each is part of the one before
BLURS_PX = ((1.5, 3), (4, 4), (4, 8))  # of the planes below and above the real one


def cleaving(seed: int) -> SimulatedRecording:
    """From 4 hours before t2 until 7 after t5, because planes take long to render."""
    whole = clinical_recording(seed, SIMULATED_MINUTES, 60)
    timed = whole.division_hours[: len(FIRST_DIVISIONS)] or (4,)
    start = max(min(timed[0], whole.hours) - 4, 0)
    return replace(
        whole,
        division_hours=tuple(hours - start for hours in whole.division_hours),
        fusion_hours=whole.fusion_hours and whole.fusion_hours - start,
        pronuclei_hours=(),
        decay_hours=None,
        hours=min(timed[-1] + 7, whole.hours) - start,
    )


def save_planes(recording: SimulatedRecording, well: Path) -> None:
    """Each plane in a folder such as `F-15`."""
    for number, planes in enumerate(recording.stacks(STACKS[0]), 1):
        for depth, image in planes.items():
            (well / f"F{depth}").mkdir(parents=True, exist_ok=True)
            cv2.imwrite(str(well / f"F{depth}" / f"frame{number}.jpg"), image)


def score_simulated_stacks(count: int) -> None:
    dish = {f"well{seed}": cleaving(seed) for seed in range(FIRST_SEED, FIRST_SEED + count)}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for well, recording in dish.items():
            save_planes(recording, folder / well)
        for depths in STACKS:
            for plane in list(folder.glob("*/F*")):
                if int(plane.name[1:]) not in depths:
                    shutil.rmtree(plane)
            print(f"{count} simulated recordings in planes {depths}")
            report(dish, *watch(folder, SIMULATED_MINUTES))


def report(dish: dict[str, SimulatedRecording], timings: list[Row], frames: list[Row]) -> None:
    print("  frames", dict(Counter(frame["status"] for frame in frames)))
    print("  counts right", share([is_right(frame, dish[frame["embryo"]]) for frame in frames]))
    scores = []
    for timing in timings:
        for cells, event in FIRST_DIVISIONS.items():
            if first := dish[timing["embryo"]].first_frame_with(cells):
                hours = (first - 1) * SIMULATED_MINUTES / 60
                scores.append(score_event(timing, event, hours, hours))
    summarise(scores)
    print("  a plane taken for another embryo", share([is_mixed_up(row) for row in timings]))


def is_right(frame: Row, recording: SimulatedRecording) -> bool:
    """Before the CRF."""
    firsts = filter(None, map(recording.first_frame_with, FIRST_DIVISIONS))
    true = 1 + sum(first <= frame["frame"] for first in firsts)
    return str(frame["raw_cells"]).rstrip("+") == str(true)


def is_mixed_up(timing: Row) -> bool:
    return "Focal plane" in (timing["review"] or "")


def score_blurred_planes(data: Path) -> None:
    for folder, _, minutes, *_ in real_recordings(data, None):
        (alone,), _ = watch(folder, minutes)
        print(f"{folder.name}: t2 to t5 at frames {division_frames(alone)}")
        for below, above in BLURS_PX:
            with tempfile.TemporaryDirectory() as scratch:
                well = Path(scratch) / "well"
                shutil.copytree(folder, well / "F0", copy_function=shutil.copyfile)
                (well / "F0").chmod(0o700)
                save_blurred(folder, below, well / "F-15")
                save_blurred(folder, above, well / "F15")
                (merged,), _ = watch(Path(scratch), minutes)
            alarm = ", with a plane taken for another embryo" * is_mixed_up(merged)
            print(f"  with planes blurred by {below} and {above}: {division_frames(merged)}{alarm}")


def division_frames(timing: Row) -> list[int | None]:
    return [timing[f"{event}_frame"] for event in FIRST_DIVISIONS.values()]


def save_blurred(source: Path, sigma_px: float, target: Path) -> None:
    target.mkdir()
    for file in source.iterdir():
        if (image := cv2.imread(str(file), cv2.IMREAD_GRAYSCALE)) is not None:
            cv2.imwrite(str(target / file.name), cv2.GaussianBlur(image, (0, 0), sigma_px))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="scores the real recordings")
    parser.add_argument("--simulated", type=int, metavar="RECORDINGS")
    options = parser.parse_args()
    if options.data:
        score_blurred_planes(options.data)
    if options.simulated:
        score_simulated_stacks(options.simulated)


if __name__ == "__main__":
    main()
