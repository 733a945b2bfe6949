"""The little that scoring keeps of each embryo, so that a large dataset fits in memory."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from edgecount.analysis.frames.counted import seconds_at
from edgecount.domain.arrays import Array
from edgecount.domain.events import stages_up_to, timed_by
from edgecount.domain.species import SPREAD_HOURS
from edgecount.evaluation.labelled import LabelledEmbryo
from edgecount.labels.counts import ANY_COUNT, EMPTY

Counts = NDArray[np.int8]
_OPEN = 1e6  # in hours or frames: a division that one side lacks is worse than any error


class Timing(NamedTuple):
    """An event that the labels or the model put inside the recording."""

    event: str
    true_frame: int | None
    found_frame: int | None
    true_hours: float | None
    found_hours: float | None

    @property
    def error_frames(self) -> int | None:
        if self.true_frame is None or self.found_frame is None:
            return None
        return self.found_frame - self.true_frame

    @property
    def error_hours(self) -> float | None:
        if self.true_hours is None or self.found_hours is None:
            return None
        return round(self.found_hours - self.true_hours, 4)

    @property
    def within_spread(self) -> bool | None:
        """None where that cannot be told. A division that was not found is outside it."""
        if self.true_hours is None or self.event not in SPREAD_HOURS:
            return None
        return self.error_hours is not None and is_within_spread(self.event, self.error_hours)

    @property
    def badness(self) -> float:
        if self.error_frames is None:
            return _OPEN
        return abs(self.error_frames if self.error_hours is None else self.error_hours)


class ShownFrame(NamedTuple):
    """A picture for the page of worst cases."""

    frame: int
    file: str
    thumbnail: bytes | None
    true_cells: int  # 0 where the labels do not say
    raw_cells: int
    confidence: float


@dataclass(frozen=True)
class Outcome:
    name: str
    group: str  # embryos of one patient are alike, so they are resampled together
    true: Counts  # of the frames that are scored
    raw: Counts
    smoothed: Counts
    frames: NDArray[np.int32]
    hours: Array | None
    is_recording: bool
    flagged: bool
    labelled_in_hours: bool
    timings: list[Timing]
    unscored: dict[str, int]  # frames, by the reason
    empty_wells: dict[str, int]  # how many pictures, and how many of them got a count
    worst_frame: ShownFrame | None
    worst_timing: tuple[Timing, list[ShownFrame]] | None


def is_within_spread(event: str, error_hours: float) -> bool:
    return abs(error_hours) <= SPREAD_HOURS[event]


def outcome_of(embryo: LabelledEmbryo, top: int, events: Sequence[str] = ()) -> Outcome:
    """Stages from `top` on are one class. The `events` are by default those that begin one."""
    least, most = np.minimum(embryo.spans, top).T
    raw, smoothed = np.minimum([(each.raw_stage, each.stage) for each in embryo.frames], top).T
    is_picture = np.array([frame.is_picture for frame in embryo.frames])
    empty, known = most == EMPTY.most, least == most
    scored = known & ~empty & is_picture
    numbers = np.array(embryo.numbers, np.int32)
    timed = len(embryo.hours) > 1
    hours = seconds_at(embryo.numbers, embryo.seconds) / 3600 if timed else None

    def shown_frame(index: int) -> ShownFrame:
        frame, true = embryo.frames[index], int(least[index] * known[index])
        thumbnail, found = embryo.thumbnail(index), int(raw[index])
        return ShownFrame(frame.number, frame.path.name, thumbnail, true, found, frame.confidence)

    timings = _timings(embryo, events or timed_by(stages_up_to(top)), timed)
    worst_timing = None
    if (worst := max(timings, key=lambda each: each.badness, default=None)) and worst.badness:
        # Each side's frame is shown, with the one before it.
        ends = [each for each in (worst.true_frame, worst.found_frame) if each is not None]
        at = numbers.searchsorted(ends)
        shown = np.unique(np.clip([at - 1, at], 0, len(numbers) - 1))
        worst_timing = worst, list(map(shown_frame, shown.tolist()))
    wrong = np.flatnonzero(scored & (raw != least)).tolist()
    surest = max(wrong, key=lambda index: embryo.frames[index].confidence, default=None)
    return Outcome(
        name=embryo.name,
        group=group_of(embryo.name, embryo.patient),
        true=least[scored],
        raw=raw[scored].astype(np.int8),
        smoothed=smoothed[scored].astype(np.int8),
        frames=numbers[scored],
        hours=None if hours is None else hours[scored],
        is_recording=embryo.is_recording,
        flagged=embryo.flagged,
        labelled_in_hours=embryo.labelled_in_hours,
        timings=timings,
        unscored={
            "no_label": int((~known).sum()),
            "broken_or_black": int((known & ~empty & ~is_picture).sum()),
        },
        empty_wells={"pictures": int(empty.sum()), "given_a_count": int((raw[empty] > 0).sum())},
        worst_frame=None if surest is None else shown_frame(surest),
        worst_timing=worst_timing,
    )


def group_of(name: str, patient: str) -> str:
    return f"patient {patient.casefold()}" if patient else f"embryo {name}"


def _timings(embryo: LabelledEmbryo, events: Sequence[str], timed: bool) -> list[Timing]:
    def hours(frame: int | None) -> float | None:
        if not timed or frame is None:
            return None
        return round(float(seconds_at([frame], embryo.seconds)[0] / 3600), 4)

    timings = []
    labelled = np.array(embryo.numbers)[(embryo.spans != ANY_COUNT).any(1)]
    for event in events:
        if event not in embryo.true_events or not len(labelled):
            continue
        frame, found = embryo.true_events[event], embryo.found_events.get(event)
        true = int(frame) if embryo.numbers[0] < frame <= labelled[-1] else None
        # One that is found after the labels end may well be right.
        if true is not None or (found is not None and found <= labelled[-1]):
            timings.append(Timing(event, true, found, hours(true), hours(found)))
    return timings
