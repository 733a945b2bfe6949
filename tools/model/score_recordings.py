"""Scores the events of real and simulated recordings."""

import math
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path
from statistics import median
from typing import NamedTuple

from folds import fold_of
from real_pictures import TRAINING_RECORDINGS
from rendered import clinical_recording, filmed
from scoring import Row, edgecount, is_well_placed, read_rows, share

from edgecount.domain.events import ORDER, PAPERS_CELLS, beginning_of
from edgecount.domain.species import species_named, tolerance_hours
from edgecount.simulate.recording import SimulatedRecording

FIRST_SEED = 5000  # far from the seeds that the CRF is fitted on
SIMULATED_MINUTES, SIMULATED_HOURS = 15, 125
FIRST_DIVISIONS = {cells: beginning_of(cells) for cells in range(2, PAPERS_CELLS + 1)}
_CYCLES = ("t2", "t3"), ("t3", "t5"), ("t5", "t9")


class RealRecording(NamedTuple):
    folder: Path
    species: str
    minutes: float
    model: Path | None  # which never saw it; None is the shipped one
    events: dict[str, tuple[int, int]]  # the earliest and latest acceptable frame

    @property
    def options(self) -> list[object]:
        return ["--species", self.species, *(["--model", self.model] if self.model else [])]


class EventScore(NamedTuple):
    event: str
    error_hours: float
    within_spread: bool
    inside_range: bool
    flagged: bool


def real_recordings(data: Path, work: Path | None) -> list[RealRecording]:
    """Those that the shipped model learned from need the models of the folds in `work`."""
    rows = read_rows(data / "onsets.csv") + read_rows(data / "development" / "events.csv")
    events: dict[str, dict[str, tuple[int, int]]] = {}
    for row in sorted(rows, key=lambda row: (row["sequence"], ORDER[row["event"]])):
        bounds = int(row["earliest"]), int(row["latest"])
        events.setdefault(row["sequence"], {})[row["event"]] = bounds
    found = []
    for name, own in events.items():
        species = name.split("-")[0]
        if name not in TRAINING_RECORDINGS:
            minutes = 15 if species == "human" else 7
            found.append(RealRecording(data / "sequences" / name, species, minutes, None, own))
        elif work:
            folder, model = data / "development" / "recordings", work / f"fold-{fold_of(name)}"
            found.append(RealRecording(folder / name, species, 20, model, own))
    return found


def watch(folder: Path, minutes: float, *options: object) -> tuple[list[Row], list[Row]]:
    """The timings table and the frames table."""
    with tempfile.TemporaryDirectory() as scratch:
        log = "--db", Path(scratch, "log.db")
        edgecount("watch", folder, "--once", "--interval", minutes, *log, *options)
        timings, frames = (
            edgecount("export", "--format", "json", "--table", table, *log)
            for table in ("timings", "frames")
        )
    return timings, frames


def score_event(timing: Row, event: str, earliest: float, latest: float) -> EventScore:
    """The true time lies from `earliest` to `latest` hours."""
    found, low, high = (timing[event + suffix] for suffix in ("", "_low", "_high"))
    flagged = "needs-review" in timing["flags"]
    if found is None:
        return EventScore(event, math.inf, False, False, flagged)
    error = round(found - min(max(found, earliest), latest), 3)
    inside = low - 1e-3 <= latest and earliest <= high + 1e-3
    return EventScore(event, error, abs(error) <= tolerance_hours(event), inside, flagged)


def summarise(scores: list[EventScore]) -> None:
    for event in ORDER:
        if own := [each.within_spread for each in scores if each.event == event]:
            print(f"  {event} within the spread", share(own))
    scores = [each for each in scores if each.event != "tHB"]  # It has no published spread.
    print("  to tEB, within the spread", share([each.within_spread for each in scores]))
    print(f"  median error {median(abs(each.error_hours) for each in scores):.2f} h")
    print("  inside their range", share([each.inside_range for each in scores]))
    print("  given no time", share([math.isinf(each.error_hours) for each in scores]))
    silent = [not any(each[2:]) for each in scores if math.isfinite(each.error_hours)]
    print("  given a wrong time with no warning", share(silent))


