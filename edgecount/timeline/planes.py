"""Merges the focal planes of each frame into one observation."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from edgecount.records import Observation, Plane, Status


class Merged(NamedTuple):
    observations: list[Observation]  # one for each frame
    shown: list[Plane]  # whose picture stands for each frame, and gave its circle
    doubts: list[str]


def merge_planes(frames: Sequence[Mapping[Plane, Observation]]) -> Merged:
    """Takes one recording's frames in time order. The order of their planes does not matter."""
    shown = [
        min(planes, key=lambda p: (planes[p].status is not Status.COUNTED, abs(p.depth), p))
        for planes in frames
    ]
    return Merged([planes[plane] for planes, plane in zip(frames, shown, strict=True)], shown, [])
