"""Links recordings across which an embryo may carry on. Their analysis then decides if it does."""

from collections.abc import Iterator

from edgecount.analysis.identity.continuity import COUNTED_FRAMES, Sighting
from edgecount.analysis.identity.recordings import carries_on_unnamed, may_carry_on
from edgecount.camera.names.days import days_between
from edgecount.domain.recordings import Recording
from edgecount.ingest.refresh import refresh
from edgecount.log import Database, adjoining, corrections, pictures, recordings

_MOST_DAYS = 2


def link_afresh(db: Database, recording_id: int) -> None:
    """Drops the links that nothing calls for any more, as after a merge is undone."""
    merges = [each for each in corrections.of_identity(db, recording_id) if each.is_same]
    ids = recordings.unlink(db, recording_id)
    for each in merges:
        shown = pictures.with_ids(db, [each.earlier.picture_id, each.later.picture_id])
        recordings.link(db, *(shown[x.picture_id].recording_id for x in (each.earlier, each.later)))
    for own in ids:
        refresh(db, own)
        if link_adjoining(db, own):
            refresh(db, own)


def link_adjoining(db: Database, recording_id: int) -> bool:
    """Takes one that has just been analysed. True if it gained a link."""
    recording = recordings.with_id(db, recording_id)
    linked, gained = {each.id for each in recordings.linked(db, recording_id)}, False
    named = dict(_named_to_follow(recording, adjoining.by_name(db, recording)))
    for pair in dict.fromkeys([*named, *adjoining.by_time(db, recording)]):
        # A copy of its folders adjoins it too.
        if linked.issuperset(pair) or (
            pair not in named and adjoining.were_side_by_side(db, *pair)
        ):
            continue
        sides = _sightings(db, pair[0], last=True), _sightings(db, pair[1], last=False)
        if may_carry_on(*sides, named[pair]) if pair in named else carries_on_unnamed(*sides):
            recordings.link(db, *pair)
            gained = True
    return gained


def _named_to_follow(
    own: Recording, others: list[Recording]
) -> Iterator[tuple[tuple[int, int], bool]]:
    """The ids of the earlier and the later, and whether their folders are of different days."""
    earlier = [each for each in others if each.site.folder == own.site.folder and each.id < own.id]
    for other in earlier[-1:]:
        yield (other.id, own.id), False
    for other in others:
        if 0 < abs(days := days_between(other.site.folder, own.site.folder) or 0) <= _MOST_DAYS:
            yield ((other.id, own.id) if days > 0 else (own.id, other.id)), True


def _sightings(db: Database, recording_id: int, last: bool) -> list[Sighting]:
    found = adjoining.counted_pictures(db, recording_id, COUNTED_FRAMES, last)
    return [each.content.detections for each in found if each.content.detections]
