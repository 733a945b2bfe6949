"""Figures from a confusion matrix, and intervals by resampling."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from edgecount.domain.arrays import Array

# [true class, found class]. A last column holds the pictures that got no count.
Confusion = NDArray[np.int64]
Interval = tuple[float, float]
_DRAWS, _TAILS = 1000, (2.5, 97.5)


class Rates(NamedTuple):
    precision: float
    recall: float
    f1: float


def confusion(true: ArrayLike, found: ArrayLike, top: int) -> Confusion:
    """Counts run from 1 to `top`, and 0 is none."""
    cell = (np.array(true, int) - 1) * (top + 1) + (np.array(found, int) - 1) % (top + 1)
    return np.bincount(cell, minlength=top * (top + 1)).reshape(top, top + 1)


def accuracy(matrix: Confusion) -> float:
    return _share(matrix.trace(), matrix.sum())


def class_rates(matrix: Confusion) -> list[Rates]:
    return list(map(_rates, matrix.diagonal(), matrix[:, :-1].sum(0), matrix.sum(1)))


def micro_rates(matrix: Confusion) -> Rates:
    return _rates(matrix.trace(), matrix[:, :-1].sum(), matrix.sum())


def macro_rates(matrix: Confusion) -> Rates:
    """Over the classes that the labels or the model use."""
    used = matrix.sum(1) + matrix[:, :-1].sum(0) > 0
    return Rates(*np.array(class_rates(matrix))[used].mean(0).tolist() if used.any() else [0] * 3)


def mean_class_accuracy(matrix: Confusion) -> float:
    """The mean recall of the classes that the labels use."""
    recalls = np.array([each.recall for each in class_rates(matrix)])[matrix.sum(1) > 0]
    return _share(recalls.sum(), len(recalls))


def interval(
    groups: Sequence[str], figure: Callable[[NDArray[np.int64]], float | None]
) -> Interval | None:
    """The central 95% of a figure, when whole groups are drawn with replacement. The figure is
    given how often each item is drawn."""
    names, group_of_item = np.unique(groups, return_inverse=True)
    rng, figures = np.random.default_rng(0), []
    for _ in range(_DRAWS if len(names) > 1 else 0):
        draw = rng.integers(len(names), size=len(names))
        if (value := figure(np.bincount(draw, minlength=len(names))[group_of_item])) is not None:
            figures.append(value)
    if not figures:
        return None
    low, high = np.percentile(figures, _TAILS).tolist()
    return low, high


def mean_interval(groups: Sequence[str], values: Array) -> Interval | None:
    return interval(groups, lambda drawn: float(np.average(values, weights=drawn)))


def _rates(right: int, found: int, true: int) -> Rates:
    return Rates(_share(right, found), _share(right, true), _share(2 * right, found + true))


def _share(part: float, whole: float) -> float:
    return float(part / whole) if whole else 0.0