def score_real_recordings(data: Path, work: Path | None) -> None:
    circles, placed = read_rows(data / "circles.csv"), []
    scores: dict[str, list[EventScore]] = {}
    for recording in real_recordings(data, work):
        folder, species, minutes, _, events = recording
        (timing,), frames = watch(folder, minutes, *recording.options)
        by_number = {frame["frame"]: frame for frame in frames}
        placed += [
            is_well_placed(by_number[int(true["frame"])], true)
            for true in circles
            if true["sequence"] == folder.name
        ]
        statuses = dict(Counter(frame["status"] for frame in frames))
        print(f"{folder.name}: {statuses}; {timing['flags']}; review: {timing['review']}")
        for event, bounds in events.items():
            hours = ((frame - min(by_number)) * minutes / 60 for frame in bounds)
            scores.setdefault(species, []).append(score := score_event(timing, event, *hours))
            found = timing[f"{event}_frame"]
            print(f"  {event}: frame {found} for {bounds}, {score.error_hours:+.2f} h")
    print("Real recordings: circles", share(placed))
    for species, own in scores.items():
        print(f"Real {species} recordings")
        summarise(own)


def score_simulated_recordings(count: int, work: Path | None) -> None:
    seeds, step = range(FIRST_SEED, FIRST_SEED + count), SIMULATED_MINUTES / 60
    recordings = [clinical_recording(x, SIMULATED_MINUTES, SIMULATED_HOURS) for x in seeds]
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor() as pool:
        folder = (work or Path(scratch)) / f"simulated-{count}"
        wells = (each.name for each in pool.map(filmed, recordings, repeat(folder)))
        dish = dict(zip(wells, recordings, strict=True))
        timings, frames = watch(folder, SIMULATED_MINUTES)
    print(f"Simulated recordings: {count}, of {len(frames)} frames, read as {len(timings)} embryos")
    timings = [each for each in timings if each["embryo"] in dish]
    scores, invented = [], []
    for timing in timings:
        true = dish[timing["embryo"]].events()
        for event in ORDER.keys() & timing.keys():
            if frame := true.get(event):
                scores.append(score_event(timing, event, *[(frame - 1) * step] * 2))
            elif timing[event] is not None and event not in timing["provisional"]:
                invented.append("needs-review" in timing["flags"])
    summarise(scores)
    print(f"  never happened, and not provisional: {len(invented)}; flagged: {sum(invented)}")
    print("  recordings flagged", share(["needs-review" in row["flags"] for row in timings]))
    print("  flagged for identity", share(["split" in (row["review"] or "") for row in timings]))
    score_findings(dish, timings)


def score_findings(dish: dict[str, SimulatedRecording], timings: list[Row]) -> None:
    human = species_named("human")

    def is_direct(recording: SimulatedRecording) -> bool:
        hours = recording.schedule.events()
        cycles = (hours[end] - hours[start] for start, end in _CYCLES if end in hours)
        return min(cycles, default=math.inf) <= (human.direct_cleavage_hours or 0)

    def fuses(recording: SimulatedRecording) -> bool:
        return (recording.fusion_hours or math.inf) < recording.hours

    def stops(recording: SimulatedRecording) -> bool:
        return "tHB" not in recording.schedule.events()

    findings = ("direct-cleavage", is_direct), ("reverse-cleavage", fuses), ("arrest", stops)
    for flag, has_it in findings:
        for truth in (True, False):
            rows = [row for row in timings if has_it(dish[row["embryo"]]) == truth]
            found = sum(flag in row["flags"] for row in rows)
            print(f"  {flag}: {found} of the {len(rows)} {'with' if truth else 'without'} it")
