"""Gives an embryo the insemination time that was entered for it, its well or its dish."""

from collections.abc import Sequence

from edgecount.analysis.evidence import Evidence, StartHolder
from edgecount.analysis.identity.track import Track
from edgecount.domain.flags import Flag
from edgecount.domain.recordings import Embryo
from edgecount.domain.times import CaptureTimes, Start

_LOADING_SECONDS = 12 * 3600  # wells that begin further apart were not loaded together


def from_insemination(
    times: CaptureTimes, embryo: Embryo, track: Track, evidence: Evidence
) -> CaptureTimes:
    """The times, counting from the newest start that fits."""
    if (first := times.first) is None:
        return times
    last, flags, holders = max(times.seconds), [], evidence.start_holders
    for start in (each for each in evidence.starts if each.reaches(embryo.name)):
        # The camera's own times may date frames that an interval has spaced.
        began = times.utc(first) or track.series.recorded.utc(first)
        if start.first_frame is not None:
            if (dated := track.numbers.get(start.first_path or "")) not in times.seconds:
                continue
            began = start.first_frame + times.seconds[first] - times.seconds[dated or 0]
        if began is None:
            continue
        lead = began - start.insemination
        if 0 < -lead < times.seconds[last] - times.seconds[first]:
            flags = [Flag("late-start")]
        fits = 0 <= lead <= 3600 * start.longest_lead_hours(embryo.name)
        if fits and (start.name == embryo.name or not _is_taken(start, embryo, began, holders)):
            times = times._replace(insemination=start.insemination, lead_seconds=lead)
            break
    return times._replace(flags=[*times.flags, *flags])


def _is_taken(start: Start, embryo: Embryo, began: float, holders: Sequence[StartHolder]) -> bool:
    """By an earlier embryo in its well, or by those that were loaded before it."""
    return any(
        each.same_well or (began - each.began > _LOADING_SECONDS and start.reaches(each.name))
        for each in holders
        if each.id < embryo.id and each.insemination == start.insemination
    )
