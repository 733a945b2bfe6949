"""The embryos of a recording and any linked to it, with their timelines and flags."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from edgecount.analysis.corrections import apply_corrections
from edgecount.analysis.evidence import Evidence, StartHolder
from edgecount.analysis.frames.planes import Frame
from edgecount.analysis.identity.naming import claims, embryos_of
from edgecount.analysis.identity.track import Track
from edgecount.analysis.identity.tracks import find, find_tracks
from edgecount.analysis.time_zero import from_insemination
from edgecount.analysis.timeline.solve import solve
from edgecount.analysis.timeline.time_checks import check_times
from edgecount.domain.corrections import Correction
from edgecount.domain.flags import Flag
from edgecount.domain.pictures import Status
from edgecount.domain.reasons import Reason
from edgecount.domain.recordings import Embryo
from edgecount.domain.species import species_named
from edgecount.domain.timelines import Timeline
from edgecount.domain.times import CaptureTimes
from edgecount.errors import EditError


class EmbryoAnalysis(NamedTuple):
    embryo: Embryo
    track: Track
    times: CaptureTimes
    timeline: Timeline | None  # None if the evidence lacks its model
    absorbed: Sequence[Embryo] = ()  # saved as others, and now known to be this one


def analyse_recording(evidence: Evidence) -> list[EmbryoAnalysis]:
    tracks, found = find_tracks(evidence), list[EmbryoAnalysis]()
    claimed, corrections = claims(evidence, tracks), _share_corrections(evidence, tracks)
    for at, embryo in enumerate(embryos_of(evidence, tracks, claimed)):
        embryo = embryo._replace(model=_model_of(tracks[at], embryo.model))
        track = _keep_to_model(tracks[at], embryo.model)
        holders = [*evidence.start_holders, *_start_holders(found, track)]
        times = track.series.capture_times(embryo.interval)
        times = from_insemination(times, embryo, track, evidence._replace(start_holders=holders))
        timeline = _timeline(evidence, embryo, track, times, corrections[at])
        found.append(EmbryoAnalysis(embryo, track, times, timeline, claimed[at][1:]))
    return found


def track_of(evidence: Evidence, embryo: Embryo) -> tuple[list[Track], int]:
    """All the tracks, and the index of this saved embryo's."""
    tracks = find_tracks(evidence)
    ids = [{each.id for each in own} for own in claims(evidence, tracks)]
    for at in (at for at, own in enumerate(ids) if embryo.id in own):
        return tracks, at
    raise EditError(f"The frames of {embryo.name} have changed. Run `watch`, and try again.")


def _share_corrections(
    evidence: Evidence, tracks: list[Track]
) -> list[list[tuple[Correction, int]]]:
    """Each track's, with their frames."""
    shares: list[list[tuple[Correction, int]]] = [[] for _ in tracks]
    for each in evidence.corrections:
        if place := find(tracks, each.spot, evidence):
            shares[place[0]].append((each, list(tracks[place[0]].frames)[place[1]]))
    if sum(map(len, shares)) < len(evidence.corrections):
        tracks[-1].flags.append(Flag("correction-lost"))
    return shares


def _start_holders(earlier: Sequence[EmbryoAnalysis], track: Track) -> list[StartHolder]:
    """Embryos that are in view together share a start."""
    return [
        StartHolder(embryo.id, embryo.name, True, start, began)
        for embryo, own, times, *_ in earlier
        if own.period != track.period and (start := times.insemination) and (began := times.began)
    ]


def _timeline(
    evidence: Evidence,
    embryo: Embryo,
    track: Track,
    times: CaptureTimes,
    corrections: Sequence[tuple[Correction, int]],
) -> Timeline | None:
    flags, hours = [*track.series.flags, *times.flags, *track.flags], times.hours()
    detections = {number: each.detection for number, each in track.frames.items()}
    if not (model := evidence.models.get(embryo.model or "")):
        return None if any(detections.values()) else Timeline({}, {}, flags)

    own = next(each for each, *_ in evidence.parts if each.id == embryo.recording_id)
    species = species_named(own.settings.species)

    def solved(fixed: Mapping[str, int | None]) -> Timeline:
        timeline = solve(detections, hours, model, fixed, species)
        return check_times(timeline._replace(flags=flags + timeline.flags), times, species)

    return apply_corrections(solved, corrections)


def _model_of(track: Track, until_now: str | None) -> str | None:
    """An embryo keeps the model that has counted it. A new one takes its newest picture's."""
    pictures = track.pictures or track.all_pictures
    if any(each.model == until_now and each.content.detections for each in pictures):
        return until_now
    return max(pictures, key=lambda each: each.id).model if pictures else until_now


def _keep_to_model(track: Track, model: str | None) -> Track:
    """Sets aside each frame in which another model's scores have a part."""
    foreign = {
        number
        for number, planes in track.series.frames.items()
        if any(each.model != model and each.content.detections for each in planes.values())
    }
    if not foreign:
        return track
    set_aside = {
        number: Frame(track.frames[number].picture, Status.OTHER_MODEL, Reason.OTHER_MODEL)
        for number in foreign
    }
    flags = [*track.flags, Flag("other-model", frame=min(foreign))]
    return track._replace(frames=track.frames | set_aside, flags=flags)
