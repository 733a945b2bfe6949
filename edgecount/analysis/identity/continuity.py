"""Whether an embryo carries on across a break, by how it looks and how many cells it has."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import compress, product
from typing import NamedTuple

import numpy as np

from edgecount.analysis.frames.plane_table import all_scores
from edgecount.analysis.frames.repeats import repeated_frames
from edgecount.analysis.identity.appearance import (
    ALIKE,
    in_place,
    likeness,
    unchanged,
)
from edgecount.domain.arrays import Array
from edgecount.domain.pictures import Detection
from edgecount.domain.scores import by_count, has_many_cells

COUNTED_FRAMES = 8  # on each side of a break
UNSEEN_HOURS = 3
_COMPARED_FRAMES = 3  # so that one bad picture or circle does not matter
_FEWEST_FRAMES = 3
_ONE_CELL, _SEVERAL_CELLS = 0.7, 0.3  # the mean probability of one cell
_FAR_FEWER_CELLS, _MAYBE_MORE, _SURELY_MORE, _TOO_MANY_MORE = 1.5, 0.1, 0.4, 2.3  # in mean counts
# The likeness that is asked across a break is a share of that on each side, within limits.
_SHARE_OF_STEADY, _LEAST_ASKED, _MOST_ASKED, _PLAINLY_ALIKE = 0.58, 0.65, 1.05, 1.3
_ASKED_IN_DIVISION, _ONE_FRAME_ASKED, _RESTLESS = 0.73, 0.9, 1.8
# Correlations at the same pixels
_SAME_ZONA, _SAME_SURROUNDINGS, _TELLING_SURROUNDINGS = 0.35, 0.45, 0.6
_SAME_CIRCLE_RADII = 0.14
_WAVERING_GROWTH, _WAVERING_FRAMES = 0.15, 40

Sighting = Sequence[Detection]  # the embryos in one frame


class Comparison(NamedTuple):
    """Of the frames on the two sides of a break."""

    alike: bool | None  # None where one side has no picture to compare
    one_cell: bool = False  # afterwards
    falls: int = 0  # 1 if the count went back as when two cells fuse, and 2 if it went further


def compare(
    before: Sequence[Sighting], after: Sequence[Sighting], in_company: bool = False
) -> Comparison:
    """Each side has the frames with an embryo, the nearest to the break first. `in_company` says
    that it has kept its place among others that are known again."""
    if not before or not after:
        return Comparison(None)
    earlier, later = _counts(before), _counts(after)
    one_cell = min(later[:, 0].mean(), later[:_COMPARED_FRAMES, 0].mean()) > _ONE_CELL
    rise = _cells(later) - _cells(earlier)
    falls = 2 if rise < -_FAR_FEWER_CELLS else one_cell and earlier[:, 0].mean() < _SEVERAL_CELLS
    near = before[:_COMPARED_FRAMES], after[:_COMPARED_FRAMES]
    if not all(each[0].appearance for side in near for each in side):
        alike = None
    elif len(before[0]) > 1 or len(after[0]) > 1:
        alike = _most_are_alike(*near)
    else:
        one, other = ([each[0] for each in side] for side in near)
        alike = _is_alike(one, other, in_company, bool(falls))
    return Comparison(alike, bool(one_cell), int(falls))


def sudden_changes(
    detections: Mapping[int, Detection], hours: Array, in_company: Collection[int] = ()
) -> Iterator[tuple[int, Comparison]]:
    """Takes one track's, by the index of their frame, and all frames' hours. Gives each index from
    which it looks like another embryo."""
    indices, seen = list(detections), list(detections.values())
    repeats = cache(lambda: repeated_frames(detections))
    known = [at for at, each in enumerate(seen) if at and each.appearance]
    same = unchanged([seen[at - 1] for at in known], [seen[at] for at in known])
    for at in compress(known, ~same):
        before, after = seen[max(at - COUNTED_FRAMES, 0) : at], seen[at : at + COUNTED_FRAMES]
        if min(len(before), len(after)) < _FEWEST_FRAMES:
            continue
        if _circle_wavers(seen, at):
            continue
        sides = [[each] for each in reversed(before)], [[each] for each in after]
        found = compare(*sides, in_company=indices[at] in in_company)
        if found.alike or (found.alike is None and not found.falls):
            continue
        # After hours unseen it need not look the same, and the timeline flags those hours.
        last_new = next(index for index in reversed(indices[:at]) if index not in repeats())
        unseen = hours[indices[at]] - hours[last_new] - np.median(np.diff(hours))
        is_flagged = unseen >= UNSEEN_HOURS and not has_many_cells(before[-1].scores)
        if found.falls or not (is_flagged and _has_same_circle(before[-1], after[0])):
            yield indices[at], found


def _circle_wavers(seen: Sequence[Detection], at: int) -> bool:
    """The circle steps between the zona and the cells inside it, and has done or will do again."""
    one, other = seen[at - 1].circle, seen[at].circle
    is_centred = math.dist(one[:2], other[:2]) < _SAME_CIRCLE_RADII * max(one.r, other.r)
    if not is_centred or abs(math.log(other.r / one.r)) < _WAVERING_GROWTH:
        return False
    earlier, later = seen[max(at - _WAVERING_FRAMES, 0) : at], seen[at : at + _WAVERING_FRAMES]
    return any(
        sum(math.dist(each.circle, circle) < _SAME_CIRCLE_RADII * circle.r for each in side) > 1
        for side, circle in ((earlier, other), (later, one))
    )


def has_stayed(before: Sighting, after: Sighting) -> bool:
    """Whether an embryo, or what is round it, is at the same pixels of both pictures."""
    known = ([each for each in side if each.appearance] for side in (before, after))
    return any(max(in_place(*pair)) > _SAME_SURROUNDINGS for pair in product(*known))


def is_same_zygote(before: Detection, after: Detection) -> bool:
    """By one frame on each side, and so leniently."""
    return in_place(before, after)[0] > _SAME_ZONA or bool(
        likeness([before], [after]) >= _ONE_FRAME_ASKED
    )


def _is_alike(
    before: Sequence[Detection], after: Sequence[Detection], in_company: bool, falls: bool
) -> bool:
    earlier, later = _counts([before]), _counts([after])
    rise, is_past = _cells(later) - _cells(earlier), min(earlier[:, -1].mean(), later[:, -1].mean())
    # A division can change most of what is seen of an embryo, but it leaves it where it lay. Past
    # the last stage, it does not show in the count.
    has_cleaved = not falls and np.median(later[:, 0]) < 0.5
    divides = has_cleaved and (is_past > 0.5 or _SURELY_MORE < rise < _TOO_MANY_MORE)
    if in_company and divides:
        return True
    if not in_company and min(in_place(before[0], after[0])) > _SAME_ZONA:
        return True
    if likeness(before[:1], after[:1]) >= _PLAINLY_ALIKE:
        return True
    # Less is asked of one that changes in every frame, unless it is a zygote, which has no cause.
    sides = [side[:2] for side in (before, after) if len(side) > 1]
    steadiness = np.mean([likeness(side[:1], side[1:]) for side in sides] or np.inf)
    asked = np.clip(_SHARE_OF_STEADY * steadiness, _LEAST_ASKED, _MOST_ASKED)
    may_divide = divides or (has_cleaved and _MAYBE_MORE < rise < _TOO_MANY_MORE)
    if (in_company and has_cleaved) or (may_divide and _lies_still(before, after)):
        asked = 0 if steadiness < _RESTLESS else _ASKED_IN_DIVISION
    elif steadiness < ALIKE and not falls and _has_same_circle(before[0], after[0]):
        asked = 0  # It never looks the same.
    pairs = likeness(before, after)
    return bool((pairs.max() + pairs.mean()) / 2 >= asked)


def _lies_still(before: Sequence[Detection], after: Sequence[Detection]) -> bool:
    """Where its surroundings are blank, its circle alone shows it."""
    if has_stayed(before[:1], after[:1]):
        return True
    usual = (in_place(*side[:2])[1] for side in (before, after) if len(side) > 1)
    return _has_same_circle(before[0], after[0]) and min(usual, default=1) < _TELLING_SURROUNDINGS


def _has_same_circle(one: Detection, other: Detection) -> bool:
    return math.dist(one.circle, other.circle) < _SAME_CIRCLE_RADII * one.circle.r


def _most_are_alike(before: Sequence[Sighting], after: Sequence[Sighting]) -> bool:
    """Half will do if one of them is plainly the same, as the other of two may be dividing."""
    for one, other in product(before[:2], after[:2]):
        found = likeness(one, other, closely=False)
        matches = min((found >= ALIKE).any(axis).sum() for axis in (0, 1))
        if 2 * matches + (found.max() >= _PLAINLY_ALIKE) > min(found.shape):
            return True
    return False


def _counts(sightings: Sequence[Sighting]) -> Array:
    """[detection, count]"""
    detections = [each for sighting in sightings[:COUNTED_FRAMES] for each in sighting]
    return by_count(np.exp(all_scores(detections)))


def _cells(counts: Array) -> float:
    return float(counts.mean(0) @ np.arange(counts.shape[1]))
