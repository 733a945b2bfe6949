"""Reasons to doubt that a track is of one embryo."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np

from edgecount.analysis.frames.change import changes
from edgecount.analysis.identity.track import Track
from edgecount.camera.formats import split_name
from edgecount.domain.flags import Flag
from edgecount.domain.pictures import History
from edgecount.domain.reasons import Reason

# A change is abrupt if it is over this, and several times that of the frames nearby.
_LEAST_CHANGE, _ABRUPT_RATIO, _NEARBY_FRAMES = 0.08, 3, 5
_MOST_WELLS, _FEWEST_TURNS, _SAMPLE = 16, 8, 48


def signs_of_mixing(history: History, track: Track) -> Iterator[Flag]:
    """Takes the pictures of one of its recordings."""
    recording_id = history[0].recording_id
    frames = track.series.frames.items()
    numbers = {
        x.path: n for n, some in frames for x in some.values() if x.recording_id == recording_id
    }
    shown = [x.picture for x in track.frames.values() if x.picture.recording_id == recording_id]
    # A file that is no frame, such as `latest.jpg`, may change as it likes.
    own = [(path, each) for each in history if (path := each.path) in numbers]
    latest = dict(own)
    if lost := [each for path, each in own if each is not latest[path] and each.content.detections]:
        yield Flag("overwritten", file=lost[0].file)
    if shown and shown[-1].content.reason == Reason.CUT_SHORT:
        yield Flag("cut-short", file=split_name(shown[-1].file)[0])
    if _takes_turns([found.sketch for each in shown if (found := each.content.central)]):
        yield Flag("takes-turns")
    if not any(each.after_clearing for each in history):
        return
    if file := _abrupt_change_after_clearing(history, numbers, {each.path for each in shown}):
        yield Flag("changed-after-clearing", file=file)
    if file := _earlier_frame_after_clearing(history, numbers):
        yield Flag("earlier-after-clearing", file=file)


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
    history: History, numbers: Mapping[str, int], shown: set[str]
) -> str | None:
    """Among pictures that 0.3.0 logged, which have no appearance to go by."""
    clearings, counted = 0, []
    for picture in history:
        clearings += picture.after_clearing
        if (
            (detection := picture.content.central)
            and picture.path in shown
            and not detection.appearance
        ):
            counted.append((numbers[picture.path], clearings, detection.sketch, picture.file))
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


def _earlier_frame_after_clearing(history: History, numbers: Mapping[str, int]) -> str | None:
    """It moves time zero, and is too little to show that a new recording has begun."""
    first, cleared = math.inf, False
    for picture in history:
        cleared |= picture.after_clearing and first < math.inf
        if (number := numbers.get(picture.path)) is not None:
            if cleared and number < first:
                return picture.file
            first = min(first, number)
    return None
