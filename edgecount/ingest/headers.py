"""Stands in for a detector in the dry run. It takes each picture to show an embryo of its own."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from edgecount.camera.formats.container import length_of
from edgecount.camera.formats.decoded import Decoded, RejectedPictureError
from edgecount.camera.formats.still import read_header
from edgecount.domain.pictures import Content, Status


def assume_embryo(source: str | Decoded) -> Content:
    if isinstance(source, Decoded):
        return Content(Status.COUNTED, digest=source.digest)
    taken = None
    with suppress(OSError, RejectedPictureError), Path(source).open("rb") as file:
        taken = read_header(file)[1]
    return Content(Status.COUNTED, digest=ascii(source), taken=taken)


def assume_pictures_in(path: str) -> Iterator[tuple[Decoded, bool]]:
    length = length_of(path)
    for number in range(1, length + 1):
        yield Decoded(np.empty((0, 0), np.uint8), f"{path!a}#{number}"), number == length
