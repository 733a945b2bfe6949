"""Whether embryos' names include their wells."""

import logging

from sqlite_utils import Database

from edgecount.analysis.identity.naming import free_name, stem_of
from edgecount.camera.formats import is_container
from edgecount.camera.names.sites import wells_among
from edgecount.domain.recordings import Recording, Site
from edgecount.log import embryos, recordings, starts

logger = logging.getLogger(__name__)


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
    for embryo in embryos.of_recording(db, recording.id):
        name = free_name(stem, embryos.names_from(db, stem))
        logger.warning("Its folder holds several wells, so %s is now %s.", embryo.name, name)
        embryos.save(db, embryo._replace(name=name))
        starts.rename(db, embryo.name, name)
