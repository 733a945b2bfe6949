"""Embryos' names: the folder, then the well where it holds several, then `#2` for a later one."""

from collections.abc import Collection
from itertools import count
from pathlib import PurePosixPath

from edgecount.analysis.evidence import Evidence
from edgecount.domain.recordings import Embryo, Site


def stem_of(root: str, site: Site, with_well: bool) -> str:
    folder = (PurePosixPath(root).name or "embryo") if site.folder == "." else site.folder
    return f"{folder}/{site.well}" if with_well and site.well else folder


def free_name(stem: str, taken: Collection[str]) -> str:
    names = (stem if number == 1 else f"{stem}#{number}" for number in count(1))
    return next(name for name in names if name not in taken)


def embryos_of(evidence: Evidence, tracks: int) -> list[Embryo]:
    """One for each track. There are fewer than before if a gap has closed with late frames."""
    recording, embryos = evidence.recording, list(evidence.embryos[:tracks])
    stem = stem_of(recording.root, recording.site, recording.named_by_well)
    ids = count(evidence.next_id)
    while len(embryos) < tracks:
        name = free_name(stem, {*evidence.names_taken, *(each.name for each in embryos)})
        own_id = next(ids) if embryos else recording.id
        embryos.append(Embryo(own_id, recording.id, name, recording.settings.interval))
    return embryos
