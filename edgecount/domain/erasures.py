"""The little that is kept of an erased embryo, to tell that later frames carry on from it."""

from collections.abc import Sequence
from typing import NamedTuple

from edgecount.domain.pictures import Circle


class Outline(NamedTuple):
    """One frame, with no name and no thumbnail."""

    taken: float | None  # by its name or EXIF, on the camera's clock
    written: float
    number: int | None  # the last in its name
    cells: float | None  # None where no embryo was counted
    circle: Circle | None
    is_empty: bool = False  # The well was seen, with no embryo.
    appearance: str = ""  # in hex, and only at one cell, where no count can show the next embryo


class Ending(NamedTuple):
    last: Outline  # in which it was counted
    cells: Sequence[float]  # in its last few frames
    empty_frames: int = 0  # since then


class Erasure(NamedTuple):
    id: str  # random, so that those of two logs can be put together
    highest_id: int  # Any recording with a higher one began afterwards.
    ending: Ending | None = None  # None if another embryo had followed it, or others share its view
    place: str | None = None  # a hash of where it was last seen


class Place(NamedTuple):
    """Where an erased embryo was, in a picture that others share."""

    circle: Circle
    cells: float | None  # None if it is not to be followed into later frames
