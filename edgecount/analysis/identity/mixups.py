"""Reasons to doubt that one embryo's log is one recording of one embryo."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np

from edgecount.analysis.frames.change import changes
from edgecount.camera.formats.video import CUT_SHORT, split_page
from edgecount.domain.pictures import Picture, Status

# A change is abrupt if it is over this, and several times that of the frames nearby.
_LEAST_CHANGE, _ABRUPT_RATIO, _NEARBY_FRAMES = 0.08, 3, 5
_MOST_WELLS, _FEWEST_TURNS, _SAMPLE = 16, 8, 48
_READ = (Status.COUNTED, Status.NO_EMBRYO, Status.BLURRED)


def in_use(history: list[Picture]) -> list[Picture]:
    """Each file's latest picture. A file that can no longer be read keeps its last count."""
    rows: dict[str, Picture] = {}
    for row in history:
        if not (earlier := rows.get(row.path)):
            rows[row.path] = row
        elif not earlier.content.circle or row.content.status in _READ:
            # A mended file was written late, so it keeps the time of the one that it replaces.
            rows[row.path] = row._replace(file_time=earlier.file_time)
    return list(rows.values())


def signs_of_mixing(
    history: list[Picture], numbers: Mapping[str, int], shown: list[Picture]
) -> Iterator[str]:
    """Takes the frame number of each of the embryo's paths, and one picture of each frame."""
    # A file that is no frame, such as `latest.jpg`, may change as it likes.
    frames = [row for row in history if row.path in numbers]
    latest = {row.path: row for row in frames}
    if lost := [row for row in frames if row is not latest[row.path] and row.content.circle]:
        yield f"{lost[0].file} was counted, and then overwritten."
    if shown and shown[-1].content.reason == CUT_SHORT:
        video = split_page(shown[-1].file)[0]
        yield f"{video} is cut short or damaged, so frames may be missing or misnumbered."
    if _takes_turns([row.content.sketch for row in shown if row.content.sketch]):
        yield "Its frames seem to show several embryos, or focal planes, in turn."
    if not any(row.after_clearing for row in history):
        return
    if file := _abrupt_change_after_clearing(history, numbers, {row.path for row in shown}):
        yield f"The folder was cleared before {file}, whose picture may be of another embryo."
    if file := _earlier_frame_after_clearing(history, numbers):
        yield f"{file} came after the folder was cleared, and moved the first frame back."


def _takes_turns(sketches: list[bytes]) -> bool:
    """Whether each picture is more like one some frames back than like the one before."""
    if (
        len(sketches) < _FEWEST_TURNS
        or (usual := np.median(changes(sketches[-_SAMPLE:]))) < _LEAST_CHANGE
    ):
        return False
    periods = range(2, min(_MOST_WELLS, len(sketches) // _FEWEST_TURNS) + 1)
    return any(np.median(changes(sketches[::each][-_SAMPLE:])) < usual / 2 for each in periods)


def _abrupt_change_after_clearing(
    history: list[Picture], numbers: Mapping[str, int], shown: set[str]
) -> str | None:
    clearings, counted = 0, []
    for row in history:
        clearings += row.after_clearing
        if row.content.sketch and row.path in shown:
            counted.append((numbers[row.path], clearings, row.content.sketch, row.file))
    counted.sort()
    seams = [at for at, (one, other) in enumerate(pairwise(counted)) if one[1] != other[1]]
    # Where every frame is archived as it comes, an empty folder says nothing.
    if not 0 < 2 * len(seams) <= len(counted):
        return None
    change = changes([sketch for _, _, sketch, _ in counted])
    for at in seams:
        usual = np.median(change[max(at - _NEARBY_FRAMES, 0) : at + _NEARBY_FRAMES + 1])
        if change[at] > max(_LEAST_CHANGE, _ABRUPT_RATIO * usual):
            return counted[at + 1][3]
    return None


def _earlier_frame_after_clearing(history: list[Picture], numbers: Mapping[str, int]) -> str | None:
    """It moves time zero, and is too little to show that a new recording has begun."""
    first, cleared = math.inf, False
    for row in history:
        cleared |= row.after_clearing and first < math.inf
        if (number := numbers.get(row.path)) is not None:
            if cleared and number < first:
                return row.file
            first = min(first, number)
    return None
