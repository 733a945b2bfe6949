"""Records a person's word that one embryo is two, or that two are one."""

from bisect import bisect_left

from edgecount.analysis.identity.track import Track, locate
from edgecount.analysis.identity.tracks import find, find_tracks
from edgecount.analysis.recording import track_of
from edgecount.domain.pictures import Spot
from edgecount.domain.recordings import Embryo
from edgecount.errors import EditError
from edgecount.ingest.links import link_afresh
from edgecount.ingest.refresh import refresh
from edgecount.log import Database, corrections, embryos, erased, models, pictures, recordings
from edgecount.log.evidence import load_evidence


def split(db: Database, name: str, frame: int, author: str, why: str | None) -> list[str]:
    """Another embryo begins at this frame. Returns the two names."""
    embryo = _editable(db, name)
    tracks, at = track_of(load_evidence(db, embryo.recording_id), embryo)
    spots = dict(tracks[at].spots())
    counted = list(spots)
    if len(counted) < 2:
        raise EditError(f"{embryo.name} has too few counted frames to split.")
    if frame not in tracks[at].frames or not counted[0] < frame <= counted[-1]:
        raise EditError(
            f"Each embryo needs a counted frame. Give one of {embryo.name}'s frames from "
            f"{counted[0] + 1} to {counted[-1]}."
        )
    # Frames with no embryo, such as those of an empty well, stay with the earlier one.
    first = bisect_left(counted, frame)
    earlier, later = spots[counted[first - 1]], spots[counted[first]]
    corrections.add_identity(db, earlier, later, False, author, why)
    return _names_at(db, earlier, later)


def merge(db: Database, names: tuple[str, str], author: str, why: str | None) -> list[str]:
    """One carries on from the other. Returns the name that it keeps, which is the older."""
    one, other = sorted(_editable(db, name) for name in names)
    if one == other:
        raise EditError(f"Both names are {one.name}'s. Give two embryos.")
    if one.model != other.model:
        raise EditError(f"Different models counted {one.name} and {other.name}. Recount one first.")
    spots = [_spots(db, each) for each in (one, other)]
    recordings.link(db, one.recording_id, other.recording_id)
    tracks = find_tracks(load_evidence(db, one.recording_id))
    earlier, later = sorted(spots, key=lambda own: _order(tracks, own[0]))
    ends = [tracks[place[0]] for x in (earlier[-1], later[0]) if (place := locate(tracks, x))]
    # Now that they are analysed together, the pictures may have made them one already.
    if len(ends) < 2 or not (ends[0] is ends[1] or ends[0].followed_by(ends[1])):
        raise EditError(
            f"{one.name} and {other.name} were filmed at the same time, so they cannot be one. "
            "If they changed places, first split both at that frame."
        )
    corrections.add_identity(
        db, earlier[-1], later[0], True, author, why, embryos.label_of(db, other.id)
    )
    erased.retire_id(db, other.id)
    return _names_at(db, earlier[-1])


def undo(db: Database, name: str, is_merge: bool, author: str) -> list[str]:
    """Takes back the embryo's latest split or merge. Returns the names of those it concerned."""
    embryo = _editable(db, name)
    evidence = load_evidence(db, embryo.recording_id)
    tracks, at = track_of(evidence, embryo)
    for each in reversed(evidence.identity_corrections):
        places = (find(tracks, spot, evidence) for spot in (each.earlier, each.later))
        if each.is_same == is_merge and any(place and place[0] == at for place in places):
            corrections.undo(db, each, author)
            link_afresh(db, embryo.recording_id)
            names = _names_at(db, each.earlier, each.later)
            for other in set(names) - {embryo.name} if each.label else ():
                _give_back(db, each.label or "", embryo, embryos.named(db, other))
            return names
    raise EditError(f"{embryo.name} has no {'merge' if is_merge else 'split'} to undo.")


def _give_back(db: Database, label: str, merged: Embryo, other: Embryo) -> None:
    labels = (embryos.label_of(db, merged.id) or "").split(embryos.LABELS_JOINED_BY)
    if label in labels:
        labels.remove(label)
        embryos.set_label(db, merged, embryos.LABELS_JOINED_BY.join(labels))
        embryos.set_label(db, other, label)


def _names_at(db: Database, *spots: Spot) -> list[str]:
    """Of the embryos at these spots, once their recordings are analysed again."""
    names = []
    for spot in spots:
        (picture,) = pictures.with_ids(db, [spot.picture_id]).values()
        found = refresh(db, picture.recording_id)
        if place := locate([each.track for each in found], spot):
            names.append(found[place[0]].embryo.name)
    return names


def _spots(db: Database, embryo: Embryo) -> list[Spot]:
    tracks, at = track_of(load_evidence(db, embryo.recording_id), embryo)
    if not (spots := [spot for _, spot in tracks[at].spots()]):
        raise EditError(f"{embryo.name} has no counted frame. `edgecount status` says why.")
    return spots


def _order(tracks: list[Track], spot: Spot) -> tuple[int, int]:
    """Tracks are in order of time: the first that has the spot's picture, and where in it."""
    indices = [each.index_of(spot.picture_id) for each in tracks]
    first = next((at for at, index in enumerate(indices) if index is not None), 0)
    return first, indices[first] or 0


def _editable(db: Database, name: str) -> Embryo:
    embryo = embryos.named(db, name)
    if embryo.model and not models.for_timing(db, [embryo.model]):
        raise EditError(f"The log has no copy of {embryo.model}. Recount it first.")
    return embryo
