"""Finds where another recording began, in a history that may hold several focal planes."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from edgecount.analysis.identity.reuse import next_recording_start
from edgecount.camera.names.numbering import FEWEST_IN_A_SERIES
from edgecount.camera.names.planes import FramePlane, group_planes
from edgecount.camera.names.sites import ParsedPath, parse_path
from edgecount.domain.pictures import Picture, Plane

# Says which of these folders and files are in the camera's folder now. It is seldom asked.
Holds = Callable[[Iterable[tuple[str, str]]], set[tuple[str, str]]]


def next_recording(history: Sequence[Picture], pattern: str | None, holds: Holds) -> int | None:
    """The index of its first picture, if there is one. One plane is enough to show it."""
    paths = [each.path for each in history]
    found = [parse_path(each.folder, each.file, pattern) for each in history]
    placed = group_planes(parsed := dict(zip(paths, found, strict=True)))
    planes: dict[Plane, list[int]] = defaultdict(list)
    for index, path in enumerate(paths):
        planes[placed[path].plane].append(index)
    clearings = [index for index, each in enumerate(history) if each.after_clearing]
    starts = []
    for indices in planes.values():
        pictures = [history[index] for index in indices]
        start = next_recording_start(
            [(found[index].name, history[index].content) for index in indices],
            clearings=sorted({bisect_left(indices, index) for index in clearings}),
            present=partial(_names_present, pictures, parsed, holds),
        )
        if start is not None:
            starts.append(_with_other_planes(history, placed, indices[start - 1], indices[start:]))
    return min(starts, default=None)


def _names_present(
    pictures: list[Picture], parsed: dict[str, ParsedPath], holds: Holds
) -> set[str]:
    present = holds((each.folder, each.file) for each in pictures)
    return {parsed[each.path].name for each in pictures if (each.folder, each.file) in present}


def _with_other_planes(
    history: Sequence[Picture], placed: dict[str, FramePlane], last_old: int, own: list[int]
) -> int:
    """Goes back over the new recording's first pictures in planes that show too few so far.

    `last_old` and `own` are indices of the plane that showed it."""
    opening = {placed[history[index].path].name for index in own[:FEWEST_IN_A_SERIES]}
    first_rows = {each.path: index for index, each in reversed(list(enumerate(history)))}
    for index in range(own[0] - 1, last_old, -1):
        path = history[index].path
        if first_rows[path] == index and placed[path].name not in opening:
            return index + 1
    return last_old + 1
