"""Removes what is marked as erased, and leaves the other embryos as they were."""

from collections.abc import Collection, Sequence

from edgecount.analysis.evidence import Evidence
from edgecount.analysis.identity.erasure import is_within
from edgecount.analysis.identity.naming import claims
from edgecount.analysis.identity.track import Track
from edgecount.analysis.identity.tracks import find, find_tracks
from edgecount.domain.pictures import Spot
from edgecount.domain.recordings import Embryo, Recording
from edgecount.domain.times import names_that_reach
from edgecount.ingest.erased_detections import remove_erased_detections
from edgecount.ingest.erased_frames import ANY_FOLDER, UNREAD
from edgecount.ingest.refresh import refresh
from edgecount.log import Database, corrections, embryos, erased, pictures, recordings, starts
from edgecount.log.evidence import load_evidence


def placed_evidence(db: Database, recording_id: int) -> Evidence:
    """With each embryo tied to where it is first seen, so that none moves up into a gap."""
    if not all(each.spot for each in embryos.of_linked(db, recording_id)):
        refresh(db, recording_id)
    return load_evidence(db, recording_id)


def remove_all_erased(db: Database) -> int:
    """For a log that has just been given another's erasures. Returns how many embryos went."""
    count = 0
    for recording_id in [] if erased.is_empty(db) else recordings.first_of_each_link(db):
        linked = recordings.linked(db, recording_id)
        whole, places = _marked_pictures(db, linked), erased.places_in(db, linked)
        if not (whole or places):
            continue
        evidence = load_evidence(db, recording_id) if places else placed_evidence(db, recording_id)
        tracks, gone = find_tracks(evidence), set[int]()
        for at, track in enumerate(tracks):
            # It is named after its first frame, so it goes if that is erased.
            counted = [each for each in track.frames.values() if each.detection]
            for picture, _, _, detection in counted[:1]:
                circles = [circle for circle, _ in places.get(picture.id, {}).values()]
                if picture.id in whole or (detection and is_within(detection, circles)):
                    gone.add(at)
            if not counted and whole.issuperset(each.id for each in track.all_pictures):
                gone.add(at)
        remove_erased(db, evidence, tracks, gone)
        count += len(gone)
    return count


def remove_erased(
    db: Database, evidence: Evidence, tracks: Sequence[Track], gone: Collection[int]
) -> None:
    """`gone` has the indices of the erased embryos' tracks."""

    def is_gone(spot: Spot) -> bool:
        place = find(tracks, spot, evidence)
        return place is not None and place[0] in gone

    linked, claimed = [part.recording for part in evidence.parts], claims(evidence, tracks)
    for recording in linked:
        corrections.delete_where(db, recording.id, is_gone)
    for embryo in (each for at in gone for each in claimed[at]):
        _remove_embryo(db, embryo)
    for picture_id in _marked_pictures(db, linked):
        pictures.delete(db, picture_id)
    left = [each.id for each in linked if pictures.stamps(db, each.id)]
    for recording in linked:
        if recording.id not in left:
            erased.retire_id(db, recording.id)
            recordings.remove(db, recording.id)
    if left:
        remove_erased_detections(db, left[0])
        _keep_apart(db, left[0])
        refresh(db, left[0])


def _marked_pictures(db: Database, linked: Sequence[Recording]) -> set[int]:
    found = set()
    for recording in linked:
        logged = pictures.digests(db, recording.id).items()
        own = {
            picture_id
            for picture_id, (folder, file, digest) in logged
            if erased.has(db, folder, file, digest or UNREAD)
            or erased.of_picture(db, digest, recording.id, recording.site)
        }
        # Its folder may have had another name when it was erased.
        empty = (
            x
            for x, (_, file, digest) in logged
            if erased.has(db, ANY_FOLDER, file, digest or UNREAD)
        )
        found |= own.union(empty) if own else own
    return found


def _remove_embryo(db: Database, embryo: Embryo) -> None:
    others = embryos.inseminations(db)
    own_start = {embryo.name: others.pop(embryo.name)}
    embryos.remove(db, embryo.id)
    erased.retire_id(db, embryo.id)
    for start in starts.named(db, names_that_reach(embryo.name)):
        is_only_its_own = start.name == embryo.name and not any(map(start.reaches, others))
        if start.is_held(own_start) or is_only_its_own:
            # The next embryo in its well must not inherit it, so each holder keeps its own.
            starts.remove(db, start)
            for other, time in others.items():
                if start.is_held({other: time}):
                    starts.add(db, start._replace(name=other))


def _keep_apart(db: Database, recording_id: int) -> None:
    """With nothing between them, the embryos before and after an erased one may seem to be one."""
    evidence = load_evidence(db, recording_id)
    for _, *later in filter(None, claims(evidence, find_tracks(evidence))):
        for spot in (each.spot for each in later if each.spot):
            corrections.add_identity(db, spot, spot, False, "edgecount", "One between was erased.")
