"""From a recording's annotation to what each of its frames shows."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from edgecount.domain.events import PRONUCLEAR
from edgecount.labels.annotation import Annotation, LabelledTime, disorder
from edgecount.labels.counts import ANY_COUNT

Key = TypeVar("Key")


class MisfitError(Exception):
    """Why an annotation cannot be used with its recording."""


def frames_reached(
    annotation: Annotation, frames: Sequence[int], hours: Mapping[int, float], time_zero: str
) -> dict[int, float]:
    """The frame at which each stage begins. Outside the recording it may be infinite."""
    reached = frames_of(annotation.reached, annotation, hours, time_zero)
    if problem := disorder({stage: LabelledTime(frame) for stage, frame in reached.items()}):
        raise MisfitError(problem)
    given = [stage for stage, time in annotation.reached.items() if math.isfinite(time.value)]
    if given and not any(frames[0] <= reached[stage] <= frames[-1] for stage in given):
        raise MisfitError(
            f"none of its times is within its frames, {frames[0]} to {frames[-1]}; check their unit"
        )
    return reached


def frames_of(
    times: Mapping[Key, LabelledTime], annotation: Annotation, hours: Mapping[int, float], zero: str
) -> dict[Key, float]:
    def frame_of(time: LabelledTime) -> float:
        if not time.in_hours:
            return time.value
        elapsed = time.value - _lead_hours(annotation, hours, zero)
        return _first_frame_at(elapsed, hours, _rounding(time.value))

    return {key: frame_of(time) for key, time in times.items()}


def has_pronuclei(
    events: Mapping[str, float], reached: Mapping[int, float], frame: int
) -> bool | None:
    """None unless the labels say, and the frame has one cell."""
    appear, fade = (events.get(name, math.nan) for name in PRONUCLEAR)
    if frame >= reached.get(2, fade):
        return None
    if frame < appear < math.inf or frame >= fade:
        return False
    return True if appear <= frame < fade else None


def spans(
    reached: Mapping[int, float],
    frames: Sequence[int],
    last: float,
    pronuclear: Iterable[float] = (),
) -> NDArray[np.int8]:
    """[frame, (least, most)]. Frames after `last` may show anything."""
    numbers = np.array(frames)
    least, most = (np.full(len(numbers), bound) for bound in ANY_COUNT)
    for stage, frame in reached.items():
        least = np.where(numbers >= frame, np.maximum(least, stage), least)
        most = np.where(numbers < frame, np.minimum(most, stage - 1), most)
    is_zygote = numbers <= max(filter(math.isfinite, pronuclear), default=-math.inf)
    most = np.where(is_zygote, least, most)
    known = (numbers <= last)[:, None]
    return np.where(known, np.column_stack([least, most]), ANY_COUNT).astype(np.int8)


def _lead_hours(annotation: Annotation, hours: Mapping[int, float], time_zero: str) -> float:
    """How far the labels' hours are ahead of the frames'."""
    if not hours:
        raise MisfitError(
            "its labels are in hours, and its frames have no times; give --interval MINUTES, or "
            "label the frames"
        )
    if annotation.first_frame_hours is not None:
        return annotation.first_frame_hours - min(hours.values())
    if annotation.time_zero == "first frame":
        return -min(hours.values())
    if annotation.time_zero not in ("", time_zero):
        raise MisfitError(
            f"its labels count hours from {annotation.time_zero}, and its frames from {time_zero}; "
            "give a column first_frame_hours"
        )
    return 0


def _rounding(hours: float) -> float:
    """A time written as 21.4 may be that of the frame at 21.35."""
    return next((0.51 / 10**places for places in (1, 2, 3) if round(hours, places) == hours), 1e-4)


def _first_frame_at(elapsed: float, hours: Mapping[int, float], rounding: float) -> float:
    nearest = min(hours, key=lambda frame: (abs(hours[frame] - elapsed), frame))
    if abs(hours[nearest] - elapsed) <= rounding:
        return nearest
    if elapsed < min(hours.values()):
        return -math.inf
    return min((frame for frame, time in hours.items() if time > elapsed), default=math.inf)
