"""One recording's embryos, with their timelines and flags."""

from collections.abc import Mapping
from typing import NamedTuple

from edgecount.analysis.corrections import apply_corrections
from edgecount.analysis.evidence import Evidence, StartHolder
from edgecount.analysis.frames.planes import Frame
from edgecount.analysis.identity.naming import embryos_of
from edgecount.analysis.identity.tracks import Track, find_tracks
from edgecount.analysis.time_zero import from_insemination
from edgecount.analysis.timeline.solve import solve
from edgecount.analysis.timeline.time_checks import check_times
from edgecount.domain.flags import Flag
from edgecount.domain.pictures import Status
from edgecount.domain.reasons import Reason
from edgecount.domain.recordings import Embryo
from edgecount.domain.timelines import Timeline
from edgecount.domain.times import CaptureTimes


class EmbryoAnalysis(NamedTuple):
    embryo: Embryo
    track: Track
    times: CaptureTimes
    timeline: Timeline | None  # None if the evidence lacks its model


def analyse_recording(evidence: Evidence) -> list[EmbryoAnalysis]:
    tracks, found = find_tracks(evidence), []
    if evidence.corrections:
        placed = {path for track in tracks for path in track.numbers}
        if any(each.path not in placed for each in evidence.corrections):
            tracks[-1].flags.append(Flag("correction-lost"))
    for embryo, track in zip(embryos_of(evidence, len(tracks)), tracks, strict=True):
        embryo = embryo._replace(model=_model_of(track, embryo.model))
        track = _keep_to_model(track, embryo.model)
        times = track.series.capture_times(embryo.interval)
        times = from_insemination(times, embryo, track, evidence)
        if (start := times.insemination) and (began := times.began):
            holder = StartHolder(embryo.id, embryo.name, True, start, began)
            evidence = evidence._replace(start_holders=[*evidence.start_holders, holder])
        timeline = _timeline(evidence, embryo, track, times)
        found.append(EmbryoAnalysis(embryo, track, times, timeline))
    return found


def _timeline(
    evidence: Evidence, embryo: Embryo, track: Track, times: CaptureTimes
) -> Timeline | None:
    flags, hours = [*track.series.flags, *times.flags, *track.flags], times.hours()
    detections = {number: each.detection for number, each in track.frames.items()}
    if not (model := evidence.models.get(embryo.model or "")):
        return None if any(detections.values()) else Timeline({}, {}, flags)

    def solved(fixed: Mapping[str, int | None]) -> Timeline:
        timeline = solve(detections, hours, model, fixed)
        return check_times(timeline._replace(flags=flags + timeline.flags), times)

    return apply_corrections(solved, evidence.corrections, track.numbers)


def _model_of(track: Track, until_now: str | None) -> str | None:
    """An embryo keeps the model that has counted it. A new one takes its newest picture's."""
    pictures = track.pictures or [picture for picture, _ in track.series.left_out]
    if any(each.model == until_now and each.content.detections for each in pictures):
        return until_now
    return max(pictures, key=lambda each: each.id).model if pictures else until_now


def _keep_to_model(track: Track, model: str | None) -> Track:
    """Sets aside each frame in which another model's scores have a part."""
    counted = (each for each in track.pictures if each.content.detections)
    foreign = {track.numbers[each.path] for each in counted if each.model != model}
    if not foreign:
        return track
    set_aside = {
        number: Frame(track.frames[number].picture, Status.OTHER_MODEL, Reason.OTHER_MODEL)
        for number in foreign
    }
    flags = [*track.flags, Flag("other-model", frame=min(foreign))]
    return track._replace(frames=track.frames | set_aside, flags=flags)
