"""Embryos' names: the folder, then the well where it holds several, then `#2` for a later one, and
`@2` for one that is in view with the first."""

import re
from collections.abc import Collection, Sequence
from itertools import count
from pathlib import PurePosixPath

from edgecount.analysis.evidence import Evidence
from edgecount.analysis.identity.track import Track
from edgecount.analysis.identity.tracks import find
from edgecount.domain.recordings import Embryo, Site


def stem_of(root: str, site: Site, with_well: bool) -> str:
    folder = (PurePosixPath(root).name or "embryo") if site.folder == "." else site.folder
    return f"{folder}/{site.well}" if with_well and site.well else folder


def free_name(stem: str, taken: Collection[str], mark: str = "#") -> str:
    names = (f"{stem}{mark}{number}" if number > 1 else stem for number in count(1 + (mark == "@")))
    return next(name for name in names if name not in taken)


def first_name(name: str) -> str:
    """That of the first of the embryos in view together."""
    return re.sub("@[0-9]+$", "", name)


def claims(evidence: Evidence, tracks: Sequence[Track]) -> list[list[Embryo]]:
    """For each track, the saved embryos that it shows, oldest first. An embryo stays with the
    detection that it began with. One that has none takes the first track that is left."""
    found: list[list[Embryo]] = [[] for _ in tracks]
    unplaced = []
    for embryo in evidence.embryos:
        if place := embryo.spot and find(tracks, embryo.spot, evidence):
            found[place[0]].append(embryo)
        else:
            unplaced.append(embryo)
    for embryo in unplaced:
        own = [x for x, track in zip(found, tracks, strict=True) if _may_take(embryo, track)]
        # An earlier release parted frames that now carry on.
        empty = [each for each in own if not each] or (own[-1:] if not embryo.spot else [])
        for each in empty[:1]:
            each.append(embryo)
    return [sorted(each) for each in found]


def _may_take(embryo: Embryo, track: Track) -> bool:
    is_free = track.is_alone or not embryo.spot
    return is_free and any(each.recording_id == embryo.recording_id for each in track.all_pictures)


def embryos_of(
    evidence: Evidence, tracks: Sequence[Track], claimed: Sequence[Sequence[Embryo]]
) -> list[Embryo]:
    """One for each track."""
    recordings = {part.recording.id: part.recording for part in evidence.parts}
    kept = [own[0] for own in claimed if own]
    names, ids = {*evidence.names_taken, *(x.name for x in kept)}, count(evidence.next_id)
    unused = {x for x in recordings if all(x > each.id for each in evidence.embryos)}
    firsts = {x.period: own[0] for x, own in zip(tracks[::-1], claimed[::-1], strict=True) if own}
    embryos = []
    for track, own in zip(tracks, claimed, strict=True):
        recording = recordings[track.all_pictures[0].recording_id]
        if own:
            embryo = own[0]
        else:
            own_id = recording.id if recording.id in unused else next(ids)
            unused.discard(own_id)
            if beside := firsts.get(track.period):
                name = free_name(first_name(beside.name), names, "@")
                embryo = beside._replace(id=own_id, name=name)
            else:
                stem = stem_of(recording.root, recording.site, recording.named_by_well)
                embryo = Embryo(own_id, 0, free_name(stem, names), recording.settings.interval)
                firsts[track.period] = embryo
            names.add(embryo.name)
        embryos.append(embryo._replace(recording_id=recording.id, spot=track.first_spot))
    return embryos
