"""Reads a file that holds a series of pictures, with the same limits whatever its format."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, BinaryIO

from numpy.typing import NDArray

from edgecount.camera.formats import FORMATS, decoded
from edgecount.camera.formats.decoded import Decoded, RejectedPictureError, unreadable
from edgecount.domain.pictures import Status
from edgecount.domain.reasons import Reason

MAX_PICTURES = 100_000


class Container(ABC):
    """One open file. Its header gives these:"""

    width: int
    height: int
    length: int

    @abstractmethod
    def __init__(self, file: BinaryIO) -> None:
        """Raises `unreadable(...)` if the file is not in this format."""

    @abstractmethod
    def read(self) -> NDArray[Any] | None:
        """The next picture in grey, or None if there is none or it is damaged."""

    @abstractmethod
    def close(self) -> None: ...


def pictures_in(path: str) -> Iterator[tuple[Decoded, bool]]:
    """Each picture, and whether it is the last. There is always one, if only to give a reason."""
    try:
        with _opened(path) as container:
            pixels, read = container.read(), 0
            while pixels is not None:
                _check_length(read := read + 1)
                following = container.read()
                # A decoder may paint over what the picture at a cut lacks.
                if following is None and not 0 < container.length <= read:
                    break
                yield decoded.from_pixels(pixels), following is None
                if (pixels := following) is None:
                    return
            raise unreadable(Reason.CUT_SHORT)
    except RejectedPictureError as rejection:
        yield Decoded(rejection), True


def length_of(path: str) -> int:
    """By its header. One that cannot be read still stands for one picture."""
    with suppress(RejectedPictureError), _opened(path) as container:
        return max(container.length, 1)
    return 1


@contextmanager
def _opened(path: str) -> Iterator[Container]:
    reader = next(each.reader for each in FORMATS if path.lower().endswith(each.suffixes))
    try:
        with Path(path).open("rb") as file, closing(resolve_name(reader)(file)) as container:
            decoded.check_size(container.width, container.height)
            _check_length(container.length)
            yield container
    except OSError as error:
        raise unreadable(error) from error


def _check_length(pictures: int) -> None:
    if pictures > MAX_PICTURES:
        reason = f"it has over {MAX_PICTURES:,} frames, the limit"
        raise RejectedPictureError(Status.TOO_LARGE, reason)
