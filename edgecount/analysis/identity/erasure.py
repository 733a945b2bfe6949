"""Whether frames carry on from an erased embryo, of which next to nothing is kept."""

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from edgecount.analysis.frames.counted import USUAL_FRAME_SECONDS
from edgecount.analysis.identity.continuity import Sighting, is_same_zygote
from edgecount.analysis.identity.linking import link
from edgecount.camera.names.numbering import counter_step, number_frames
from edgecount.camera.names.parse import natural_order, parse
from edgecount.camera.names.planes import group_planes
from edgecount.camera.names.sites import parse_path
from edgecount.camera.times.dates import find_time, settle
from edgecount.domain.erasures import Ending, Outline, Place
from edgecount.domain.events import MORULA, PAPERS_CELLS
from edgecount.domain.pictures import Circle, Detection, Picture, Status
from edgecount.domain.reasons import Reason
from edgecount.domain.recordings import RecordingSettings
from edgecount.domain.scores import by_count

_FEWEST_FRAMES, _REMEMBERED_FRAMES = 3, 5  # so that one wrong count does not matter
_ONE_CELL, _SEVERAL_CELLS, _FAR_FEWER_CELLS = 1.3, 1.7, 1.5
_LONGEST_OUTING_SECONDS, _LONGEST_PAUSE_SECONDS, _SHORTEST_STEP_SECONDS = 6 * 3600, 3900, 110
_SAME_CIRCLE_RADII, _SAME_EMBRYO_RADII = 0.12, 0.5
_POSSIBLE = np.log(0.06)
_NO_SCORES = np.zeros(1, np.float32)


class Frame(NamedTuple):
    name: str  # the same in each focal plane
    pictures: Sequence[Picture]
    outline: Outline


class Verdict(NamedTuple):
    """On some frames. Those that are neither its own nor another's need later ones to tell."""

    own: int  # how many of the first
    is_followed: bool  # The rest are another embryo's.
    ending: Ending


def frames_of(pictures: Sequence[Picture], pattern: str | None) -> list[Frame]:
    """Takes pictures of one site, and puts them in order."""
    placed = group_planes({x.path: parse_path(x.folder, x.file, pattern) for x in pictures})
    by_name: dict[str, list[Picture]] = {}
    for picture in pictures:
        by_name.setdefault(placed[picture.path].name, []).append(picture)
    names, frames = parse(by_name), []
    # Each name stands in for its own content. Numbers carry on across a counter's rollover.
    places = number_frames({name: name for name in names}).numbers if names else {}
    order = {name: place if isinstance(place, int) else 0 for name, place in places.items()}
    for name in sorted(names, key=lambda x: (names[x].seconds, order[x], natural_order(x))):
        own = by_name[name]
        exif = find_time((own[0].content.taken or "").lower())
        moment = names[name].moment or (settle([exif])[0] if exif else None)
        seen = [each.content.detections for each in own if each.content.detections]
        clear = [each for each in seen if not all(map(is_zygote_or_morula, each))]
        cells = median(max(map(cells_of, each)) for each in clear) if clear else None
        outline = Outline(
            # A day and a month that could be either way round would show a false gap.
            taken=moment.seconds if moment and moment.kind != "undated" else None,
            written=min(each.file_time for each in own),
            number=next(reversed(names[name].numbers), None),
            cells=cells,
            circle=seen[0][0].circle if seen else None,
            is_empty=not seen and any(map(_is_empty, own)),
            appearance=seen[0][0].appearance.hex() if cells and cells < _ONE_CELL else "",
        )
        frames.append(Frame(name, own, outline))
    return frames


def ending_of(outlines: Sequence[Outline]) -> Ending:
    ending = Ending(outlines[0], ())
    for outline in outlines:
        ending = _extended(ending, outline)
    return ending


def judge(
    ending: Ending, outlines: Sequence[Outline], settings: RecordingSettings, has_moved: bool
) -> Verdict:
    """`has_moved` says that the erased embryo was last seen somewhere else."""
    own, doubtful = 0, 0
    for at, outline in enumerate(outlines):
        if outline.cells is None:
            if own == at and not _begins_again(ending, outline):
                own, ending = at + 1, _extended(ending, outline)
        elif _is_long_after(ending, outline, settings.gap_hours):
            return Verdict(own, True, ending)
        elif not _seems_another(ending, outline, outline.cells, settings, has_moved):
            own, doubtful, ending = at + 1, 0, _extended(ending, outline)
        elif (doubtful := doubtful + 1) == _FEWEST_FRAMES:
            return Verdict(own, True, ending)
    return Verdict(own, False, ending)


