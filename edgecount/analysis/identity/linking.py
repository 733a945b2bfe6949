"""Links the detections of several embryos from frame to frame, by place, size and appearance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from edgecount.analysis.identity.appearance import ALIKE, likeness, unchanged
from edgecount.analysis.identity.continuity import Sighting
from edgecount.domain.arrays import Array
from edgecount.domain.pictures import Detection
from edgecount.domain.scores import has_many_cells

_NEAR_RADII, _JOSTLED_RADII, _FAR_RADII, _TOUCHING_RADII = 0.7, 1.0, 2.5, 2.2  # between centres
_MOST_LIKENESS, _PLACE_WEIGHT, _SIZE_WEIGHT = 1.5, 0.7, 1.5  # in a pair's affinity
_LEAST_MARGIN = 0.2  # of affinity, for each embryo that another pairing would change
_MOTIONS_TRIED, _TURN_WEIGHT = 6, 0.15  # for each radian: a dish is seldom turned far
_ESTABLISHED = 8  # detections, within twice as many frames
_TURNS = np.linspace(-0.6, 0.6, 13)
_RECOGNISED_SHARE, _CONFUSED_SHARE = 0.25, 0.25
_CLUMP_RATIO = 1.5  # of radii
_BRIEF = 3  # frames

Places = NDArray[np.complex128]  # x + iy
_Pair = tuple[int, int]  # the index of a chain, and of a detection


class _Motion(NamedTuple):
    fit: float
    places: Places
    pairs: list[_Pair]


@dataclass
class Chain:
    """One embryo's detections, by the index of their frame."""

    detections: dict[int, Detection] = field(default_factory=dict)
    in_company: set[int] = field(default_factory=set)  # where it kept its place among others
    exchanged: set[int] = field(default_factory=set)  # where it may have changed places
    place: complex = 0  # where it should be now
    last_frame: int = 0

    @property
    def last(self) -> Detection:
        return self.detections[self.last_frame]

    def add(self, frame: int, detection: Detection) -> None:
        self.detections[frame], self.last_frame = detection, frame
        self.place = complex(*detection.circle[:2])


def link(sightings: Sequence[Sighting]) -> list[Chain]:
    """In the order first seen, the most central first. Passing mistakes are left out."""
    chains: list[Chain] = []
    seen = [(frame, each) for frame, each in enumerate(sightings) if each]
    previous = 0
    for step, (frame, sighting) in enumerate(seen):
        lately = seen[max(step - _BRIEF, 0)][0]
        open_ = [x for x in chains if len(x.detections) >= _BRIEF or x.last_frame >= lately]
        sighting = _without_clumps(sighting, open_)
        pairs = _match(open_, sighting, frame, previous) if open_ and sighting else []
        previous = frame if sighting else previous
        owners = {column: open_[row] for row, column in pairs}
        for column, detection in enumerate(sighting):
            if column not in owners:
                chains.append(Chain())
            owners.get(column, chains[-1]).add(frame, detection)
    steps = {frame: step for step, (frame, _) in enumerate(seen)}
    lasting = [each for each in chains if _lasts([steps[x] for x in each.detections], len(seen))]
    whole = [each for each in lasting if not _has_hatched(each, lasting)]
    return whole or [max(chains, key=lambda each: len(each.detections))]


def _without_clumps(sighting: Sighting, chains: list[Chain]) -> Sighting:
    """Now and then several embryos are taken for a large one."""
    if len(chains) < 2:
        return sighting
    largest = _CLUMP_RATIO * median(each.last.circle.r for each in chains)
    held = (_distances(np.array([each.place for each in chains]), sighting) < 1).sum(0)
    return [x for x, count in zip(sighting, held, strict=True) if count < 2 or x.circle.r < largest]


