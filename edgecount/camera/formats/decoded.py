"""What every reader gives: 8-bit grey pixels, or the reason why not."""

import hashlib
import stat
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from edgecount.domain.arrays import Grey
from edgecount.domain.pictures import Status
from edgecount.domain.reasons import in_words

MAX_MEGAPIXELS = 100
MAX_MEGABYTES = 400
MAX_ELONGATION = 8


class RejectedPictureError(Exception):
    """One picture cannot be used. This is logged, and stops nothing."""

    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(status, reason)
        self.status, self.reason = status, reason

    def __str__(self) -> str:
        return in_words(self.reason) or ""


class Decoded(NamedTuple):
    pixels: Grey | RejectedPictureError
    digest: str | None = None
    taken: str | None = None


def unreadable(cause: str | OSError) -> RejectedPictureError:
    reason = cause if isinstance(cause, str) else str(cause.strerror).lower()
    return RejectedPictureError(Status.UNREADABLE, reason)


def read_file(path: str) -> bytes:
    try:
        file = Path(path)
        status = file.stat()
        if not stat.S_ISREG(status.st_mode):
            raise unreadable("it is not an ordinary file")
        if (megabytes := status.st_size / 10**6) > MAX_MEGABYTES:
            reason = f"the file has {megabytes:.0f} MB, and the limit is {MAX_MEGABYTES} MB"
            raise RejectedPictureError(Status.TOO_LARGE, reason)
        return file.read_bytes()
    except OSError as error:
        raise unreadable(error) from error


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def from_pixels(image: NDArray[Any]) -> Decoded:
    """For a picture that has no file of its own."""
    grey = in_8_bits(image)
    return Decoded(grey, digest_of(grey.tobytes()))


def in_8_bits(image: NDArray[Any]) -> Grey:
    if image.dtype != np.uint8:
        # A 12-bit camera fills only the bottom of a 16-bit file.
        image = np.nan_to_num(image, posinf=0, neginf=0)
        image = cv2.convertScaleAbs(image, alpha=255 / (float(image.max()) or 1))
    return np.asarray(image, np.uint8)


def check_size(width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 10**6:
        reason = f"it has {width} x {height} pixels, and the limit is {MAX_MEGAPIXELS} megapixels"
        raise RejectedPictureError(Status.TOO_LARGE, reason)
    if max(width, height) > MAX_ELONGATION * min(width, height):
        reason = f"it is a strip of {width} x {height} pixels, and the limit is {MAX_ELONGATION}:1"
        raise RejectedPictureError(Status.TOO_LARGE, reason)
