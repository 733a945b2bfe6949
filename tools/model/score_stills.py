"""Scores single pictures: real ones by cross-validation, and rendered ones in other framings."""

import math
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np
from folds import FOLDS, fold_of
from scoring import Row, edgecount, is_well_placed, read_rows, share

from edgecount.domain.arrays import Grey
from edgecount.domain.events import MORULA, PAPERS_CELLS, STAGES, number_of, stages_up_to
from edgecount.domain.pictures import FRAGMENTATION, Circle
from edgecount.evaluation.metrics import confusion, mean_class_accuracy
from edgecount.simulate.geometry import cleaved
from edgecount.simulate.optics import Contrast
from edgecount.simulate.scene import photograph, random_scene

CLASSES = stages_up_to(PAPERS_CELLS)
# Frame height and width, and the least and greatest radius, in pixels.
FRAMINGS = {
    "500 px": (500, 500, 90, 170),
    "1936x1216": (1216, 1936, 150, 260),
    "small embryo": (600, 800, 50, 70),
    "nearly the whole frame": (300, 300, 130, 150),
    "dark-field": (500, 500, 90, 170),
}


def count(images: Iterable[Grey], *options: object) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        files = []
        for number, image in enumerate(images):
            files.append(f"{folder}/{number}.png")
            cv2.imwrite(files[-1], image)
        answers: list[Row] = edgecount("count", "--json", *options, *files)
        return answers


def cut_tight(image: Grey, still: Row, rng: np.random.Generator) -> Grey:
    """Each edge lies 0.85 to 1 radius from the centre."""
    x, y, r = (float(still[key]) for key in "xyr")
    left, right, top, bottom = rng.uniform(0.85, 1, 4) * r
    return image[max(int(y - top), 0) : int(y + bottom), max(int(x - left), 0) : int(x + right)]


def score_real_stills(data: Path, work: Path) -> None:
    """Each still is counted by the model in `work` whose training left its embryo out."""
    rng = np.random.default_rng(0)
    stills = [row for row in read_rows(data / "stills.csv") if row["quality"] != "bad"]
    for fold in range(FOLDS):
        model = "--model", work / f"fold-{fold}"
        left_out = [
            (still, np.asarray(cv2.imread(str(data / "stills" / still["file"]))))
            for still in stills
            if fold_of(still["embryo"]) == fold
        ]
        answers = count((image for _, image in left_out), *model)
        for (still, _), answer in zip(left_out, answers, strict=True):
            still["answer"] = answer
        cleaving = [(still, image) for still, image in left_out if still["cells"] in CLASSES]
        answers = count((cut_tight(image, still, rng) for still, image in cleaving), *model)
        for (still, _), answer in zip(cleaving, answers, strict=True):
            still["tight"] = answer["cells"]
    for optics in sorted({still["optics"] for still in stills}):
        report(optics, [still for still in stills if still["optics"] == optics])


def report(optics: str, stills: list[Row]) -> None:
    print(f"Real {optics} stills: {len(stills)} of {len({s['embryo'] for s in stills})} embryos")
    print("  circles", share([is_well_placed(s["answer"], s) for s in stills if s["r"]]))
    print("  tight crops", share([s["tight"] == s["cells"] for s in stills if "tight" in s]))
    for name, qualities in (("all", ("ok", "hard")), ("confirmed by the picture", ("ok",))):
        chosen = [s for s in stills if s["quality"] in qualities and s["cells"] in CLASSES]
        true = [number_of(still["cells"]) for still in chosen]
        answers = [number_of(x) if (x := still["answer"]["cells"]) else 0 for still in chosen]
        accuracy = mean_class_accuracy(confusion(true, answers, PAPERS_CELLS))
        print(f"  mean per-class accuracy, {name} ({len(chosen)}): {accuracy:.3f}")
    for label in sorted({still["cells"] for still in stills} - {""}):
        found = Counter(s["answer"]["cells"] or "none" for s in stills if s["cells"] == label)
        print(f"  {label}: {dict(sorted(found.items()))}")


def score_staged_stills(data: Path, work: Path) -> None:
    """Likewise, for stages, poor embryos and fragmentation."""
    stills = read_rows(data / "development" / "stills.csv")
    for fold in range(FOLDS):
        left_out = [still for still in stills if fold_of(still["group"]) == fold]
        files = (data / still["file"] for still in left_out)
        answers = edgecount("count", "--json", "--model", work / f"fold-{fold}", *files)
        for still, answer in zip(left_out, answers, strict=True):
            still["answer"] = answer
    staged = [still for still in stills if still["stage"]]
    late = [still for still in staged if still["stage"] in STAGES[MORULA - 1 :]]
    poor = [still for still in stills if still["group"].startswith("v")]
    print("Late stills exact", share([stages_off(still) == 0 for still in late]))
    for source in sorted({still["group"][0] for still in late}):
        print(f"  {source}", share([not stages_off(x) for x in late if x["group"][0] == source]))
    print("Staged stills within one stage", share([stages_off(still) <= 1 for still in staged]))
    early = [still for still in poor if still["stage"] in CLASSES]
    print("Poor embryos of 1 to 4 cells", share([stages_off(still) == 0 for still in early]))
    for cells in CLASSES[:-1]:
        print(f"  {cells}", share([not stages_off(x) for x in early if x["stage"] == cells]))
    graded = [
        (x["answer"], FRAGMENTATION[int(x["fragmentation"])]) for x in poor if x["fragmentation"]
    ]
    print("Their fragmentation", share([found["fragmentation"] == true for found, true in graded]))


def stages_off(still: Row) -> float:
    """One that is starting to compact lies between `9+` and `M`."""
    if not (found := still["answer"]["stage"]):
        return math.inf
    true = MORULA - 0.5 if still["stage"] == "SC" else number_of(still["stage"])
    return math.ceil(abs(number_of(found) - true))


def score_rendered_stills(each: int) -> None:
    rng = np.random.default_rng(7000)
    for name, (height, width, least, greatest) in FRAMINGS.items():
        contrast = Contrast.DARK_FIELD if name == "dark-field" else None
        truths, images = [], []
        for number in range(each):
            r = rng.uniform(least, greatest)
            x, y = np.clip(rng.normal(0.5, 0.1, 2) * (width, height), r, (width - r, height - r))
            embryo, circle = cleaved(rng, number % len(CLASSES) + 1), Circle(x, y, r)
            scene = random_scene(rng, contrast)
            images.append(photograph(scene, embryo, (height, width), circle, rng))
            truths.append({"cells": CLASSES[len(embryo.cells) - 1], **circle._asdict()})
        pairs = list(zip(count(images), truths, strict=True))
        print(f"Rendered, {name}: circles", share([is_well_placed(*pair) for pair in pairs]))
        print("  counts", share([found["cells"] == true["cells"] for found, true in pairs]))
    wells = (
        photograph(random_scene(rng), None, (400, 400), Circle(200, 200, rng.uniform(60, 140)), rng)
        for _ in range(3 * each)
    )
    print("Rendered empty wells that get a count:", share([bool(a["cells"]) for a in count(wells)]))
