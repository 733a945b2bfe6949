"""Merges the focal planes of each frame into one detection."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from edgecount.analysis.frames import plane_table
from edgecount.analysis.frames.counted import usual_circles
from edgecount.analysis.frames.plane_table import PlaneTable
from edgecount.analysis.identity.other_planes import find_strangers
from edgecount.domain.arrays import Array, Floats, Indices, Mask
from edgecount.domain.flags import Flag
from edgecount.domain.pictures import Content, Detection, Picture, Plane, Planes, Status
from edgecount.domain.reasons import Reason

_SAME_RADII, _SAME_GROWTH = 0.4, 0.2
_FADE = 0.75  # of the difference between two planes' sketches, from one frame to the next


class Frame(NamedTuple):
    picture: Picture  # the one that stands for it, and gave its circle
    status: Status
    reason: str | None
    detection: Detection | None = None  # with the mean of its planes' scores


def merge_planes(frames: Sequence[Planes]) -> tuple[list[Frame], list[Flag]]:
    """Takes one series' frames in time order. The order of their planes does not matter."""
    distinct: set[Plane] = set().union(*frames)
    if len(distinct) <= 1:
        return [_alone(picture) for frame in frames for picture in frame.values()], []

    planes = plane_table.central_first(distinct)
    merged: dict[int, Frame] = {}
    strangers: list[Plane] = []
    if any(each.content.detections for frame in frames for each in frame.values()):
        table = plane_table.tabulate(frames, planes)
        columns = find_strangers(table)
        table.counted[:, columns] = False
        strangers = [planes[column] for column in columns]
        merged = dict(_merge_counted(table))
    chosen = [
        merged.get(row) or _most_telling(frame, planes, strangers)
        for row, frame in enumerate(frames)
    ]
    names = (plane.folder or str(plane.depth) for plane in sorted(strangers))
    return chosen, [Flag("other-plane", plane=name) for name in names]


def _alone(picture: Picture) -> Frame:
    content = picture.content
    return Frame(picture, content.status, content.reason, content.central)


def _merge_counted(table: PlaneTable) -> Iterator[tuple[int, Frame]]:
    rows = np.flatnonzero(table.counted.any(1))
    leads, used = _planes_on_the_embryo(table.circles[rows], table.counted[rows])
    means = np.mean(np.exp(table.scores[rows], dtype=float), axis=1, where=used[..., None])
    path = list(zip(rows.tolist(), leads.tolist(), strict=True))
    merged = _seamless_sketches(table, path), np.log(means + 1e-12).astype(np.float32), used
    for (row, lead), sketch, scores, seen in zip(path, *merged, strict=True):
        picture = table.frames[row][table.planes[lead]]
        own = picture.content.detections[0]
        detection = own._replace(scores=scores[: len(own.scores)], sketch=sketch)
        if own.pronuclei is not None:
            detection = detection._replace(pronuclei=_pronuclei(table, row, seen))
        yield row, Frame(picture, Status.COUNTED, None, detection)


def _pronuclei(table: PlaneTable, row: int, used: Mask) -> float:
    """They are in focus in only some of the planes."""
    pictures = (table.frames[row][plane] for plane in compress(table.planes, used))
    odds = sorted(x for each in pictures if (x := each.content.detections[0].pronuclei) is not None)
    return float(np.mean(odds[len(odds) // 2 :]))


def _planes_on_the_embryo(circles: Array, counted: Mask) -> tuple[Indices, Mask]:
    """Each frame's leading plane, and the planes that agree with it. Others found a neighbour."""
    each = np.arange(len(circles))
    agree = _same_embryo(circles[:, :, None], circles[:, None]) & counted[:, None]
    votes = agree.sum(2) * counted
    usual = usual_circles(circles[each, votes.argmax(1)])
    in_place = _same_embryo(circles, usual[:, None]) & counted
    # A tie goes to the first column, which is the most central.
    leads = np.where(in_place.any(1), in_place.argmax(1), votes.argmax(1))
    return leads, agree[each, leads]


def _same_embryo(circles: Array, others: Array) -> Mask:
    growth = np.abs(np.log(circles[..., 2]) - np.log(others[..., 2]))
    return np.asarray(
        (plane_table.circle_distance(circles, others) < _SAME_RADII) & (growth < _SAME_GROWTH)
    )


def _seamless_sketches(table: PlaneTable, path: list[tuple[int, int]]) -> Iterator[bytes]:
    """The sketch at each (row, column). A step to another plane would pass for a division, so the
    difference between the two planes is taken off, and let back in over the next frames."""
    offset: Floats | None = None
    for (last_row, last_column), (row, column) in zip([path[0], *path], path, strict=False):
        if column != last_column:
            # Both from one frame if possible, so that what the embryo did is not taken off too.
            pairs = (
                (table.sketch(old_row, last_column), table.sketch(new_row, column))
                for old_row, new_row in ((last_row, last_row), (row, row), (last_row, row))
            )
            old, new = next(filter(all, pairs))
            offset = _levels(old) - _levels(new) + (0 if offset is None else offset)
        if offset is not None and (len(table.frames[row]) == 1 or np.abs(offset).max() < 1):
            offset = None
        if offset is None:
            yield table.sketch(row, column)
        else:
            levels = _levels(table.sketch(row, column)) + offset
            yield levels.round().clip(0, 255).astype(np.uint8).tobytes()
            offset *= _FADE


def _levels(sketch: bytes) -> Floats:
    return np.frombuffer(sketch, np.uint8).astype(np.float32)


def _most_telling(frame: Planes, planes: list[Plane], strangers: list[Plane]) -> Frame:
    """For a frame with no count of the embryo."""
    plane = min(
        (plane for plane in planes if plane in frame),
        key=lambda plane: (plane in strangers, _vagueness(frame[plane].content)),
    )
    if plane in strangers:
        return Frame(frame[plane], Status.UNNUMBERED, Reason.OTHER_EMBRYO)
    return _alone(frame[plane])


def _vagueness(content: Content) -> int:
    if content.status is Status.NO_EMBRYO:
        return 2 if content.reason == Reason.BLANK else 0
    return 1 if content.status is Status.BLURRED else 3
