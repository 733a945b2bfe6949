"""Scores a model through the command line, on real pictures and on simulated recordings.

    python tools/measure_accuracy.py --data DATA --simulated 40

DATA holds sequences/ with onsets.csv and circles.csv, and stills/ with stills.csv.
"""

import argparse
import csv
import json
import math
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean, median
from typing import Any

from held_out import is_held_out

from edgecount.simulate.recording import Recording, film
from edgecount.timeline.doubts import SPREAD_HOURS

Row = dict[str, Any]
INTERVAL_MINUTES = {"human": 15, "mouse": 7}


def edgecount(*arguments: object) -> Any:
    command = [sys.executable, "-m", "edgecount", *map(str, arguments)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout or "null")


def watch(folder: Path, interval_minutes: float) -> tuple[list[Row], list[Row]]:
    """The timings table and the frames table."""
    with tempfile.TemporaryDirectory() as scratch:
        log = "--db", Path(scratch) / "log.db"
        edgecount("watch", folder, "--once", "--interval", interval_minutes, *log)
        export = "export", "--format", "json", *log
        return edgecount(*export), edgecount(*export, "--table", "frames")


def read_rows(path: Path) -> list[Row]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def is_well_placed(found: Row, true: Row) -> bool:
    """Centre within 15% of the radius, and radius within 20%."""
    x, y, r = (float(true[key]) for key in "xyr")
    if found["r"] is None:
        return False
    return (
        math.dist((found["x"], found["y"]), (x, y)) <= 0.15 * r and abs(found["r"] - r) <= 0.2 * r
    )


def score_recordings(data: Path) -> None:
    onsets, circles = read_rows(data / "onsets.csv"), read_rows(data / "circles.csv")
    for folder in sorted((data / "sequences").iterdir()):
        minutes = INTERVAL_MINUTES[folder.name.split("-")[0]]
        (timing,), frames = watch(folder, minutes)
        by_number = {frame["frame"]: frame for frame in frames}
        placed = [
            is_well_placed(by_number[int(true["frame"])], true)
            for true in circles
            if true["sequence"] == folder.name
        ]
        print(f"{folder.name}: {dict(Counter(frame['status'] for frame in frames))}")
        print(f"  circles {sum(placed)} of {len(placed)}; review: {timing['review']}")
        for true in (true for true in onsets if true["sequence"] == folder.name):
            event, earliest, latest = true["event"], int(true["earliest"]), int(true["latest"])
            if (found := timing[f"{event}_frame"]) is None:
                print(f"  {event} not found")
                continue
            error = (found - min(max(found, earliest), latest)) * minutes / 60
            verdict = "within" if abs(error) <= SPREAD_HOURS[int(event[1:])] else "OUTSIDE"
            print(f"  {event} frame {found} for {earliest}-{latest}: {error:+.2f} h, {verdict}")


def score_stills(data: Path) -> None:
    stills = [
        row
        for row in read_rows(data / "stills.csv")
        if is_held_out(row["embryo"]) and row["quality"] != "bad" and row["cells"]
    ]
    answers = edgecount("count", "--json", *(data / "stills" / row["file"] for row in stills))
    confusion: dict[str, Counter[str]] = defaultdict(Counter)
    for still, answer in zip(stills, answers, strict=True):
        confusion[still["cells"]][answer["cells"] or answer["status"]] += 1
    print(f"Held-out stills: {len(stills)} of {len({row['embryo'] for row in stills})} embryos")
    print(f"  circles {sum(map(is_well_placed, answers, stills))} of {len(stills)}")
    for label, found in sorted(confusion.items()):
        print(f"  {label}: {dict(sorted(found.items()))}")


def score_simulated(count: int, first_seed: int) -> None:
    seeds = range(first_seed, first_seed + count)
    dish = {f"well{seed}": Recording.typical(seed, 15, 60) for seed in seeds}
    with tempfile.TemporaryDirectory() as folder:
        pictures = sum(1 for _ in film(dish, Path(folder)))
        timings, _ = watch(Path(folder), 15)
    errors, within, covered, silent = [], 0, 0, 0
    for row in timings:
        for cells in range(2, 6):
            if (frame := dish[row["embryo"]].first_frame_with(cells)) is None:
                continue
            true, found = (frame - 1) / 4, row[f"t{cells}"]
            errors.append(math.inf if found is None else abs(found - true))
            close = errors[-1] <= SPREAD_HOURS[cells]
            inside = found is not None and row[f"t{cells}_low"] <= true <= row[f"t{cells}_high"]
            within, covered = within + close, covered + inside
            silent += not (close or inside or row["flags"])
    print(f"Simulated: {count} recordings, {pictures} frames, {len(errors)} divisions")
    print(f"  within the spread {within}; median error {median(errors):.2f} h")
    print(f"  inside their range {covered}; missed with no warning {silent}")
    print(f"  recordings flagged {mean(bool(row['flags']) for row in timings):.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--simulated", type=int, default=0, metavar="RECORDINGS")
    parser.add_argument("--first-seed", type=int, default=5000)
    options = parser.parse_args()
    if options.data:
        score_recordings(options.data)
        score_stills(options.data)
    if options.simulated:
        score_simulated(options.simulated, options.first_seed)


if __name__ == "__main__":
    main()
