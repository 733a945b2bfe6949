"""Parts frames into periods, in each of which the same embryos are in view."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cmp_to_key
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from edgecount.analysis.frames.plane_table import central_first
from edgecount.analysis.frames.series import Series
from edgecount.analysis.identity.continuity import (
    COUNTED_FRAMES,
    UNSEEN_HOURS,
    Comparison,
    Sighting,
    compare,
)
from edgecount.analysis.identity.joining import hours_between, joined, numbers_carry_on
from edgecount.camera.names.days import days_between
from edgecount.domain.pictures import Picture, Planes, Status
from edgecount.domain.reasons import Reason
from edgecount.domain.recordings import RecordingSettings

_NOTICED_HOURS, _LONGEST_OUTING_HOURS = 1, 6  # with an empty well
_FEWEST_FRAMES = 3
_DAY_SLACK_MINUTES = 30

# The code of a flag, by the id of the first picture after the break that it is about.
Doubts = dict[int, str]


class Period(NamedTuple):
    series: Series
    sightings: list[Sighting]  # one for each frame
    doubts: Doubts


def first_picture(planes: Planes) -> Picture:
    return planes[min(planes)]


def sightings_in(series: Series) -> list[Sighting]:
    """Each frame's is that of the focal plane that shows most embryos, or else the most central."""
    order = central_first(set().union(*series.frames.values())) if series.frames else []
    found = (
        (x[plane].content.detections for plane in order if plane in x)
        for x in series.frames.values()
    )
    return [max(each, key=len) for each in found]


def across(before: Sequence[Sighting], after: Sequence[Sighting]) -> Comparison:
    """Takes the frames on each side of a break, in order."""
    one, other = (list(islice(filter(None, x), COUNTED_FRAMES)) for x in (reversed(before), after))
    return compare(one, other)


def find_periods(
    unbroken: Sequence[Series], folders: Mapping[int, str], settings: RecordingSettings
) -> Iterator[Period]:
    """Joins the series across which embryos carry on, and parts them where they do not. `folders`
    has each recording's."""

    def days_from(one: Series, other: Series) -> int:
        ends = [*one.frames.values()][-1:] + [*other.frames.values()][:1]
        names = [folders[first_picture(planes).recording_id] for planes in ends]
        return (days_between(*names) or 0) if len(names) == 2 else 0

    def order(one: Series, other: Series) -> int:
        """By capture time, or else by the days of their folders, or else as they were logged."""
        if all(x.recorded.origin == "utc" and x.recorded.seconds for x in (one, other)):
            return round(min(one.recorded.seconds.values()) - min(other.recorded.seconds.values()))
        return -days_from(one, other)

    found: list[Period] = []
    is_whole_day = True  # that the last period ends with, as far as can be told
    for series in sorted(unbroken, key=cmp_to_key(order)):
        period = Period(series, sightings_in(series), {})
        days = days_from(found[-1].series, series) if found else 0
        if follows := bool(found) and _carries_on(found, period, days, settings.gap_hours):
            earlier = found.pop()
            if not (days == 1 and is_whole_day) and _pause_is_unknown(earlier.series, series):
                period.doubts[_opening(series)] = "unknown-pause"
            both = joined(earlier.series, series), earlier.sightings + period.sightings
            period = Period(*both, earlier.doubts | period.doubts)
        found.append(period)
        is_whole_day = not follows or _fills_a_day(series, settings.interval.minutes)
    for period in found:
        yield from _part_at_absences(period, settings.gap_hours)


def _opening(series: Series) -> int:
    return first_picture(next(iter(series.frames.values()))).id


def _pause_is_unknown(earlier: Series, later: Series) -> bool:
    return hours_between(earlier, later) is None and not numbers_carry_on(earlier, later)


def _fills_a_day(series: Series, minutes: float | None) -> bool:
    frames = max(series.frames) - min(series.frames) + 1
    return not minutes or abs(frames * minutes - 24 * 60) <= max(minutes, _DAY_SLACK_MINUTES)


def _carries_on(earlier: Sequence[Period], later: Period, days: int, gap_hours: float) -> bool:
    """Across a break in the names. If that is in doubt, the later period notes it."""
    last = next((each for each in reversed(earlier) if any(each.sightings)), earlier[-1])
    hours = hours_between(last.series, later.series)
    if hours is not None and hours <= 0:  # They were filmed side by side.
        return False
    adjoins = last is earlier[-1] and (hours or 0) <= gap_hours
    if not any(later.sightings):  # A day may begin with bad pictures.
        return adjoins and days == 1
    found = across(last.sightings, later.sightings)
    # A day of a frame or two gives too little to compare.
    is_brief = not (_are_enough(last.sightings) and _are_enough(later.sightings))
    is_next_day = days == 1 and is_brief and any(last.sightings) and not found.falls
    if adjoins and (found.alike or is_next_day):
        return True
    if any(last.sightings) and not found.falls:
        later.doubts[_opening(later.series)] = "maybe-same"
    return False


def _part_at_absences(period: Period, gap_hours: float) -> Iterator[Period]:
    series, sightings, doubts = period
    frames, cuts = list(series.frames.values()), [0]
    for at, away_hours, empty_hours in _absences(period):
        before, after = sightings[cuts[-1] : at], sightings[at:]
        found, opening = across(before, after), first_picture(frames[at]).id
        is_long = away_hours > gap_hours
        if not is_long and (found.alike or not _are_enough(before) or not _are_enough(after)):
            continue
        # One sign of other embryos parts them, and two leave no doubt.
        was_emptied = found.one_cell and empty_hours >= _LONGEST_OUTING_HOURS
        if signs := (is_long or was_emptied) + found.falls * (found.one_cell or is_long):
            cuts.append(at)
            if signs == 1:
                doubts[opening] = "maybe-same"
        elif found.alike is None and found.one_cell and empty_hours >= _NOTICED_HOURS:
            doubts[opening] = "maybe-other"
    bounds = pairwise([*cuts, len(frames)])
    for part, (start, end) in zip(series.cut(cuts[1:]), bounds, strict=True):
        yield Period(part, sightings[start:end], doubts)


def _are_enough(sightings: Sequence[Sighting]) -> bool:
    return len(list(islice(filter(None, sightings), _FEWEST_FRAMES))) == _FEWEST_FRAMES


def _absences(period: Period) -> Iterator[tuple[int, float, float]]:
    """The index at which each ends, its hours, and those for which the well was seen empty. A drop
    that is suddenly of zygotes has been away too, if only between two frames."""
    seen = np.flatnonzero(list(map(bool, period.sightings)))
    if len(seen) < 2:
        return
    frames, hours = list(period.series.frames.values()), period.series.hours
    step = np.median(np.diff(hours))
    away = np.diff(hours[seen]) - step
    renewed = np.diff([int(_is_of_zygotes(period.sightings[at])) for at in seen]) > 0
    for at in np.flatnonzero((np.diff(seen) > 1) | (away >= UNSEEN_HOURS) | renewed).tolist():
        empty = sum(map(_is_empty, frames[seen[at] + 1 : seen[at + 1]]))
        if empty or away[at] >= UNSEEN_HOURS or renewed[at]:
            yield int(seen[at + 1]), float(away[at]), float(empty * step)


def _is_of_zygotes(drop: Sighting) -> bool:
    return len(drop) > 1 and 2 * sum(not each.scores.argmax() for each in drop) > len(drop)


def _is_empty(planes: Planes) -> bool:
    contents = (each.content for each in planes.values())
    return any(x.status is Status.NO_EMBRYO and x.reason != Reason.BLANK for x in contents)
