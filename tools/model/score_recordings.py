"""Scores the divisions of real and simulated recordings."""

import math
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path
from statistics import median
from typing import NamedTuple

from rendered import clinical_recording
from scoring import Row, is_well_placed, read_rows, share

from edgecount import analyse
from edgecount.domain.events import beginning_of
from edgecount.domain.species import HUMAN
from edgecount.evaluation.outcome import is_within_spread
from edgecount.simulate.recording import SimulatedRecording, film

INTERVAL_MINUTES = {"human": 15, "mouse": 7}
TIMED = {cells: beginning_of(cells) for cells in range(2, 6)}  # by the shipped model
FIRST_SEED = 5000  # far from the seeds that the CRF is fitted on


class EventScore(NamedTuple):
    error_hours: float
    within_spread: bool
    inside_range: bool
    flagged: bool


def watch(folder: Path, interval_minutes: float) -> tuple[list[Row], list[Row]]:
    """The timings table, with each embryo's flag codes too, and the frames table."""
    embryos = analyse(folder, interval=interval_minutes)
    timings = [each.as_row() | {"codes": [flag.code for flag in each.flags]} for each in embryos]
    return timings, [frame._asdict() for each in embryos for frame in each.frames]


def score_event(timing: Row, event: str, earliest: float, latest: float) -> EventScore:
    """The true time lies from `earliest` to `latest` hours."""
    found, low, high = (timing[event + suffix] for suffix in ("", "_low", "_high"))
    flagged = "needs-review" in timing["flags"]
    if found is None:
        return EventScore(math.inf, False, False, flagged)
    error = found - min(max(found, earliest), latest)
    inside = low - 1e-3 <= latest and earliest <= high + 1e-3
    return EventScore(error, is_within_spread(event, error), inside, flagged)


def summarise(scores: list[EventScore]) -> None:
    print("  within the spread", share([each.within_spread for each in scores]))
    print(f"  median error {median(abs(each.error_hours) for each in scores):.2f} h")
    print("  inside their range", share([each.inside_range for each in scores]))
    print("  missed with no warning", share([not any(each[1:]) for each in scores]))


def score_real_recordings(data: Path) -> None:
    onsets, circles = read_rows(data / "onsets.csv"), read_rows(data / "circles.csv")
    scores, placed = [], []
    for folder in sorted((data / "sequences").iterdir()):
        minutes = INTERVAL_MINUTES[folder.name.split("-")[0]]
        (timing,), frames = watch(folder, minutes)
        by_number = {frame["frame"]: frame for frame in frames}
        placed += [
            is_well_placed(by_number[int(true["frame"])], true)
            for true in circles
            if true["sequence"] == folder.name
        ]
        statuses = dict(Counter(frame["status"] for frame in frames))
        print(f"{folder.name}: {statuses}; {timing['flags']}; review: {timing['review']}")
        for true in (true for true in onsets if true["sequence"] == folder.name):
            event, bounds = true["event"], (int(true["earliest"]), int(true["latest"]))
            hours = ((frame - min(by_number)) * minutes / 60 for frame in bounds)
            scores.append(score_event(timing, event, *hours))
            error = scores[-1].error_hours
            print(f"  {event}: frame {timing[f'{event}_frame']} for {bounds}, {error:+.2f} h")
    print("Real recordings: circles", share(placed))
    summarise(scores)


def save(name: str, recording: SimulatedRecording, folder: Path) -> int:
    return sum(1 for _ in film({name: recording}, folder))


def score_simulated_recordings(count: int) -> None:
    seeds = range(FIRST_SEED, FIRST_SEED + count)
    dish = {f"well{seed}": clinical_recording(seed, 15, 60) for seed in seeds}
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor() as pool:
        pictures = sum(pool.map(save, dish, dish.values(), repeat(Path(folder))))
        timings, _ = watch(Path(folder), 15)
    scores, invented = [], []
    for timing in timings:
        for cells, event in TIMED.items():
            if frame := dish[timing["embryo"]].first_frame_with(cells):
                scores.append(score_event(timing, event, (frame - 1) / 4, (frame - 1) / 4))
            elif timing[event] is not None:
                invented.append("needs-review" in timing["flags"])
    print(f"Simulated recordings: {count}, of {pictures} frames")
    summarise(scores)
    print(f"  reported but never happened {len(invented)}, of which flagged {sum(invented)}")
    print("  recordings flagged", share(["needs-review" in row["flags"] for row in timings]))
    score_findings(dish, timings)


def score_findings(dish: dict[str, SimulatedRecording], timings: list[Row]) -> None:
    def is_direct(recording: SimulatedRecording) -> bool:
        two, three = recording.first_frame_with(2), recording.first_frame_with(3)
        return bool(two and three and (three - two) / 4 <= HUMAN.direct_cleavage_hours)

    def fuses(recording: SimulatedRecording) -> bool:
        return (recording.fusion_hours or math.inf) < recording.hours

    for flag, has_it in (("direct-cleavage", is_direct), ("reverse-cleavage", fuses)):
        for truth in (True, False):
            rows = [row for row in timings if has_it(dish[row["embryo"]]) == truth]
            found = sum(flag in row["flags"] for row in rows)
            print(f"  {flag}: {found} of the {len(rows)} {'with' if truth else 'without'} it")
