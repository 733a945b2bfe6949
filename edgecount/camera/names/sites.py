"""What one path says about which embryo it shows. No other path is needed to tell."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from edgecount.camera.formats import is_container, split_name
from edgecount.camera.names.days import day_folder
from edgecount.camera.names.pattern import Fields, Pattern
from edgecount.camera.times.dates import find_day, find_time
from edgecount.domain.pictures import Plane
from edgecount.domain.recordings import Site

PLANE_WORDS = "fp|focus|focal|plane"
# What comes before a plane's number, if that is not an F.
PLANE_PREFIX = rf"(?:(?:focal|z)?[-_ ]?plane|{PLANE_WORDS})"
_PLANE_FOLDER = re.compile(
    rf"(?:^|[-_ ])(?:(?P<f>f)|z|{PLANE_PREFIX})[_ ]?(?P<depth>[-+]?\d{{1,3}})$",
    re.ASCII | re.IGNORECASE,
)
_ID = r"[-_ ]?[a-p]?\d+"
# A word that cameras also give to a whole series names a place only before another number.
_WELL = re.compile(
    rf"(?:(?<![a-z])|(?-i:(?<=[a-z])(?=[A-Z])))(?:(?:well{_ID}|well[-_ ]?[a-p](?![a-z]))"
    rf"|(?:(?:embryo|dish|plate|position){_ID}|(?:emb|pos|xy|w)[-_]?\d+)(?=\D+\d))(?!\d)",
    re.ASCII | re.IGNORECASE,
)
_PLATE_WELL = re.compile(r"(?<![A-Za-z0-9])[A-H](?:0?[1-9]|1[0-2])(?=[-_ ]\D*\d)", re.ASCII)
_SLIDE = re.compile(
    r"(?<![a-z])(?:(?:d\d{4}[-_.]\d\d[-_.]\d\d_)?s\d+_i\d+(?:_[dp])?(?=_(?:well|run))"
    r"|s\d{3,}(?=_(?:well|run))|slide[-_ ]?\d+(?=\D+\d))",
    re.ASCII | re.IGNORECASE,
)
_TIME_OF_DAY = re.compile(
    r"(?<![0-9])(?<![0-9][-.:])([01]\d|2[0-3])([-_.:])[0-5]\d\2[0-5]\d(?=\.\w+$)"
)
_DIGIT = re.compile("[0-9]")


class ParsedPath(NamedTuple):
    site: Site
    plane: Plane  # as its folder gives it; a plane in the name takes the other names to tell
    name: str  # what is left to number the frame by


@lru_cache(maxsize=2**13)
def parse_path(folder: str, file: str, pattern: str | None) -> ParsedPath:
    file, number = split_name(file)
    fields = compiled(pattern).read(joined(folder, file)) if pattern else None
    parsed = _as_described(fields) if fields else _as_cameras_name(folder, file)
    if not is_container(file):
        return parsed
    stem, _, ending = file.rpartition(".")
    stem, plane = (stem, Plane()) if fields else _without_planes(stem)
    well = fields.well if fields and (fields.well or fields.plane) else stem
    site = Site(parsed.site.folder, well, f"{parsed.site.slide}{well}.{ending}")
    return ParsedPath(site, plane if plane.folder else parsed.plane, f"{number}.{ending}")


@lru_cache
def compiled(pattern: str) -> Pattern:
    return Pattern(pattern)


def joined(folder: str, file: str) -> str:
    """Its path under the watched folder."""
    return file if folder == "." else f"{folder}/{file}"


def wells_among(sites: Iterable[Site], containers: bool) -> set[str]:
    """Containers are counted apart, so that a film of a folder's pictures does not rename them."""
    alike = (site for site in sites if is_container(site.slide) == containers)
    return {site.well.lower() for site in alike if site.well}


def _as_described(fields: Fields) -> ParsedPath:
    depth = re.search(r"-?[0-9]{1,6}", fields.plane)
    plane = Plane(int(depth[0]) if depth else 0, fields.plane)
    return ParsedPath(Site(fields.folder, fields.well, fields.slide), plane, fields.name)


def _as_cameras_name(folder: str, file: str) -> ParsedPath:
    stem = file.rpartition(".")[0]
    wells = _WELL.findall(stem) or _PLATE_WELL.findall(stem)
    # With no other number, `well_012` may as well be a frame.
    if wells and not _DIGIT.search(_WELL.sub("", stem)):
        wells = []
    slide = _SLIDE.search(stem)
    folder, plane = _without_planes(folder)
    return ParsedPath(
        Site(folder, "_".join(wells), slide[0].lower() if slide else ""),
        plane,
        _dated(folder, file),
    )


def _dated(folder: str, file: str) -> str:
    """A name that has only a time of day takes the date of its folder."""
    day = day_folder(folder)
    time = _TIME_OF_DAY.search(file) if day and find_day(day.day) else None
    if not (day and time) or find_time(file.lower()):
        return file
    return f"{file[: time.start()]}{day.day}_{file[time.start() :]}"


@lru_cache
def _without_planes(folder: str) -> tuple[str, Plane]:
    kept, plane = [], Plane()
    for part in folder.split("/"):
        if (match := _PLANE_FOLDER.search(part)) and _is_depth(match):
            plane = Plane(int(match["depth"]), f"{plane.folder}/{part}".lstrip("/"))
            part = part[: match.start()]
        kept.append(part)
    return "/".join(filter(None, kept)) or ".", plane


def _is_depth(match: re.Match[str]) -> bool:
    """F1 to F12 are the wells of a plate's row F, and planes lie some microns apart."""
    return not match["f"] or int(match["depth"]) % 15 == 0
