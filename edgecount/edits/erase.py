"""Erases an embryo: marks what is its own, so that it cannot come back, and then removes that."""

import secrets
from collections.abc import Sequence

from edgecount.analysis.evidence import Evidence
from edgecount.analysis.identity.erasure import cells_of, ending_of, frames_of
from edgecount.analysis.identity.track import Track
from edgecount.analysis.recording import track_of
from edgecount.domain.erasures import Erasure, Place
from edgecount.domain.pictures import Picture
from edgecount.domain.recordings import Embryo
from edgecount.edits.remove_erased import placed_evidence, remove_erased
from edgecount.ingest.erased_frames import mark
from edgecount.log import Database, erased, moves, pictures, recordings


def erase(db: Database, embryo: Embryo) -> None:
    evidence = placed_evidence(db, embryo.recording_id)
    tracks, at = track_of(evidence, embryo)
    track, others = tracks[at], tracks[:at] + tracks[at + 1 :]
    erasure = Erasure(secrets.token_hex(8), erased.highest_id(db))
    theirs = [picture for each in others for picture in each.all_pictures]
    is_last = _is_last(track, others)
    if not {each.id for each in theirs}.isdisjoint(each.id for each in track.pictures):
        _mark_places(db, erasure, evidence, track, is_last)
    elif is_last:
        erasure = _with_ending(db, erasure, track)
    _mark_pictures(db, erasure, evidence, track, theirs)
    erased.save(db, erasure)
    _spare_copies(db, erasure, evidence, track)
    remove_erased(db, evidence, tracks, {at})


def _mark_pictures(
    db: Database, erasure: Erasure, evidence: Evidence, track: Track, theirs: Sequence[Picture]
) -> None:
    """Every version of those that it does not share."""
    own, shared = (
        {(x.recording_id, x.path) for x in each} for each in (track.all_pictures, theirs)
    )
    still_shown = {each.content.digest for each in theirs}
    for part in evidence.parts:
        stamps = pictures.stamps(db, part.recording.id)
        for each in part.pictures:
            if (path := (each.recording_id, each.path)) not in shared and path in own:
                is_unique = each.content.digest not in still_shown
                mark(db, erasure.id if is_unique else None, each, stamps[each.id])


def _mark_places(
    db: Database, erasure: Erasure, evidence: Evidence, track: Track, is_last: bool
) -> None:
    """Where it is in every version of the pictures that it shares."""
    places: dict[str, Place] = {}
    for number, planes in track.series.frames.items():
        if detection := track.frames[number].detection:
            place = Place(detection.circle, cells_of(detection) if is_last else None)
            places |= {each.path: place for each in planes.values()}
    for last in [*places.values()][-1:]:
        places |= {each.path: Place(last.circle, None) for each, _ in track.series.left_out}
    own = {each.recording_id for each in track.all_pictures}
    shown = [x for part in evidence.parts if part.recording.id in own for x in part.pictures]
    # A picture that is left out may be a copy of a frame, whose place is the better known.
    shown = [each for each in shown if each.path in places]
    for each in sorted(shown, key=lambda each: bool(places[each.path].cells)):
        if digest := each.content.embryo_digest:
            erased.add_picture(db, erasure.id, digest, places[each.path])


def _is_last(track: Track, others: Sequence[Track]) -> bool:
    """Whether its frames go on to the end. Those of the others in a drop end in the same one."""
    if not track.first_spot:
        return False
    last = max(each.id for each in track.pictures)
    return all(picture.id <= last for each in others for picture in each.pictures)


def _with_ending(db: Database, erasure: Erasure, track: Track) -> Erasure:
    recording = recordings.with_id(db, track.pictures[-1].recording_id)
    namesakes = recordings.at_site(db, recording.site)
    if any(each.root == recording.root and each.id > recording.id for each in namesakes):
        return erasure
    own = [each for each in track.pictures if each.recording_id == recording.id]
    outlines = [each.outline for each in frames_of(own, recording.settings.pattern)]
    if not any(each.cells for each in outlines):  # Its last day had only bad pictures.
        outlines = [each.outline for each in frames_of(track.pictures, recording.settings.pattern)]
    ending = ending_of(outlines)
    erased.add_place(db, erasure.id, recording.site)
    return erasure._replace(ending=ending, place=erased.place_of(recording.root, recording.site))


def _spare_copies(db: Database, erasure: Erasure, evidence: Evidence, track: Track) -> None:
    """A lab may have copied one recording into several wells."""
    digests = {each.content.embryo_digest for each in track.all_pictures}
    holders = {x.recording_id for digest in digests for x in moves.holders(db, digest)}
    for each in holders - {part.recording.id for part in evidence.parts}:
        erased.spare(db, erasure.id, each, recordings.with_id(db, each).site)
