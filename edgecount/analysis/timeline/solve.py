"""One embryo's stages and events, as a pure function of its detections."""

from collections.abc import Mapping

import numpy as np

from edgecount.analysis.frames.counted import CountedFrames, counted_frames
from edgecount.analysis.frames.repeats import repeated_frames
from edgecount.analysis.timeline.arrest import arrest_flags
from edgecount.analysis.timeline.cleavage import cleavage_flags
from edgecount.analysis.timeline.fragmentation import embryo_grade, frame_grades
from edgecount.analysis.timeline.onsets import Said, onsets_reached
from edgecount.analysis.timeline.pronuclei import find_pronuclei
from edgecount.analysis.timeline.settling import is_provisional, range_notes
from edgecount.analysis.timeline.uncertainty import Solution, confidence_in_counts, review_flags
from edgecount.domain.arrays import Array, Indices
from edgecount.domain.events import (
    DIVISIONS,
    LATE_DIVISIONS,
    MORULA,
    MOST_CELLS,
    ORDER,
    PRONUCLEAR,
    timed_by,
)
from edgecount.domain.flags import Flag, Topic
from edgecount.domain.pictures import Detection
from edgecount.domain.scores import likeliest
from edgecount.domain.species import Species
from edgecount.domain.timelines import EventTime, FrameStage, State, Timeline, TimingModel

RANGE_PROBABILITY = 0.95
_SURELY = 0.75

_Fixed = Mapping[str, int | None]
_Range = tuple[int, int, int]  # an event's frame, the last before its range, and the range's last


def solve(
    frames: Mapping[int, Detection | None],
    hours: Mapping[int, float],
    model: TimingModel,
    fixed: _Fixed,
    species: Species,
) -> Timeline:
    """Takes every frame by its number. `fixed` has the frame at which a person says that each
    event is first seen, or None if it never is."""
    numbers = sorted(frames)
    detections = {number: each for number in numbers if (each := frames[number])}
    if not detections:
        return Timeline({}, {}, [])
    repeats = repeated_frames(detections)
    detections = {number: each for number, each in detections.items() if number not in repeats}
    timed, seconds = timed_by(model.stages), {frame: time * 3600 for frame, time in hours.items()}
    counted = counted_frames(list(detections.values()), list(detections), seconds)
    # A morula may form from fewer than nine cells, so a count that never came rules out no more.
    spare = LATE_DIVISIONS if len(model.stages) >= MORULA else ()
    denied = (at for at, name in enumerate(timed) if name in spare and fixed.get(name, 0) is None)
    lacking = timed[next(denied, MOST_CELLS) : MOST_CELLS - 1]
    said = {at: fixed[name] for at, name in enumerate(timed) if name in fixed.keys() - lacking}
    reached = onsets_reached(counted, model, said)
    # Each onset is its median, which has the least expected error.
    path = (reached >= 0.5).sum(0)
    passed, states = _assessed(counted, dict(zip(timed, reached, strict=True)), fixed)
    for name in lacking:
        passed.pop(name, None)
        states[name] = "not-reached"
        path[path == timed.index(name) + 1] = timed.index(lacking[0])
    filmed = numbers[0], numbers[-1]
    solution = Solution(counted, timed, reached, path, filmed, seconds, repeats, passed)

    events = {}
    for name, span in _ranges(solution, numbers, fixed).items():
        time = _with_hours(span, hours)
        is_open = name not in fixed and is_provisional(solution, name, time)
        events[name] = time._replace(provisional=is_open)
    stages = _stages(solution, detections, said, model.stages)
    grade = embryo_grade([each.fragmentation for each in stages.values()])
    flags = _flags(solution, events, bool(hours), fixed, species)
    return Timeline(stages, events, flags, (), repeats, states, grade)


