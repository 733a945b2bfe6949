"""Sorts one folder's files by the site that each name gives."""

import re
from typing import NamedTuple

from edgecount.camera.formats import is_container
from edgecount.camera.formats.decoded import Decoded
from edgecount.camera.names.numbering import FEWEST_IN_A_SERIES
from edgecount.camera.names.parse import natural_order
from edgecount.camera.names.sites import parse_path, wells_among
from edgecount.domain.pictures import Content, File
from edgecount.domain.recordings import Site


class NewPicture(NamedTuple):
    file: File
    site: Site
    among_wells: bool  # its folder holds several
    loose: bool  # it names no well, and is part of no series
    decoded: Decoded | None = None  # if it is in a container


ReadPicture = tuple[NewPicture, Content]


def sort_out(files: list[File], pattern: str | None, wanted: list[File]) -> list[NewPicture]:
    """Takes a whole listing, and some of it in numeric order. An overview of several wells or
    containers is no embryo's."""
    sites = [parse_path(file.folder, file.name, pattern).site for file in files]
    distinct = sorted(set(sites), key=lambda site: [natural_order(part) for part in site])
    several = {kind: len(wells_among(distinct, containers=kind)) > 1 for kind in (False, True)}
    few_loose = sum(site.is_nameless for site in sites) < FEWEST_IN_A_SERIES
    shared = several[False] or any(is_container(site.slide) for site in distinct)
    found = [
        NewPicture(file, site, several[is_container(site.slide)], few_loose and site.is_nameless)
        for file in wanted
        for site in [parse_path(file.folder, file.name, pattern).site]
    ]
    order = {site: at for at, site in enumerate(distinct)}
    return sorted(
        (each for each in found if not (shared and each.loose and _is_unnumbered(each.file))),
        key=lambda each: (each.loose, order[each.site]),
    )


def _is_unnumbered(file: File) -> bool:
    return not re.search("[0-9]", file.name)
