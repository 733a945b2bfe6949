"""Runs the comparisons of Khan et al. 2016 and Raudonis et al. 2019 on a labelled folder.

    python tools/papers/compare_papers.py FOLDER --labels FILE --work WORK --images 20000

It prints one Markdown table. WORK keeps each finished row, so a run that is stopped goes on where
it was. docs/papers.md describes the rows.
"""

import argparse
import hashlib
import json
import logging
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

# These scripts share the scoring and the boosting of those that make the model.
sys.path.append(str(Path(__file__).resolve().parents[1] / "model"))

import paper_counters
import paper_locators
from paper_frames import PaperFrame, read_frames
from scoring import edgecount

from edgecount.errors import EdgecountError
from edgecount.evaluation.evaluate import load_dataset, reading_hash
from edgecount.evaluation.tables import Table, percent
from edgecount.files import check_destination, replacing
from edgecount.model import MANIFEST
from edgecount.settings import load_settings
from edgecount.training.card import as_markdown
from edgecount.training.methods import PAPERS
from edgecount.training.plan import names_in, shuffled_groups

TEST_SHARE = 0.3  # as in Raudonis et al.
MOST_CIRCLES = 200
DEGREES, MICRONS = (1, 5, 15, 30, 60), (40, 60, 70, 80, 100)
FIGURES = {
    "accuracy": "Right",
    "mean_class": "Mean per class",
    "with_crf": "With the CRF",
    "overlap": "Overlap",
}
Result = dict[str, Any]


class Experiment(NamedTuple):
    title: str
    run: Callable[[], Result]
    published: str = ""  # on the paper's own data


