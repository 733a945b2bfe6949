"""Scores the test of continuity on real recordings: spliced together, and disturbed."""

import argparse
import math
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from scoring import share

from edgecount import EmbryoResult, FrameResult, analyse
from edgecount.domain.arrays import Grey

IDENTITY_CODES = {"sudden-change", "maybe-exchanged", "maybe-same", "maybe-other", "takes-turns"}
IDENTITY_CODES |= {"jumps", "strays"}
_SIDE_FRAMES = 10  # before and after the place that is tested
_STEPS = {"human": (1,), "mouse": (1, 2, 4)}  # So frames are 7 to 28 minutes apart.

Shown = list[tuple[Grey, FrameResult]]
Trial = tuple[str, list[Grey]]  # its kind, and its pictures
Disturbance = Callable[[Grey, FrameResult, Generator], Grey]


def is_doubted(embryos: list[EmbryoResult]) -> bool:
    codes = {flag.code for each in embryos for flag in each.flags}
    return len(embryos) > 1 or bool(codes & IDENTITY_CODES)


class Sources:
    def __init__(self, folders: list[Path]) -> None:
        self.frames: dict[Path, list[FrameResult]] = {}
        for folder in folders:
            first, *others = analyse(folder, interval=15)
            codes = IDENTITY_CODES.intersection(flag.code for flag in first.flags)
            print(f"{folder.name}: embryos {1 + len(others)}; identity flags {sorted(codes)}")
            self.frames[folder] = [each for each in first.frames if each.cells]

    def of(self, species: str) -> list[Path]:
        return [folder for folder in self.frames if folder.name.startswith(species)]

    def stretch(
        self, folder: Path, step: int, length: int, rng: Generator, cells: str | None = None
    ) -> Shown:
        """It begins with this count, if the recording shows it."""
        frames = self.frames[folder]
        starts = range(len(frames) - step * (length - 1))
        start = rng.choice([at for at in starts if frames[at].cells == cells] or starts)
        return [
            (np.asarray(cv2.imread(str(folder / str(each.file)), cv2.IMREAD_GRAYSCALE)), each)
            for each in frames[start::step][:length]
        ]


def swaps(sources: Sources, count: int, rng: Generator, pasted: bool) -> Iterator[Trial]:
    for trial in range(count):
        species, same_stage = ("human", "mouse")[trial % 2], trial % 4 < 2
        one, other = rng.permutation(np.array(sources.of(species)))[:2]
        step = rng.choice(_STEPS[species])
        before = sources.stretch(one, step, _SIDE_FRAMES, rng)
        cells = before[-1][1].cells if same_stage else None
        after = sources.stretch(other, step, _SIDE_FRAMES, rng, cells)
        pictures = _pasted(after, *before[-1], rng) if pasted else [each for each, _ in after]
        kind = "the same stage" if after[0][1].cells == before[-1][1].cells else "another stage"
        yield f"{species}, at {kind}", [each for each, _ in before] + pictures


def _pasted(after: Shown, well: Grey, old: FrameResult, rng: Generator) -> list[Grey]:
    """Into the first embryo's own well, at nearly its place and just its size."""
    (x, y, r), (new_x, new_y, new_r) = _circle(old), _circle(after[0][1])
    (x, y), scale = rng.normal((x, y), 0.05 * r), 1.02 * r / new_r
    placing = np.array([[scale, 0, x - scale * new_x], [0, scale, y - scale * new_y]])
    moved = (cv2.warpAffine(each, placing, well.shape[::-1]) for each, _ in after)
    return [_blended(well, np.asarray(each), x, y, 1.04 * r) for each in moved]


def _blended(outside: Grey, inside: Grey, x: float, y: float, r: float) -> Grey:
    rows, columns = np.indices(outside.shape)
    weight = np.clip((r - np.hypot(columns - x, rows - y)) / 6 + 0.5, 0, 1)
    level = (outside * weight).sum() / (inside * weight).sum()
    return np.asarray((outside * (1 - weight) + inside * level * weight).clip(0, 255), np.uint8)


def _circle(frame: FrameResult) -> tuple[float, float, float]:
    return frame.x or 0, frame.y or 0, frame.r or math.nan


def _warped(picture: Grey, placing: cv2.typing.MatLike) -> Grey:
    border = cv2.BORDER_REPLICATE
    return np.asarray(cv2.warpAffine(picture, placing, picture.shape[::-1], borderMode=border))


def shifted(picture: Grey, _: FrameResult, rng: Generator) -> Grey:
    return _warped(picture, np.column_stack([np.eye(2), rng.uniform(-60, 60, 2)]))


def turned(picture: Grey, frame: FrameResult, rng: Generator) -> Grey:
    return _warped(picture, cv2.getRotationMatrix2D(_circle(frame)[:2], rng.uniform(0, 360), 1))


def turned_in_its_well(picture: Grey, frame: FrameResult, rng: Generator) -> Grey:
    return _blended(picture, turned(picture, frame, rng), *_circle(frame))


def lit_anew(picture: Grey, _: FrameResult, rng: Generator) -> Grey:
    light = (picture / 255) ** rng.uniform(0.7, 1.3) * rng.uniform(0.6, 1.5)
    return np.asarray((255 * light).clip(0, 255), np.uint8)


def disturbances(sources: Sources, count: int, rng: Generator) -> Iterator[Trial]:
    kinds: list[Disturbance] = [shifted, turned, turned_in_its_well, lit_anew]
    for trial in range(count):
        species, disturb = ("human", "mouse")[trial % 2], kinds[trial // 2 % len(kinds)]
        folder, step = rng.choice(np.array(sources.of(species))), rng.choice(_STEPS[species])
        shown, seed = sources.stretch(folder, step, 2 * _SIDE_FRAMES, rng), rng.integers(2**32)
        first = shown[_SIDE_FRAMES][1]
        after = [disturb(x, first, np.random.default_rng(seed)) for x, _ in shown[_SIDE_FRAMES:]]
        kind = f"{species}, {disturb.__name__.replace('_', ' ')}"
        yield kind, [each for each, _ in shown[:_SIDE_FRAMES]] + after


def score(title: str, trials: Iterator[Trial]) -> None:
    kinds, rows = {}, defaultdict(list)
    with tempfile.TemporaryDirectory() as root:
        for number, (kind, pictures) in enumerate(trials):
            (folder := Path(root, f"trial{number}")).mkdir()
            kinds[folder.name] = kind
            for frame, picture in enumerate(pictures, 1):
                cv2.imwrite(str(folder / f"{frame}.bmp"), picture)
        for embryo in analyse(root, interval=15):
            rows[embryo.frames[0].folder].append(embryo)
    print(f"{title}: split or flagged", share([is_doubted(each) for each in rows.values()]))
    print("  split", share([len(each) > 1 for each in rows.values()]))
    for kind in sorted(set(kinds.values())):
        print(f"  {kind}:", share([is_doubted(rows[x]) for x in kinds if kinds[x] == kind]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="named human-N or mouse-N")
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    sources, rng = Sources(options.folders), np.random.default_rng(options.seed)
    score("Swaps", swaps(sources, options.trials, rng, pasted=False))
    score("Swaps within one well", swaps(sources, options.trials, rng, pasted=True))
    score("Disturbed, but the same embryo", disturbances(sources, options.trials, rng))


if __name__ == "__main__":
    main()
