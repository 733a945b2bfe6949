"""Finds where another recording began, in a history that may hold several focal planes."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from edgecount.analysis.identity.reuse import next_recording_start
from edgecount.camera.listing import Root
from edgecount.camera.names.numbering import FEWEST_IN_A_SERIES
from edgecount.camera.names.planes import FramePlane, group_planes
from edgecount.camera.names.sites import ParsedPath, parse_path
from edgecount.domain.pictures import Picture, Plane


def next_recording(history: Sequence[Picture], pattern: str | None, root: Root) -> int | None:
    """The index of its first picture, if there is one. One plane is enough to show it."""
    paths = [row.path for row in history]
    found = [parse_path(row.folder, row.file, pattern) for row in history]
    shots = group_planes(addresses := dict(zip(paths, found, strict=True)))
    planes: dict[Plane, list[int]] = defaultdict(list)
    for index, path in enumerate(paths):
        planes[shots[path].plane].append(index)
    clearings = [index for index, row in enumerate(history) if row.after_clearing]
    starts = []
    for indices in planes.values():
        rows = [history[index] for index in indices]
        start = next_recording_start(
            [(found[index].name, history[index].content) for index in indices],
            clearings=sorted({bisect_left(indices, index) for index in clearings}),
            present=partial(_names_present, rows, addresses, root),
        )
        if start is not None:
            starts.append(_with_other_planes(history, shots, indices[start - 1], indices[start:]))
    return min(starts, default=None)


def _names_present(rows: list[Picture], addresses: dict[str, ParsedPath], root: Root) -> set[str]:
    present = root.holds((row.folder, row.file) for row in rows)
    return {addresses[row.path].name for row in rows if (row.folder, row.file) in present}


def _with_other_planes(
    history: Sequence[Picture], shots: dict[str, FramePlane], last_old: int, own: list[int]
) -> int:
    """Goes back over the new recording's first pictures in planes that show too few so far.

    `last_old` and `own` are indices of the plane that showed it."""
    opening = {shots[history[index].path].name for index in own[:FEWEST_IN_A_SERIES]}
    first_rows = {row.path: index for index, row in reversed(list(enumerate(history)))}
    for index in range(own[0] - 1, last_old, -1):
        path = history[index].path
        if first_rows[path] == index and shots[path].name not in opening:
            return index + 1
    return last_old + 1
