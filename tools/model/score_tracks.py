"""Scores the tracks of drops: simulated ones, and ones composited from real recordings."""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np
from composited import HUMAN, MOUSE, CompositedDrop
from score_continuity import is_doubted
from score_recordings import FIRST_DIVISIONS
from scoring import share

from edgecount import EmbryoResult, analyse
from edgecount.domain.arrays import Array
from edgecount.simulate.arrangement import Layout
from edgecount.simulate.drop import DropFrame, SimulatedDrop

Drop = SimulatedDrop | CompositedDrop

_SIZES = (2, 30, 3, 20, 5, 12, 8)
_FIRST_SEED = 7000  # far from those that the locator is fitted on
_STRAY_FRAMES = 2  # on another embryo; the timeline leaves out so few


def save(frames: Iterable[DropFrame], folder: Path) -> Array:
    """Returns the true circles, as [frame, embryo, xyr]."""
    folder.mkdir(parents=True)
    circles = []
    for number, frame in enumerate(frames, 1):
        cv2.imwrite(str(folder / f"{number}.png"), frame.image)
        circles.append(frame.circles)
    return np.array(circles)


def followed(embryo: EmbryoResult, circles: Array) -> list[int]:
    """The true embryo under each of its circles, or -1."""
    found = []
    for frame in (each for each in embryo.frames if each.frame and each.cells):
        true = circles[(frame.frame or 0) - 1]
        apart = np.hypot(*(true[:, :2] - (frame.x, frame.y)).T) / true[:, 2]
        found.append(int(apart.argmin()) if apart.min() < 0.5 else -1)
    return found


def outcomes(drop: Drop, folder: Path) -> Iterator[tuple[str, bool]]:
    if not folder.exists():
        np.save(folder.with_suffix(".npy"), save(drop.frames(), folder / "drop"))
        for number in range(drop.embryos):
            save(drop.alone(number), folder / f"alone{number}")
    circles = np.load(folder.with_suffix(".npy"))
    results = {each.name: each for each in analyse(folder, interval=30)}
    owners: dict[int, EmbryoResult] = {}
    for embryo in (each for name, each in results.items() if name.startswith("drop")):
        own = followed(embryo, circles)
        main = max(set(own), key=own.count)
        is_exchanged = sum(each not in (main, -1) for each in own) > _STRAY_FRAMES
        is_whole = main >= 0 and own.count(main) > len(circles) / 2
        yield "rows that are no embryo, or a piece of one", not is_whole
        yield "rows exchanged", is_exchanged
        yield "rows exchanged with no flag", is_exchanged and not is_doubted([embryo])
        yield "rows flagged for identity", is_doubted([embryo])
        owners |= {main: embryo} if is_whole else {}
    for number in range(drop.embryos):
        yield "embryos found", number in owners
        for cells, event in FIRST_DIVISIONS.items() if number in owners else ():
            together, alone = owners[number].events[event], results[f"alone{number}"].events[event]
            if together.frame or alone.frame:
                apart = abs((together.frame or -9) - (alone.frame or -9))
                yield "events within a frame of the embryo's alone", apart <= 1
            for kind, found in (("together", together), ("alone", alone)):
                if true := drop.first_frame_with(number, cells):
                    apart = abs((found.frame or -9) - true)
                    yield f"events within a frame of the truth, {kind}", apart <= 1


def score(title: str, drops: list[Drop], work: Path) -> None:
    totals = defaultdict(list)
    for number, drop in enumerate(drops):
        for measure, outcome in outcomes(drop, work / f"{title.split()[-1]}{number}"):
            totals[measure].append(outcome)
    print(f"{title}: {len(drops)} drops")
    for measure, found in sorted(totals.items()):
        print(f"  {measure}", share(found))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="composites drops from its recordings")
    parser.add_argument("--drops", type=int, default=len(_SIZES), help="of each kind")
    parser.add_argument("--work", type=Path, help="keeps the pictures for the next run")
    options = parser.parse_args()
    plans = [(_FIRST_SEED + at, _SIZES[at % len(_SIZES)]) for at in range(options.drops)]
    with tempfile.TemporaryDirectory() as scratch:
        work = options.work or Path(scratch)
        for layout in Layout:
            drops: list[Drop] = [SimulatedDrop(*x, layout, 30, 54, (35, 75)) for x in plans]
            score(f"Simulated, {layout.name.lower()}", drops, work)
        for species, sources, every in (("mouse", MOUSE, 4), ("human", HUMAN, 2)):
            if options.data:
                drops = [CompositedDrop(options.data, *x, sources, every, (25, 50)) for x in plans]
                score(f"Composited, {species}", drops, work)


if __name__ == "__main__":
    main()
