"""Keeps the log true when file names come to be read in another way."""

import logging

from sqlite_utils import Database

from edgecount.camera.listing import Root
from edgecount.camera.names.sites import parse_path
from edgecount.ingest.new_pictures import common_site
from edgecount.ingest.refresh import Solver
from edgecount.log import embryos, observations, timelines
from edgecount.log.embryos import Embryo

logger = logging.getLogger(__name__)


def follow_site(db: Database, embryo: Embryo) -> Embryo | None:
    """Gives a recording the well and slide that its names now have. None if they are of several
    embryos, of another folder, or of one that has a recording already."""
    paths = observations.paths(db, embryo.id)
    site = common_site([parse_path(*path, embryo.rules.pattern).site for path in paths])
    if site is None or site.folder != embryo.site.folder:
        return None
    if site != embryo.site and any(
        each.root == embryo.root and each.id > embryo.id for each in embryos.at_site(db, site)
    ):
        return None
    for sequel in embryos.sequels(db, embryo):
        embryos.save(db, sequel._replace(site=site))
    return embryos.save(db, embryo._replace(site=site))


def upgrade_sites(db: Database, root: Root) -> None:
    for embryo in embryos.without_site(db):
        if not follow_site(db, embryo):
            _set_aside(db, embryo, root)


def apply_pattern(db: Database, root: Root, pattern: str | None, solver: Solver) -> None:
    """To the recordings that are still in the folder."""
    for embryo in embryos.with_other_pattern(db, root.name, pattern):
        if root.holds_any([observations.last_path(db, embryo.id)]):
            rules = embryo.rules._replace(pattern=pattern)
            if followed := follow_site(db, embryo._replace(rules=rules)):
                solver.solve(followed)
            else:
                _set_aside(db, embryo, root)


def _set_aside(db: Database, embryo: Embryo, root: Root) -> None:
    """Its pictures will be logged afresh. It goes only if that loses nothing."""
    paths = observations.paths(db, embryo.id)
    whole = embryo.root == root.name and root.holds(paths) == paths
    if whole and not timelines.frame_files(db, embryo.id) and not embryos.sequels(db, embryo):
        embryos.remove(db, embryo)
        return
    embryos.retire(db, embryo)
    logger.warning(
        "The names of %s's pictures are now read in another way. It stays in the log as it is, and "
        "those still in the folder are logged afresh.",
        embryo.name,
    )
