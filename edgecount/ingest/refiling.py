"""Keeps the log true when files are renamed, or their names come to be read in another way."""

import logging
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress

from edgecount.analysis.identity.naming import first_name, free_name, stem_of
from edgecount.analysis.identity.recordings import common_site
from edgecount.camera.formats import is_container
from edgecount.camera.formats.decoded import RejectedPictureError, digest_of, read_file
from edgecount.camera.listing import Root
from edgecount.camera.names.parse import natural_order, parse
from edgecount.camera.names.sites import parse_path, wells_among
from edgecount.domain.pictures import File, Stamp
from edgecount.domain.recordings import Recording, Site
from edgecount.ingest.camera import Camera
from edgecount.ingest.refresher import Refresher
from edgecount.log import Database, embryos, pictures, queries, recordings, starts

logger = logging.getLogger(__name__)
# A rename keeps both the stamp and the digest.
Identity = tuple[Stamp, str | None]


def follow_site(db: Database, recording: Recording) -> bool:
    """Saves a recording with the well and slide that its names now have, unless they are of
    several embryos, of another folder, or of a site that has a later recording."""
    paths = pictures.paths(db, recording.id)
    site = common_site([parse_path(*path, recording.settings.pattern).site for path in paths])
    if site is None or site.folder != recording.site.folder:
        return False
    others = recordings.at_site(db, site) if site != recording.site else []
    if any(each.root == recording.root and each.id > recording.id for each in others):
        return False
    by_well = recording.named_by_well and site.well == recording.site.well
    recordings.save(db, recording._replace(site=site, named_by_well=by_well))
    return True


def apply_pattern(db: Database, camera: Camera, refresh: Refresher) -> None:
    """To the recordings that are still in the folder."""
    root, pattern = camera.root, camera.settings.pattern
    for recording in recordings.with_other_pattern(db, root.name, pattern):
        if root.holds_any([pictures.last_path(db, recording.id)]):
            settings = recording.settings._replace(pattern=pattern)
            if follow_site(db, recording._replace(settings=settings)):
                refresh(recording.id)
            else:
                _set_aside(db, recording.id, root)


def _set_aside(db: Database, recording_id: int, root: Root) -> None:
    """Its pictures will be logged afresh. It goes only if that loses nothing."""
    paths = pictures.paths(db, recording_id)
    first, *others = embryos.of_linked(db, recording_id)
    if root.holds(paths) == paths and not queries.frame_files(db, first.id) and not others:
        recordings.remove(db, recording_id)
        return
    recordings.retire(db, recording_id)
    logger.warning(
        "The names of %s's pictures are now read in another way. It stays in the log as it is, and "
        "those still in the folder are logged afresh.",
        first.name,
    )


def name_by_well(db: Database, site: Site, neighbours: list[Recording], among_wells: bool) -> bool:
    """For a new recording. A second well in a folder also gives the first its well's name."""
    container = is_container(site.slide)
    alike = [each for each in neighbours if is_container(each.site.slide) == container]
    together = [site, *(each.site for each in alike if container or each.site.slide == site.slide)]
    several = among_wells or len(wells_among(together, container)) > 1
    for recording in alike if several else ():
        if recording.site.well and not recording.named_by_well:
            _rename(db, recording)
    beside_pictures = container and len(alike) < len(neighbours)
    return bool(site.well) and (several or beside_pictures or any(x.named_by_well for x in alike))


def _rename(db: Database, recording: Recording) -> None:
    recordings.save(db, recording._replace(named_by_well=True))
    stem = stem_of(recording.root, recording.site, with_well=True)
    firsts: dict[str, str] = {}
    for embryo in embryos.of_recording(db, recording.id):
        first = first_name(embryo.name)
        new = firsts.setdefault(
            first, free_name(stem, {*embryos.names_from(db, stem), *firsts.values()})
        )
        name = new + embryo.name.removeprefix(first)
        logger.warning("Its folder holds several wells, so %s is now %s.", embryo.name, name)
        embryos.save(db, embryo._replace(name=name))
        starts.rename(db, embryo.name, name)


def find_renames(logged: Mapping[str, Identity], files: Sequence[File]) -> dict[str, str]:
    """The new name of each logged file that has moved within this listing of its folder."""
    stamps = {file.name: file.stamp for file in files}
    left: dict[Identity, list[str]] = defaultdict(list)
    for name, identity in logged.items():
        if stamps.get(name) != identity[0]:
            left[identity].append(name)
    # Hard links to one picture come and go as a camera purges, and so prove nothing.
    copies = Counter(logged.values())
    unique = [identity for identity in left if copies[identity] == 1]
    if not unique:
        return {}
    arrived: dict[Identity, list[str]] = defaultdict(list)
    wanted = {stamp for stamp, _ in left}
    for file in files:
        in_place = file.name in logged and logged[file.name][0] == file.stamp
        if file.stamp in wanted and not in_place:
            with suppress(RejectedPictureError):
                arrived[file.stamp, digest_of(read_file(file.path))].append(file.name)
    if not any(len(arrived[identity]) == 1 for identity in unique):
        return {}
    renames: dict[str, str] = {}
    for identity, old in left.items():
        if len(new := arrived[identity]) == len(old):
            renames.update(zip(sorted(old, key=natural_order), new, strict=True))
    return renames


def keeps_whole(renames: Mapping[str, str], recording: Set[str], present: Set[str]) -> bool:
    """Whether a recording's files can take their new names without upsetting its deleted frames,
    which would be displaced, or left behind under another numbering."""
    moving = {old: new for old, new in renames.items() if old in recording}
    staying = recording - moving.keys()
    if not staying.isdisjoint(moving.values()):
        return False
    before, after = parse(recording), parse([*staying, *moving.values()])
    altered = {before[old].words for old, new in moving.items() if before[old] != after[new]}
    return not any(before[name].words in altered for name in staying - present)
