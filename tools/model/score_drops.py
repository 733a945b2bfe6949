"""Scores how many of the embryos in a picture of a drop are found."""

from collections import defaultdict
from itertools import islice
from pathlib import Path

import numpy as np
from composited import HUMAN, MOUSE, CompositedDrop
from rendered import DROP_SIZES, render_drop
from score_stills import count
from scoring import is_well_placed, share

from edgecount.simulate.arrangement import Layout
from edgecount.simulate.drop import DropFrame

FIRST_SEED = 9000  # far from the seeds on which the search's limits were chosen
_FEW = 3


def score_simulated_drops(pictures: int) -> None:
    seeds = range(FIRST_SEED, FIRST_SEED + pictures)
    for at, layout in enumerate(Layout):
        drops = [render_drop(seed, layout) for seed in seeds[at :: len(Layout)]]
        report(f"Simulated drops, {layout.value}", drops)


def score_composited_drops(data: Path, pictures: int) -> None:
    rng = np.random.default_rng(FIRST_SEED)
    for name, sources in (("mouse", MOUSE), ("human", HUMAN)):
        drops: list[DropFrame] = []
        for seed in range(FIRST_SEED, FIRST_SEED + pictures // 2):
            embryos, radius = int(rng.choice(DROP_SIZES)), rng.uniform(36, 70)
            order, later = tuple(rng.permutation(sources).tolist()), int(rng.integers(1, 280))
            drop = CompositedDrop(data, seed, embryos, order, later, (2,), radius)
            drops += islice(drop.frames(), 1, 2)
        report(f"Composited drops, {name}", drops)


def report(name: str, drops: list[DropFrame]) -> None:
    answers = defaultdict(list)
    for row in count((drop.image for drop in drops), "--all"):
        if row["r"]:
            answers[int(Path(row["file"]).stem)].append(row)
    found, found_of_few, exact, others = [], [], [], 0
    for number, (_, circles) in enumerate(drops):
        rows = answers[number]
        hits = [any(is_well_placed(row, true._asdict()) for row in rows) for true in circles]
        found += hits
        found_of_few += hits if len(hits) <= _FEW else []
        exact.append(all(hits) and len(rows) == len(hits))
        others += len(rows) - sum(hits)
    print(f"{name}: embryos found", share(found))
    print(f"  in drops of up to {_FEW}", share(found_of_few))
    print(f"  false, repeated or ill-placed detections {others}")
    print("  pictures wholly right", share(exact))