class Experiments:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        reading = {key: vars(options)[key] for key in ("folder", "interval", "times")}
        settings = load_settings(None, backend="cpu", **reading)
        check_destination(options.work, "--work", settings.db, [options.folder])
        self.dataset = load_dataset(settings, options.labels)
        groups = shuffled_groups(self.dataset.patients, seed=0)
        asked = options.test or names_in(groups[: max(round(len(groups) * TEST_SHARE), 1)])
        self.test_names = names_in(group for group in groups if set(group) & set(asked))
        self.learn_names = [name for name in names_in(groups) if name not in self.test_names]
        if set(asked) - set(self.test_names) or not self.learn_names:
            sys.exit("Give --test names from the labels, and leave some embryo to learn from.")
        # Rows from other data, or from another split, are never mixed with these.
        data = reading_hash(settings), self.dataset.labels, self.test_names, options.pictures
        self.work: Path = options.work / hashlib.sha256(ascii(data).encode()).hexdigest()[:12]
        self.work.mkdir(parents=True, exist_ok=True)

    @cached_property
    def learn(self) -> list[PaperFrame]:
        return self._frames(self.learn_names)

    @cached_property
    def test(self) -> list[PaperFrame]:
        return self._frames(self.test_names)

    @cached_property
    def circled(self) -> list[PaperFrame]:
        frames = [each for each in self.test if each.true_circle]
        if not frames:
            logging.warning("With no --circles, the locators are held against edgecount's own.")
        frames = frames or self.test
        return frames[:: -(-len(frames) // MOST_CIRCLES)]

    def rows(self) -> Iterator[Experiment]:
        yield from self._networks()
        yield from self._ablations()
        yield from self._locators()

    def result(self, row: Experiment) -> Result:
        key = row.title, self.options.images, self.options.circles
        file = self.work / f"{hashlib.sha256(ascii(key).encode()).hexdigest()[:12]}.json"
        if not file.exists():
            logging.info("%s", row.title)
            began = sum(os.times()[:4])
            result = row.run() | {"cpu_seconds": sum(os.times()[:4]) - began}
            logging.info("  %s", result)
            with replacing(file) as draft:
                draft.write(json.dumps(result).encode())
        kept: Result = json.loads(file.read_text())
        return kept

    def _networks(self) -> Iterator[Experiment]:
        yield Experiment("edgecount, adapted", partial(self._measured, "adapted"))
        yield Experiment(
            "edgecount, as shipped", lambda: _figures(self._trained("adapted")["start"])
        )
        yield Experiment("edgecount, anew", partial(self._measured, "anew", "--anew"))
        published = {
            "khan": "73.9% on three cells; the CRF adds about 3 points",
            "raudonis-alexnet": "92.7%",
            "raudonis-vgg16": "93.6%",
        }
        for method, paper in PAPERS.items():
            px = self._px(method)
            run = partial(self._measured, f"{method}-{px}", "--method", method, "--input-px", px)
            yield Experiment(f"{paper.title}, {px} px", run, published[method])

    def _ablations(self) -> Iterator[Experiment]:
        def run(view: str, augmentation: str) -> Result:
            budget = self.options.images, self._px("ablations")
            return paper_counters.khan_ablation(view, augmentation, self.learn, self.test, *budget)

        yield Experiment(
            "PCA with an SVM",
            lambda: paper_counters.pca_with_svm(self.learn, self.test),
            "about 85%",
        )
        *lesser, full = paper_counters.AUGMENTATIONS
        gains = ("", "0.8 points above raw", "4.1 points above raw", "0.7 points below cropped")
        for view, gain in zip(paper_counters.VIEWS, gains, strict=True):
            yield Experiment(
                f"Khan, {self._px('ablations')} px: {view}", partial(run, view, full), gain
            )
        losses = ("5.6 points below cropped", "between the two")
        for each, title, loss in zip(
            lesser, ("no augmentation", "mirroring only"), losses, strict=True
        ):
            yield Experiment(
                f"Khan, {self._px('ablations')} px: cropped, {title}",
                partial(run, "cropped", each),
                loss,
            )

    def _locators(self) -> Iterator[Experiment]:
        def row(
            title: str, locate: Callable[..., Result], *arguments: object, paper: str = ""
        ) -> Experiment:
            def run() -> Result:
                return locate(self.circled, *arguments) | {"circles": len(self.circled)}

            return Experiment(title, run, paper)

        def rough(test: list[PaperFrame], features: str) -> Result:
            return paper_locators.rough_locator(features, self.learn, test)

        for features in paper_locators.FEATURES:
            paper = "chosen" if features == "Haar" else "less accurate than Haar"
            yield row(f"Rough locator: {features}", rough, features, paper=paper)
        for degrees, microns in sorted({(d, 80) for d in DEGREES} | {(5, m) for m in MICRONS}):
            paper = "at least 90%" * ((degrees, microns) == (5, 80))
            title = f"Lines every {degrees}°, {microns} µm long"
            yield row(title, paper_locators.paper_lines, degrees, microns, paper=paper)
        yield row("edgecount's cascade", paper_locators.own_locator, False)
        yield row("edgecount's cascade and lines", paper_locators.own_locator, True)
        if self.options.circles or any(each.circle for each in self.dataset.labels.stills):
            yield row("edgecount's cascade, lines and network", paper_locators.whole_locator)

    def _px(self, method: str) -> int:
        usual = PAPERS["khan" if method == "ablations" else method].input_px
        return int(dict(each.split("=") for each in self.options.px).get(method, usual))

    def _frames(self, names: list[str]) -> list[PaperFrame]:
        options = self.options
        return list(read_frames(self.dataset, names, options.pictures, options.circles, self.work))

    def _measured(self, name: str, *choices: object) -> Result:
        compared = self._trained(name, *choices)
        return _figures(compared["new"]) | {"images": compared["images"]}

    def _trained(self, name: str, *choices: object) -> Result:
        """Through `edgecount train`, which measures the model on the test embryos."""
        options = self.options
        out = self.work / f"{name}-{options.images}"
        if not (file := out.with_suffix(".json")).exists():
            if (out / MANIFEST).exists():
                shutil.rmtree(out)
            given = {key: vars(options)[key] for key in ("labels", "interval", "times", "images")}
            report = edgecount(
                *("train", options.folder, "--out", out, "--json", "--folds", 0, "--cells", 5),
                *(f"--{key}={value}" for key, value in given.items() if value),
                *(f"--test={name}" for name in self.test_names),
                *choices,
            )
            file.write_text(json.dumps(report["test"] | {"images": report["images_seen"]}))
        compared: Result = json.loads(file.read_text())
        return compared


def _figures(scores: Result) -> Result:
    return {
        "accuracy": scores["accuracy_before_crf"],
        "mean_class": scores["before_crf"]["mean_class_accuracy"],
        "with_crf": scores["accuracy"] if scores["has_recordings"] else None,
        "frames": scores["frames"],
    }


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--labels", type=Path, required=True)
    for option, kind in (("--interval", str), ("--times", Path)):
        parser.add_argument(option, type=kind, help="as for `edgecount evaluate`")
    parser.add_argument("--circles", type=Path, help="a CSV file of embryo, frame, x, y and r")
    parser.add_argument("--test", nargs="+", metavar="EMBRYO", help="by default, 30%% of them")
    parser.add_argument("--images", type=int, default=200_000, help="seen by each network")
    parser.add_argument("--pictures", type=int, default=5000, help="held of each side of the split")
    parser.add_argument(
        "--px",
        nargs="+",
        default=[],
        metavar="METHOD=PX",
        help="resizes a --method of `edgecount train`, or the `ablations`",
    )
    parser.add_argument("--only", nargs="+", default=[""], metavar="TEXT", help="in a row's title")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    experiments, lines = Experiments(options), []
    for row in experiments.rows():
        if any(text in row.title for text in options.only):
            result = experiments.result(row)
            budget = (
                [f"{result['images']:,}", f"{result['cpu_seconds']:.0f}"]
                if "images" in result
                else [None] * 2
            )
            figures = (percent(result.get(key)) for key in FIGURES)
            lines.append([row.title, *budget, *figures, row.published])
    headings = ["Method", "Images seen", "CPU seconds", *FIGURES.values()]
    print(as_markdown(Table("", [*headings, "In the paper, on its own data"], lines)))
    logging.info("Tested on %s.", ", ".join(experiments.test_names))


if __name__ == "__main__":
    try:
        main()
    except EdgecountError as error:
        sys.exit(str(error))
