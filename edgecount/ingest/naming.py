"""Embryos' names: the folder, then the well where it holds several, then `#2` for a later one."""

import logging
import re
from itertools import count
from pathlib import PurePosixPath

from sqlite_utils import Database

from edgecount.camera.formats.video import is_video
from edgecount.camera.names.sites import wells_among
from edgecount.domain.recordings import Site
from edgecount.log import embryos, starts
from edgecount.log.embryos import Embryo

logger = logging.getLogger(__name__)


def stem_of(root: str, site: Site, with_well: bool) -> str:
    folder = (PurePosixPath(root).name or "embryo") if site.folder == "." else site.folder
    return f"{folder}/{site.well}" if with_well and site.well else folder


def numbered(stem: str, number: int) -> str:
    return stem if number == 1 else f"{stem}#{number}"


def name_newcomer(db: Database, root: str, site: Site, among_wells: bool) -> str:
    """A second well in a folder also gives the first its well's name."""
    neighbours = embryos.in_folder(db, root, site.folder)
    video = is_video(site.slide)
    alike = [each for each in neighbours if is_video(each.site.slide) == video]
    together = [site, *(each.site for each in alike if video or each.site.slide == site.slide)]
    several = among_wells or len(wells_among(together, video)) > 1
    plain = [each for each in alike if each.site.well and not _has_well(each)]
    if several:
        for first in plain:
            for each in embryos.members(db, first):
                name = _free(db, stem_of(root, each.site, with_well=True))
                logger.warning("Its folder holds several wells, so %s is now %s.", each.name, name)
                embryos.save(db, each._replace(name=name))
                starts.rename(db, each.name, name)
    beside_pictures = video and len(alike) < len(neighbours)
    stem = stem_of(root, site, several or beside_pictures or any(map(_has_well, alike)))
    if (name := _free(db, stem)) != stem:
        logger.warning("Another recording has begun under a used name. It is %s.", name)
    return name


def name_successor(db: Database, earlier: Embryo) -> str:
    name = _free(db, stem_of(earlier.root, earlier.site, _has_well(earlier)))
    logger.warning("Another embryo has followed %s. It is %s.", earlier.name, name)
    return name


def _has_well(embryo: Embryo) -> bool:
    ending = rf"/{re.escape(embryo.site.well)}(#[0-9]+)?"
    begins = "[^/]*" if embryo.site.folder == "." else re.escape(embryo.site.folder)
    return bool(re.fullmatch(begins + ending, embryo.name, re.IGNORECASE))


def _free(db: Database, stem: str) -> str:
    names = (numbered(stem, number) for number in count(1))
    return next(name for name in names if not embryos.is_taken(db, name))