def _lasts(steps: list[int], total: int) -> bool:
    needed = min(_ESTABLISHED, total // 2 + 1)
    spans = (last - first for first, last in zip(steps, steps[needed - 1 :], strict=False))
    return any(span < 2 * needed for span in spans)


def _has_hatched(chain: Chain, chains: list[Chain]) -> bool:
    """What comes out of a blastocyst's zona can look like a second embryo beside it."""
    frame, first = next(iter(chain.detections.items()))
    older = (x for x in chains if next(iter(x.detections)) <= frame - _BRIEF)
    beside = [x.detections[frame] for x in older if frame in x.detections]
    touching = _distances(_places(beside), [first])[:, 0] < _TOUCHING_RADII
    return any(
        has_many_cells(each.scores) for each, near in zip(beside, touching, strict=True) if near
    )


def _match(chains: list[Chain], sighting: Sighting, frame: int, previous: int) -> list[_Pair]:
    """Also notes on each chain where the dish has taken it, and how sure its link is."""
    places = np.array([each.place for each in chains])
    distances = _distances(places, sighting)
    near = _best_pairs(-distances, distances < _NEAR_RADII)
    lost = {row for row, x in enumerate(chains) if x.last_frame == previous} - dict(near).keys()
    same = unchanged([chains[row].last for row, _ in near], [sighting[at] for _, at in near])
    # If one has gone from its place and another has come, all may have moved.
    pairs = [] if lost and len(near) < len(sighting) else [near[at] for at in same.nonzero()[0]]
    rows = sorted(set(range(len(chains))) - {row for row, _ in pairs})
    columns = sorted(set(range(len(sighting))) - {column for _, column in pairs})
    recognised = len(pairs)
    if rows and columns:
        left, found = [chains[row] for row in rows], [sighting[column] for column in columns]
        looks = likeness([each.last for each in left], found, closely=False).clip(0, _MOST_LIKENESS)
        if not pairs:
            places, unsure = _after_motion(places, found, looks)
            for row in unsure:
                chains[row].exchanged.add(frame)
            distances = _distances(places, sighting)
            for chain, place in zip(chains, places.tolist(), strict=True):
                chain.place = place
        settled = _settle(left, found, looks, distances[np.ix_(rows, columns)], frame, bool(pairs))
        pairs += [(rows[row], columns[column]) for row, column in settled]
        recognised += sum(looks[pair] >= ALIKE for pair in settled)
        # Where many are in doubt, so is the motion that the rest were paired by.
        if sum(frame in each.exchanged for each in left) > _CONFUSED_SHARE * len(chains):
            for chain in left:
                chain.exchanged.add(frame)
    stayed = [chains[row] for row, column in pairs if distances[row, column] < _JOSTLED_RADII]
    # Another dish of microwells has embryos in the same places too.
    for chain in stayed if len(stayed) > 1 and recognised >= _RECOGNISED_SHARE * len(pairs) else ():
        if frame - chain.last_frame <= _BRIEF or chain.last_frame == previous:
            chain.in_company.add(frame)
    return pairs


def _settle(
    chains: list[Chain], found: Sighting, looks: Array, distances: Array, frame: int, others: bool
) -> list[_Pair]:
    """Pairs those that have changed or moved. `others` says that some have done neither."""
    radii = [[each.last.circle.r] for each in chains], [each.circle.r for each in found]
    affinity = _affinity(looks, distances) - _SIZE_WEIGHT * np.abs(np.log(np.divide(*radii)))
    # With nothing to go by, an embryo is taken to have moved, and its appearance is checked later.
    anchored = others or (looks >= ALIKE).any()
    pairs = _best_pairs(affinity, (distances < _FAR_RADII) | (looks > ALIKE) | (not anchored))
    for row in _rivals(affinity, pairs, [len(each.detections) >= _BRIEF for each in chains]):
        chains[row].exchanged.add(frame)
    return pairs


def _rivals(affinity: Array, pairs: list[_Pair], established: list[bool]) -> Iterator[int]:
    """The chains that could about as well be paired in another way."""
    columns = dict(pairs)
    for row, column in pairs:
        for other in set(range(len(affinity))) - {row}:
            margin, least = affinity[row, column] - affinity[other, column], _LEAST_MARGIN
            if other in columns:
                margin += affinity[other, columns[other]] - affinity[row, columns[other]]
                least *= 2
            if margin < least and (other in columns or established[other]):
                yield from (row, other)


def _after_motion(places: Places, found: Sighting, looks: Array) -> tuple[Places, set[int]]:
    """The dish may have been put back. Of the shifts and turns that the most alike pairs suggest,
    takes the one that fits best. Also gives the chains that one as good would pair otherwise."""
    targets = _places(found)

    def fitted(pairs: Sequence[_Pair]) -> _Motion:
        old, new = places[[row for row, _ in pairs]], targets[[column for _, column in pairs]]
        turn = np.angle(np.vdot(old - old.mean(), new - new.mean()))
        return tried((places - old.mean()) * np.exp(1j * turn) + new.mean(), abs(turn))

    def tried(moved: Places, turn: float) -> _Motion:
        distances = _distances(moved, found)
        affinity = _affinity(looks, distances)
        fit = affinity.max(0).sum() - _TURN_WEIGHT * turn * len(found)
        return _Motion(fit, moved, _best_pairs(affinity, distances < 2 * _NEAR_RADII))

    likeliest = _best_pairs(looks, looks >= 0)[:_MOTIONS_TRIED]
    twos = list(combinations(likeliest, 2))
    crossed = [((one[0], other[1]), (other[0], one[1])) for one, other in twos]
    suggested = map(fitted, [*combinations(likeliest, 1), *twos, *crossed])
    # Embryos that all look alike suggest nothing, but their outline as a group does.
    centred = places - places.mean()
    whole = (tried(centred * np.exp(1j * turn) + targets.mean(), abs(turn)) for turn in _TURNS)
    rough = [*suggested, *(fitted(each.pairs) for each in whole if each.pairs)]
    still = tried(places, 0)
    motions = [still._replace(fit=still.fit + _LEAST_MARGIN)]
    motions += [fitted(each.pairs) for each in rough if each.pairs]
    best = max(motions, key=lambda each: each.fit)
    rivals = (
        pair for each in motions if each.fit > best.fit - _LEAST_MARGIN for pair in each.pairs
    )
    columns = dict(best.pairs)
    return best.places, {row for row, column in rivals if columns.get(row, column) != column}


def _affinity(looks: Array, distances: Array) -> Array:
    return np.asarray(looks + _PLACE_WEIGHT / (1 + (distances / _NEAR_RADII) ** 2))


def _best_pairs(worth: Array, allowed: NDArray[np.bool_]) -> list[_Pair]:
    """The best first, and no row or column twice."""
    rows, columns = allowed.nonzero()
    order, pairs, taken = np.argsort(-worth[allowed], kind="stable"), {}, set()
    for row, column in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
        if row not in pairs and column not in taken:
            pairs[row] = column
            taken.add(column)
    return list(pairs.items())


def _places(detections: Sighting) -> Places:
    return np.array([complex(*each.circle[:2]) for each in detections], complex)


def _distances(places: Places, found: Sighting) -> Array:
    """[place, detection], in radii."""
    return np.asarray(abs(places[:, None] - _places(found)) / [each.circle.r for each in found])
