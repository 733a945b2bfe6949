"""Endless batches of examples, drawn so that no class or embryo drowns the others."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
from numpy.random import Generator

from edgecount.domain.arrays import Array
from edgecount.labels.counts import ANY_COUNT, EMPTY, Span
from edgecount.training.examples import make_example, turned_crop
from edgecount.training.pictures import LabelledPicture, render_tile
from edgecount.training.tiles import Tile
from edgecount.training.trainers import Batch

Sample = Tile | LabelledPicture  # a real picture; a tile is decoded only when it is drawn
BATCH = 64
_FIRST_TILES, _MOST_TILES = 100, 10_000
_IMPORTANCE = {ANY_COUNT: 0.02, EMPTY: 0.2}
_LAST_CLASS_IMPORTANCE, _SPAN_IMPORTANCE = 1.5, 0.3


class Sampler:
    """Draws real pictures, each with its share."""

    def __init__(self, samples: Sequence[Sample], shares: Array) -> None:
        self._samples, self._limits = samples, (shares / shares.sum()).cumsum()[:-1]

    def draw(self, number: int, rng: Generator) -> list[LabelledPicture]:
        drawn = (self._samples[at] for at in self._limits.searchsorted(rng.random(number)))
        return [each.picture() if isinstance(each, Tile) else each for each in drawn]


def weighted_sampler(samples: Sequence[Sample], top: int) -> Sampler:
    """Evens out the stages, with more for the last, which may hold many looks."""
    stages = [_stage(each.stages, top) for each in samples]
    importance = {stage: _SPAN_IMPORTANCE if stage.least < stage.most else 1 for stage in stages}
    importance |= {Span(top, top): _LAST_CLASS_IMPORTANCE, **_IMPORTANCE}
    return Sampler(samples, _evened(samples, stages) * [importance[stage] for stage in stages])


def class_sampler(samples: Sequence[Sample], top: int, balanced: bool) -> Sampler:
    """Only pictures of a known class, as the papers have."""
    known = [each for each in samples if class_of(each.stages, top)]
    classes = [Span(*[class_of(each.stages, top)] * 2) for each in known]
    return Sampler(known, _evened(known, classes) if balanced else np.ones(len(known)))


def class_of(span: Span, top: int) -> int:
    """0 for an empty well, or a count that may be in either of two classes."""
    return min(span.least, top) if min(span.least, top) == min(span.most, top) else 0


def rendering(fresh: int, rng: Generator) -> Iterator[Sequence[LabelledPicture]]:
    """A pool of rendered tiles that gains some each time, as rendering is slower than learning."""
    pool = [render_tile(rng) for _ in range(_FIRST_TILES)]
    for made in count(len(pool), fresh):
        yield pool
        at = made % _MOST_TILES
        pool[at : at + fresh] = [render_tile(rng) for _ in range(fresh)]


def mixed_batches(
    real: Sampler | None, per_batch: int, pools: Iterator[Sequence[LabelledPicture]], rng: Generator
) -> Iterator[Batch]:
    """`per_batch` real pictures, and the rest rendered."""
    for pool in pools:
        pictures = real.draw(per_batch, rng) if real else []
        pictures += [pool[at] for at in rng.integers(len(pool), size=BATCH - len(pictures))]
        examples = [make_example(picture, rng) for picture in pictures]
        yield [np.array(field, np.float32) for field in zip(*examples, strict=True)]


def plain_batches(real: Sampler, size: int, side_px: int, rng: Generator) -> Iterator[Batch]:
    while True:
        pictures = real.draw(size, rng)
        crops = [turned_crop(picture, side_px, rng) for picture in pictures]
        yield [np.array(crops), np.array([picture.stages for picture in pictures], np.float32)]


def _stage(span: Span, top: int) -> Span:
    return span if span == ANY_COUNT else Span(min(span.least, top), min(span.most, top))


def _evened(samples: Sequence[Sample], stages: list[Span]) -> Array:
    """Each stage's weights sum to 1, and within it an embryo with many pictures is held back."""
    keys = [(stage, each.embryo) for stage, each in zip(stages, samples, strict=True)]
    pictures, totals = Counter(keys), dict.fromkeys(stages, 0.0)
    for (stage, _), number in pictures.items():
        totals[stage] += number**0.4
    return np.array([pictures[key] ** -0.6 / totals[key[0]] for key in keys])