def follows_at_once(ending: Ending, outline: Outline) -> bool:
    """For a folder that nothing else ties to it: the very next frame, with the embryo unmoved."""
    last = ending.last
    if not (last.circle and outline.circle):
        return False
    is_timed = last.taken and outline.taken
    pause = (outline.taken or 0) - (last.taken or 0) if is_timed else outline.written - last.written
    # Files that are copied come sooner than a camera's.
    if (0 if is_timed else _SHORTEST_STEP_SECONDS) < pause <= _LONGEST_PAUSE_SECONDS:
        is_known = last.appearance and outline.appearance and not _looks_other(last, outline)
        is_past_one = median(ending.cells) > _SEVERAL_CELLS
        is_next = _is_next(ending, outline) or is_past_one or bool(is_known)
    else:
        is_next = (
            not is_timed and _is_next(ending, outline) and (outline.number or 0) > _FEWEST_FRAMES
        )
    return is_next and math.dist(last.circle, outline.circle) < _SAME_CIRCLE_RADII * last.circle.r


def is_within(detection: Detection, circles: Sequence[Circle]) -> bool:
    return any(math.dist(detection.circle[:2], x[:2]) < _SAME_EMBRYO_RADII * x.r for x in circles)


def follow_among_others(
    sightings: Sequence[Sighting], erased: Sequence[Mapping[str, Place]]
) -> Iterator[tuple[str, int, Place]]:
    """Takes the frames of a drop, and in each the places of those already erased from it, by
    erasure. Gives their later frames and places. With no appearance, they are linked by place."""
    erasures: dict[int, str] = {}
    together = []
    for sighting, gone in zip(sightings, erased, strict=True):
        stand_ins = [Detection(x.circle, _NO_SCORES, b"") for x in gone.values()]
        erasures |= zip(map(id, stand_ins), gone, strict=True)
        together.append([*sighting, *stand_ins])
    for chain in link(together):
        known = {at: erasures[id(x)] for at, x in chain.detections.items() if id(x) in erasures}
        counts = [cells for at, each in known.items() if (cells := erased[at][each].cells)]
        if not counts:
            continue
        waiting, last = [], max(known)
        for at, detection in (each for each in chain.detections.items() if each[0] > last):
            now = counts[-1] if is_zygote_or_morula(detection) else cells_of(detection)
            waiting.append((known[last], at, Place(detection.circle, now)))
            if not _has_fallen(counts[-_REMEMBERED_FRAMES:], now):
                yield from waiting
                counts, waiting = [*counts, now], []
            elif len(waiting) == _FEWEST_FRAMES:
                break


def cells_of(detection: Detection) -> float:
    return round(float(by_count(np.exp(detection.scores)) @ np.arange(1, PAPERS_CELLS + 1)), 2)


def is_zygote_or_morula(detection: Detection) -> bool:
    """Both have one outline. Where the network cannot tell which, the count is no evidence."""
    scores = detection.scores
    return len(scores) >= MORULA and bool(min(scores[0], scores[MORULA - 1]) > _POSSIBLE)


def _is_empty(picture: Picture) -> bool:
    return picture.content.status is Status.NO_EMBRYO and picture.content.reason != Reason.BLANK


def _extended(ending: Ending, outline: Outline) -> Ending:
    if outline.cells is None:
        return ending._replace(empty_frames=ending.empty_frames + outline.is_empty)
    return Ending(outline, (*ending.cells, outline.cells)[-_REMEMBERED_FRAMES:])


def _is_next(ending: Ending, outline: Outline) -> bool:
    return _step(ending, outline) == 1


def _step(ending: Ending, outline: Outline) -> int:
    """In the camera's counter, or 0 if it has none."""
    last, number = ending.last.number, outline.number
    return 0 if last is None or number is None else counter_step(last, number)


def _begins_again(ending: Ending, outline: Outline) -> bool:
    last = ending.last
    if last.taken and outline.taken:
        return outline.taken < last.taken - _LONGEST_PAUSE_SECONDS
    return _step(ending, outline) < 0


def _is_long_after(ending: Ending, outline: Outline, gap_hours: float) -> bool:
    last = ending.last
    if last.taken and outline.taken:
        return outline.taken - last.taken > gap_hours * 3600
    # Files may be copied in long after they were taken.
    is_late_copy = _is_next(ending, outline) and (outline.cells or 0) > _SEVERAL_CELLS
    return outline.written - last.written > gap_hours * 3600 and not is_late_copy


def _has_fallen(before: Sequence[float], cells: float) -> bool:
    earlier = median(before)
    return cells < earlier - _FAR_FEWER_CELLS or (cells < _ONE_CELL and earlier > _SEVERAL_CELLS)


def _looks_other(*outlines: Outline) -> bool:
    known = ((x.circle, bytes.fromhex(x.appearance)) for x in outlines if x.appearance)
    seen = [Detection(circle, _NO_SCORES, b"", None, pixels) for circle, pixels in known if circle]
    return len(seen) == 2 and not is_same_zygote(*seen)


def _seems_another(
    ending: Ending, outline: Outline, cells: float, settings: RecordingSettings, has_moved: bool
) -> bool:
    if not ending.cells or _has_fallen(ending.cells, cells) or _looks_other(ending.last, outline):
        return True
    if _begins_again(ending, outline) and (has_moved or cells < _ONE_CELL):
        return True
    step = (settings.interval.minutes or 0) * 60 or USUAL_FRAME_SECONDS
    return cells < _ONE_CELL and ending.empty_frames * step >= _LONGEST_OUTING_SECONDS
