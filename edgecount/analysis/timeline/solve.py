"""One embryo's stages and events, as a pure function of its detections."""

from collections.abc import Mapping

import numpy as np

from edgecount.analysis.frames.counted import CountedFrames, counted_frames
from edgecount.analysis.frames.repeats import repeated_frames
from edgecount.analysis.timeline.cleavage import cleavage_flags
from edgecount.analysis.timeline.clues import weigh
from edgecount.analysis.timeline.uncertainty import Solution, confidence_in_stages, review_flags
from edgecount.domain.arrays import Array, Floats, Indices
from edgecount.domain.events import ORDER, timed_by
from edgecount.domain.flags import Flag
from edgecount.domain.pictures import Detection
from edgecount.domain.timelines import EventTime, FrameStage, Timeline, TimingModel

RANGE_PROBABILITY = 0.95

_Said = Mapping[int, int | None]  # the frame at which a person has put each onset
_Range = tuple[int, int, int]  # an event's frame, the last before its range, and the range's last


def solve(
    frames: Mapping[int, Detection | None],
    hours: Mapping[int, float],
    model: TimingModel,
    fixed: Mapping[str, int | None],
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
    said = {onset: fixed[event] for onset, event in enumerate(timed) if event in fixed}
    reached = _reached(counted, model, said)
    # Each onset is its median, which has the least expected error.
    path = (reached >= 0.5).sum(0)
    solution = Solution(counted, timed, reached, path, (numbers[0], numbers[-1]), seconds, repeats)

    # A person can read a frame that was not counted, and an event that the model does not time.
    placed = {event: frame for event, frame in fixed.items() if frame is not None}
    before = dict(zip(numbers[1:], numbers, strict=False))
    given = {event: (at, before.get(at, at), at) for event, at in placed.items()}
    ranges = {event: each for event, each in given.items() if event not in timed}
    for onset in range(path[0], path[-1]):
        at, low, high = given.get(timed[onset]) or _median_and_range(reached[onset], counted.frames)
        # No earlier event comes after one that a person has placed.
        later = (given[event][0] for event in timed[onset + 1 :] if event in given)
        ranges[timed[onset]] = min([at, *later]), low, high
    events = {name: _with_hours(ranges[name], hours) for name in ORDER if name in ranges}

    untimed = [name for name, each in events.items() if hours and each.hours is None]
    flags = [Flag("no-capture-time", event=name, frame=events[name].frame) for name in untimed]
    flags += [*review_flags(solution), *cleavage_flags(solution, events)]
    scores = np.array([each.scores for each in detections.values()])
    stages = _stages(solution, np.array(list(detections)), scores, said, model.stages)
    return Timeline(dict(zip(detections, stages, strict=True)), events, flags, repeats=repeats)


def _reached(counted: CountedFrames, model: TimingModel, said: _Said) -> Array:
    """[onset, frame]: the probability that each onset has passed."""
    chain = weigh(counted, model.crf)
    ends = {onset: np.inf if frame is None else frame for onset, frame in said.items()}
    chain.hold({onset: int(counted.frames.searchsorted(end)) for onset, end in ends.items()})
    return chain.probabilities().cumsum(1)[:, :-1].clip(0, 1)


def _stages(
    solution: Solution, numbers: Indices, scores: Floats, said: _Said, names: tuple[str, ...]
) -> list[FrameStage]:
    path, name = solution.path, np.array(names)
    confidence = confidence_in_stages(solution).round(4)
    # A frame whose circle strays takes the stage of the one before.
    sources = np.maximum(solution.counted.frames.searchsorted(numbers, "right") - 1, 0)
    smoothed = path[sources]
    for onset, frame in said.items():
        if frame is not None:
            smoothed = np.maximum(smoothed, (onset + 1) * (numbers >= frame))
    raw_confidence = np.exp(scores.max(1), dtype=float).round(3)
    columns = name[smoothed], confidence[sources], name[scores.argmax(1)], raw_confidence
    return list(map(FrameStage, *(column.tolist() for column in columns)))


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
    return EventTime(*frames, *(time and round(time, 4) for time in times))
