"""One embryo's frames, and the ways to part and join them."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from edgecount.analysis.frames.planes import Frame
from edgecount.analysis.frames.series import Series
from edgecount.analysis.identity.joining import hours_between, joined
from edgecount.analysis.identity.periods import Doubts, first_picture
from edgecount.domain.flags import Flag
from edgecount.domain.pictures import Picture, Spot


class Track(NamedTuple):
    series: Series  # whose pictures have no other embryo's detections
    frames: dict[int, Frame]  # by number, in order
    flags: list[Flag]
    doubts: Doubts  # They may include other tracks'.
    period: int  # Embryos that are in view together have the same.
    is_alone: bool = True

    @property
    def pictures(self) -> list[Picture]:
        """Of its frames, in every plane."""
        return [each for planes in self.series.frames.values() for each in planes.values()]

    @property
    def all_pictures(self) -> list[Picture]:
        return self.pictures + [picture for picture, _ in self.series.left_out]

    @property
    def numbers(self) -> dict[str, int]:
        """The frame of each picture by its path, or the first if a path was used again."""
        frames = reversed(self.series.frames.items())
        return {each.path: number for number, planes in frames for each in planes.values()}

    @property
    def first_spot(self) -> Spot | None:
        return next((spot for _, spot in self.spots()), None)

    def spots(self) -> Iterator[tuple[int, Spot]]:
        """Where it is in each frame that was counted, with that frame's number."""
        for number, (picture, _, _, detection) in self.frames.items():
            if detection:
                yield number, Spot(picture.id, *detection.circle[:2])

    def index_of(self, picture_id: int) -> int | None:
        """Among its frames."""
        for index, planes in enumerate(self.series.frames.values()):
            if any(each.id == picture_id for each in planes.values()):
                return index
        return None

    def cut(self, index: int) -> tuple["Track", "Track"]:
        """Parts it before this frame. That answers any doubt about that place."""
        earlier, later = self.series.cut([index])
        frames, opening = list(self.frames.values()), first_picture(later.frames[min(later.frames)])
        doubts = {key: code for key, code in self.doubts.items() if key != opening.id}
        one, other = (
            self._replace(
                series=series, frames=dict(zip(series.frames, own, strict=True)), doubts=doubts
            )
            for series, own in ((earlier, frames[:index]), (later, frames[index:]))
        )
        return one, other._replace(period=opening.id) if self.is_alone else other

    def followed_by(self, later: "Track") -> "Track | None":
        """None if they were both in view at one time."""
        if not (spot := later.first_spot):
            return None
        earlier = self
        if (index := self.index_of(spot.picture_id)) is not None:
            if any(each.detection for each in list(self.frames.values())[index:]) or not index:
                return None
            start = later.index_of(spot.picture_id)
            earlier, later = self.cut(index)[0], later.cut(start)[1] if start else later
        elif not {x.id for x in self.pictures}.isdisjoint(x.id for x in later.pictures):
            return None
        if (hours := hours_between(earlier.series, later.series)) is not None and hours < 0:
            return None
        series = joined(earlier.series, later.series)
        frames = [*earlier.frames.values(), *later.frames.values()]
        doubts = earlier.doubts | later.doubts
        doubts.pop(first_picture(next(iter(later.series.frames.values()))).id, None)
        flags = earlier.flags + [flag for flag in later.flags if flag not in earlier.flags]
        own = dict(zip(series.frames, frames, strict=True))
        return earlier._replace(series=series, frames=own, flags=flags, doubts=doubts)


def locate(tracks: Sequence[Track], spot: Spot) -> tuple[int, int] | None:
    """The index of the track that it points at, and that of the frame in it."""
    found = []
    for at, track in enumerate(tracks):
        if (index := track.index_of(spot.picture_id)) is not None:
            found.append((_radii_from(track, index, spot), at, index))
    distance, at, index = min(found, default=(math.inf, 0, 0))
    return (at, index) if distance < 1 else None


def _radii_from(track: Track, index: int, spot: Spot) -> float:
    """In that frame, or else in the counted ones on either side of it."""
    if spot.x is None or spot.y is None:
        return 0
    frames = list(track.frames.values())
    sides = frames[index:], frames[index::-1]
    nearest = (next((x.detection for x in side if x.detection), None) for side in sides)
    circles = [each.circle for each in nearest if each]
    return min((math.dist(x[:2], (spot.x, spot.y)) / x.r for x in circles), default=math.inf)
