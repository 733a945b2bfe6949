"""From the pictures of linked recordings to one track for each embryo."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from edgecount.analysis.evidence import Evidence, Part
from edgecount.analysis.frames.planes import merge_planes
from edgecount.analysis.frames.series import Series
from edgecount.analysis.identity.breaks import split_at_breaks
from edgecount.analysis.identity.continuity import sudden_changes
from edgecount.analysis.identity.linking import Chain, link
from edgecount.analysis.identity.mixups import signs_of_mixing
from edgecount.analysis.identity.periods import Period, find_periods, first_picture
from edgecount.analysis.identity.track import Track, locate
from edgecount.domain.corrections import IdentityCorrection
from edgecount.domain.flags import Flag
from edgecount.domain.pictures import JUDGED, Detection, History, Picture, Spot, Status
from edgecount.domain.reasons import Reason

_WITH_FRAME = ("sudden-change", "maybe-exchanged", "unknown-pause")
_SAME_RADII = 0.5


def find_tracks(evidence: Evidence) -> list[Track]:
    """In the order first seen. There is always one, though it may have no frames."""
    tracks = [piece for period in periods_of(evidence) for piece in _tracks_in(period)]
    for correction in evidence.identity_corrections:
        _apply(correction, tracks, evidence)
    return [each._replace(flags=[*_flags(each, evidence), *each.flags]) for each in tracks]


def periods_of(evidence: Evidence) -> Iterator[Period]:
    unbroken = [series for part in evidence.parts for series in _series_of(part, evidence)]
    folders = {part.recording.id: part.recording.site.folder for part in evidence.parts}
    return find_periods(unbroken, folders, evidence.recording.settings)


def in_use(history: History) -> list[Picture]:
    """Each file's latest picture. A file that can no longer be read keeps its last count."""
    latest: dict[str, Picture] = {}
    for picture in history:
        if not (earlier := latest.get(path := picture.path)):
            latest[path] = picture
        elif not earlier.content.detections or picture.content.status in JUDGED:
            # A mended file was written late, so it keeps the time of the one that it replaces.
            latest[path] = picture._replace(file_time=earlier.file_time)
    return list(latest.values())


def find(tracks: Sequence[Track], spot: Spot, evidence: Evidence) -> tuple[int, int] | None:
    """As `locate`, for a spot whose picture may have been mended since."""
    if found := locate(tracks, spot):
        return found
    for part in evidence.parts:
        for path in (each.path for each in part.pictures if each.id == spot.picture_id):
            (used,) = in_use([each for each in part.pictures if each.path == path])
            return locate(tracks, spot._replace(picture_id=used.id))
    return None


def _series_of(part: Part, evidence: Evidence) -> list[Series]:
    settings = part.recording.settings
    # Gaps are measured with the interval that it began with.
    for first in [each for each in evidence.embryos if each.recording_id == part.recording.id][:1]:
        settings = settings._replace(interval=first.interval)
    return split_at_breaks(in_use(part.pictures), settings, part.time_files)


def _tracks_in(period: Period) -> Iterator[Track]:
    series, sightings, doubts = period
    ids = [first_picture(planes).id for planes in series.frames.values()]
    is_crowded = any(len(each) > 1 for each in sightings)
    chains = link(sightings) if is_crowded else [Chain()]
    for chain in chains:
        own = _narrowed(series, chain, len(chains) == 1) if is_crowded else series
        frames, flags = merge_planes(list(own.frames.values()))
        noted = doubts | {ids[at]: "maybe-exchanged" for at in chain.exchanged if chains[1:]}
        if chain.detections and _follows_a_loss(chain, chains):
            noted[ids[min(chain.detections)]] = "maybe-same"
        numbered = dict(zip(own.frames, frames, strict=True))
        track = Track(own, numbered, flags, noted, ids[0] if ids else -1, len(chains) == 1)
        counted = {at: each.detection for at, each in enumerate(frames) if each.detection}
        begun = 0
        for at, found in sudden_changes(counted, series.hours, chain.in_company):
            if found.one_cell and found.falls > 1:  # Two cells can fuse.
                earlier, track = track.cut(at - begun)
                begun = at
                yield earlier
            else:
                track.doubts.setdefault(ids[at], "sudden-change")
        yield track


def _follows_a_loss(chain: Chain, chains: list[Chain]) -> bool:
    return any(each.last_frame < min(chain.detections) for each in chains)


def _narrowed(series: Series, chain: Chain, is_alone: bool) -> Series:
    """Leaves in each picture only this embryo's detection."""

    def narrow(picture: Picture, lead: Detection | None) -> Picture:
        content = picture.content
        # In the plane that was linked, it is that very detection.
        own = [x for x in content.detections if x is lead]
        own = own or [x for x in content.detections if lead and _overlap(x, lead)]
        if not content.detections or (is_alone and lead and not own):
            return picture  # Another focal plane may show another embryo, which is flagged.
        if own:
            return picture._replace(content=replace(content, detections=(own[0],)))
        unseen = replace(content, status=Status.NO_EMBRYO, reason=Reason.UNSEEN, detections=())
        return picture._replace(content=unseen)

    frames = {
        number: {plane: narrow(each, chain.detections.get(at)) for plane, each in planes.items()}
        for at, (number, planes) in enumerate(series.frames.items())
    }
    return series._replace(frames=frames)


def _overlap(one: Detection, other: Detection) -> bool:
    return math.dist(one.circle[:2], other.circle[:2]) < _SAME_RADII * other.circle.r


def _apply(correction: IdentityCorrection, tracks: list[Track], evidence: Evidence) -> None:
    """One that no longer fits, as when the pictures have come to say the same, does nothing."""
    if not (place := find(tracks, correction.later, evidence)):
        return
    at, index = place
    if not correction.is_same:
        if any(each.detection for each in list(tracks[at].frames.values())[:index]):
            tracks[at], later = tracks[at].cut(index)
            tracks.insert(at + 1 if later.is_alone else len(tracks), later)
        return
    earlier, _ = find(tracks, correction.earlier, evidence) or place
    if earlier != at and (both := tracks[earlier].followed_by(tracks[at])):
        tracks[earlier] = both
        del tracks[at]


def _flags(track: Track, evidence: Evidence) -> Iterator[Flag]:
    for number, planes in track.series.frames.items() if track.doubts else ():
        if code := track.doubts.get(first_picture(planes).id):
            yield Flag(code, frame=number) if code in _WITH_FRAME else Flag(code)
    recordings = {each.recording_id for each in track.all_pictures}
    for part in (each for each in evidence.parts if each.recording.id in recordings):
        if part.shared_file and len(recordings) == 1:
            yield Flag("shared-picture", file=part.shared_file)
        yield from signs_of_mixing(part.pictures, track)
