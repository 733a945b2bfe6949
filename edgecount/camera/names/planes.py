"""Finds the pictures of one moment in different focal planes, and gives them one name."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from edgecount.camera.names.parse import parse
from edgecount.camera.names.sites import PLANE_PREFIX, PLANE_WORDS, ParsedPath
from edgecount.domain.pictures import Plane

# A Z straight after a time means UTC.
_PLANE = re.compile(
    rf"[-_ ]?(?<![a-z])(?:(?P<f>f)|z(?!(?<=\dz)\D)|{PLANE_PREFIX})"
    r"[_ ]?(?P<depth>[-+]?\d{1,3})(?!\d)",
    re.ASCII | re.IGNORECASE,
)
_MAYBE_PLANE = re.compile(rf"(?:f|z|{PLANE_WORDS})[_ ]?[-+]?\d")  # many times as fast
_SWEEP_SECONDS = 90  # a camera takes all the planes of a frame within this


class FramePlane(NamedTuple):
    name: str  # the same for each plane of a frame
    plane: Plane


def group_planes(parsed: Mapping[str, ParsedPath]) -> dict[str, FramePlane]:
    """Takes and returns one recording's pictures, by path."""
    placed = {path: FramePlane(one.name, one.plane) for path, one in parsed.items()}
    placed |= _planes_in_names(placed)
    if len({each.plane for each in placed.values()}) < 2:
        return placed
    names = parse({each.name for each in placed.values()})
    first, planes = "", set[Plane]()
    for path, (name, plane) in sorted(
        placed.items(),
        key=lambda each: (*names[each[1].name][:2], names[each[1].name].seconds, each),
    ):
        same = first and names[name][:2] == names[first][:2] and plane not in planes
        if not same or names[name].seconds - names[first].seconds > _SWEEP_SECONDS:
            first, planes = name, set()
        planes.add(plane)
        placed[path] = FramePlane(first, plane)
    return placed


def _planes_in_names(placed: Mapping[str, FramePlane]) -> dict[str, FramePlane]:
    if not _MAYBE_PLANE.search("/".join(name for name, _ in placed.values()).lower()):
        return {}
    found = {}
    only_f = True
    for path, (name, plane) in placed.items():
        if match := _PLANE.search(name):
            bare = (name[: match.start()] + name[match.end() :]).lstrip("-_ ")
            if re.search("[0-9]", bare.rpartition(".")[0]):
                found[path] = FramePlane(bare, Plane(int(match["depth"]), plane.folder))
                only_f &= bool(match["f"])
    depths = {each.plane.depth for each in found.values()}
    # After an F, a number is more often the frame's.
    in_microns = all(depth % 15 == 0 for depth in depths)
    repeated = min(depths, default=1) <= 0 and 2 * len(depths) <= len(found)
    return found if not only_f or in_microns or repeated else {}
