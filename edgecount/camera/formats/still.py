"""From a file to 8-bit grey pixels, or to the reason why not."""

import hashlib
import io
import re
import stat
import warnings
from pathlib import Path
from typing import BinaryIO, NamedTuple

import cv2
import numpy as np
import simplejpeg
from PIL import Image

from edgecount.camera.formats.exif import time_taken
from edgecount.domain.arrays import Grey
from edgecount.domain.pictures import Status

MAX_MEGAPIXELS = 100
MAX_MEGABYTES = 400
MAX_ELONGATION = 8
_FORMATS = ("JPEG", "PNG", "BMP", "TIFF")
_FLAGS = cv2.IMREAD_GRAYSCALE | cv2.IMREAD_ANYDEPTH | cv2.IMREAD_IGNORE_ORIENTATION
# Many USB cameras pad the end of a whole picture.
_PADDING = re.compile(r": \d{1,2} extraneous bytes before marker 0xd9")

# A bad file is reported once, by name, with our own limits.
Image.MAX_IMAGE_PIXELS = None
warnings.filterwarnings("ignore", module=r"PIL\.")
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


class RejectedPictureError(Exception):
    """One picture cannot be used. This is logged, and stops nothing."""

    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(reason)
        self.status = status

    def __reduce__(self) -> tuple[type, tuple[Status, str]]:
        """A video's page may be sent to another process."""
        return type(self), (self.status, str(self))


class Decoded(NamedTuple):
    pixels: Grey | RejectedPictureError
    digest: str | None = None
    taken: str | None = None


def load(path: str) -> Decoded:
    digest = taken = None
    try:
        data = read_file(path)
        digest = digest_of(data)
        kind, taken = read_header(io.BytesIO(data))
        return Decoded(_pixels(data, kind), digest, taken)
    except RejectedPictureError as rejection:
        return Decoded(rejection.with_traceback(None), digest, taken)


def read_file(path: str) -> bytes:
    try:
        file = Path(path)
        status = file.stat()
        if not stat.S_ISREG(status.st_mode):
            raise RejectedPictureError(Status.UNREADABLE, "it is not an ordinary file")
        if (megabytes := status.st_size / 10**6) > MAX_MEGABYTES:
            reason = f"the file has {megabytes:.0f} MB, and the limit is {MAX_MEGABYTES} MB"
            raise RejectedPictureError(Status.TOO_LARGE, reason)
        return file.read_bytes()
    except OSError as error:
        raise RejectedPictureError(Status.UNREADABLE, str(error.strerror).lower()) from error


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _pixels(data: bytes, kind: str) -> Grey:
    if kind in ("JPEG", "MPO"):
        return _decode_jpeg(data)
    image = cv2.imdecode(np.frombuffer(data, np.uint8), _FLAGS)
    if image is None:
        raise _damaged(kind)
    if image.dtype != np.uint8:
        # A 12-bit camera fills only the bottom of a 16-bit file.
        image = np.nan_to_num(image, posinf=0, neginf=0)
        image = cv2.convertScaleAbs(image, alpha=255 / (float(image.max()) or 1))
    return np.asarray(image, np.uint8)


def read_header(file: BinaryIO) -> tuple[str, str | None]:
    """The format, and the time at which the picture was taken."""
    if not file.read(1):
        raise RejectedPictureError(Status.UNREADABLE, "the file is empty")
    try:
        with Image.open(file, formats=_FORMATS) as header:
            kind, size, taken = str(header.format), header.size, time_taken(header)
    except (OSError, ValueError, OverflowError) as error:
        reason = "it is not a whole JPEG, PNG, TIFF or BMP file"
        raise RejectedPictureError(Status.UNREADABLE, reason) from error
    check_size(*size)
    return kind, taken


def check_size(width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 10**6:
        reason = f"it has {width} x {height} pixels, and the limit is {MAX_MEGAPIXELS} megapixels"
        raise RejectedPictureError(Status.TOO_LARGE, reason)
    if max(width, height) > MAX_ELONGATION * min(width, height):
        reason = f"it is a strip of {width} x {height} pixels, and the limit is {MAX_ELONGATION}:1"
        raise RejectedPictureError(Status.TOO_LARGE, reason)


def _decode_jpeg(data: bytes) -> Grey:
    """Strictly, because OpenCV would fill a damaged picture's missing rows with grey."""
    try:
        image = simplejpeg.decode_jpeg(data, "GRAY")
    except ValueError as error:
        if not _PADDING.search(str(error)):
            raise _damaged("JPEG") from error
        image = simplejpeg.decode_jpeg(data, "GRAY", strict=False)
    return np.asarray(image[..., 0])


def _damaged(kind: str) -> RejectedPictureError:
    return RejectedPictureError(Status.UNREADABLE, f"the {kind} data is cut short or damaged")