def _assessed(
    counted: CountedFrames, staged: dict[str, Array], fixed: _Fixed
) -> tuple[dict[str, Array], dict[str, State]]:
    """Each event that the pictures speak of, and the states that the stages do not give."""
    firsts = {name: int((each < 0.5).sum()) for name, each in staged.items()}
    # Where cells merge before they can be counted, there is no frame with that many.
    morula = firsts.get("tM", 0)
    unseen = [x for x in DIVISIONS - fixed.keys() if firsts.get(x) == morula]
    unseen = sorted(unseen) if 0 < morula < len(counted.frames) else []
    passed = {name: each for name, each in staged.items() if name not in unseen}
    states: dict[str, State] = dict.fromkeys(unseen, "not-assessed")
    if not firsts["t2"]:
        states |= dict.fromkeys(PRONUCLEAR, "before-recording")
    elif (pronuclei := find_pronuclei(counted, firsts["t2"], fixed)) is not None:
        passed = dict(zip(PRONUCLEAR, pronuclei, strict=True)) | passed
        for name, each in zip(PRONUCLEAR, pronuclei, strict=True):
            if each[0] > _SURELY or each[-1] < 0.5:
                states[name] = "before-recording" if each[0] > _SURELY else "not-reached"
    return passed, states


def _ranges(solution: Solution, numbers: list[int], fixed: _Fixed) -> dict[str, _Range]:
    # A person can read a frame that was not counted, and an event that the model does not time.
    before = dict(zip(numbers[1:], numbers, strict=False))
    given = {name: (at, before.get(at, at), at) for name, at in fixed.items() if at is not None}
    ranges = {name: each for name, each in given.items() if name not in solution.events}
    for name, passed in solution.passed.items():
        if passed[0] < 0.5 <= passed[-1] and fixed.get(name, 0) is not None:
            at, low, high = given.get(name) or _median_and_range(passed, solution.counted.frames)
            # No earlier event comes after one that a person has placed.
            later = (given[x][0] for x in solution.passed if x in given and ORDER[x] > ORDER[name])
            ranges[name] = min([at, *later]), low, high
    return {name: ranges[name] for name in ORDER if name in ranges}


def _flags(
    solution: Solution,
    events: dict[str, EventTime],
    is_timed: bool,
    fixed: _Fixed,
    species: Species,
) -> list[Flag]:
    untimed = [name for name, each in events.items() if is_timed and each.hours is None]
    flags = [Flag("no-capture-time", event=name, frame=events[name].frame) for name in untimed]
    flags += review_flags(solution, species)
    doubted = {x.details["event"] for x in flags if x.topic is Topic.EVENT} - fixed.keys()
    flags += cleavage_flags(solution, events, species, doubted)
    return [*flags, *arrest_flags(solution, events, species), *range_notes(solution, events)]


def _stages(
    solution: Solution, detections: Mapping[int, Detection], said: Said, names: tuple[str, ...]
) -> dict[int, FrameStage]:
    numbers, name = np.array(list(detections)), np.array(names)
    # A frame whose circle strays takes the stage of the one before.
    sources = np.maximum(solution.counted.frames.searchsorted(numbers, "right") - 1, 0)
    smoothed, confidence = solution.path[sources], confidence_in_counts(solution)[sources].round(4)
    for onset, frame in said.items():
        if frame is not None:
            smoothed = np.maximum(smoothed, (onset + 1) * (numbers >= frame))
    raw, raw_confidence = likeliest(np.exp([x.scores for x in detections.values()], dtype=float))
    cleaving = zip(detections.values(), (smoothed > 0) & (smoothed < MOST_CELLS), strict=True)
    grades = frame_grades([each.fragmentation if graded else None for each, graded in cleaving])
    columns = name[smoothed], confidence, name[raw], raw_confidence.round(3)
    stages = map(FrameStage, *(column.tolist() for column in columns), grades)
    return dict(zip(detections, stages, strict=True))


def _median_and_range(reached: Array, frames: Indices) -> _Range:
    """The first frame that has probably passed an onset, the last that surely has not, and the
    first that surely has. Only counted frames are here, so a gap widens the range."""
    tail = (1 - RANGE_PROBABILITY) / 2
    at, low, high = (int((reached < level).sum()) for level in (0.5, tail, 1 - tail))
    return int(frames[at]), int(frames[max(low - 1, 0)]), int(frames[min(high, len(frames) - 1)])


def _with_hours(frames: _Range, hours: Mapping[int, float]) -> EventTime:
    at, low, high = frames
    earliest = max((frame for frame in hours if frame <= low), default=None)
    latest = min((frame for frame in hours if frame >= high), default=None)
    times = (None if frame is None else hours.get(frame) for frame in (at, earliest, latest))
    first, low_hours, high_hours = (time and round(time, 4) for time in times)
    return EventTime(*frames, first, low_hours, high_hours)
