"""Takes an erased embryo out of the pictures that it shares with others, as they are logged."""

from collections.abc import Mapping

from edgecount.analysis.evidence import Evidence
from edgecount.analysis.identity.continuity import COUNTED_FRAMES
from edgecount.analysis.identity.erasure import follow_among_others, is_within
from edgecount.analysis.identity.periods import Period
from edgecount.analysis.identity.tracks import periods_of
from edgecount.domain.erasures import Place
from edgecount.domain.pictures import Status
from edgecount.log import Database, erased, pictures, recordings
from edgecount.log.evidence import load_evidence

_Places = Mapping[int, Mapping[str, Place]]  # by picture id, and then by erasure


def remove_erased_detections(db: Database, recording_id: int) -> bool:
    """In this recording and those linked to it. True if any embryo was ever erased from them."""
    if erased.is_empty(db):
        return False
    linked = recordings.linked(db, recording_id)
    if not (places := erased.places_in(db, linked)):
        return False
    evidence = load_evidence(db, recording_id)
    # Pictures that were counted again, or copied, show it where it is known to be.
    if _remove(db, evidence, places):
        evidence = load_evidence(db, recording_id)
    for period in periods_of(evidence):
        _follow(db, period, places)
    _remove(db, evidence, erased.places_in(db, linked))
    return True


def _remove(db: Database, evidence: Evidence, places: _Places) -> bool:
    changed = False
    for picture in (x for part in evidence.parts for x in part.pictures if x.id in places):
        circles = [circle for circle, _ in places[picture.id].values()]
        if own := [each.number for each in picture.content.detections if is_within(each, circles)]:
            pictures.delete_detections(db, picture.id, own)
            changed = True
    return changed


def _follow(db: Database, period: Period, places: _Places) -> None:
    frames = [list(planes.values()) for planes in period.series.frames.values()]
    known = [{k: v for x in own for k, v in places.get(x.id, {}).items()} for own in frames]
    last_frames = {erasure: at for at, own in enumerate(known) for erasure in own}
    if not last_frames:
        return
    begin = max(min(last_frames.values()) - 2 * COUNTED_FRAMES, 0)
    for erasure, at, place in list(follow_among_others(period.sightings[begin:], known[begin:])):
        known[begin + at][erasure] = place
    # Each focal plane gets the frame's, though it may have come after the others.
    for own, gone in zip(frames, known, strict=True):
        for picture in own:
            if picture.content.status in (Status.BLURRED, Status.NO_EMBRYO):
                pictures.delete_thumbnails(db, picture.id)  # It shows the whole view.
            for erasure in gone.keys() - places.get(picture.id, {}).keys():
                if digest := picture.content.embryo_digest:
                    erased.add_picture(db, erasure, digest, gone[erasure])
