"""Reads a file that holds one picture. Pillow reads its header, which decides its format."""

import io
import re
import struct
from contextlib import suppress
from functools import cache
from pkgutil import resolve_name
from typing import BinaryIO

import cv2
import numpy as np
import simplejpeg
from PIL import Image
from PIL.ExifTags import IFD, Base

from edgecount.camera.formats import FORMATS, decoded, listed
from edgecount.camera.formats.decoded import Decoded, RejectedPictureError, unreadable
from edgecount.domain.arrays import Grey

_STILLS = tuple(each for each in FORMATS if not each.is_container)
_FLAGS = cv2.IMREAD_GRAYSCALE | cv2.IMREAD_ANYDEPTH | cv2.IMREAD_IGNORE_ORIENTATION
# Many USB cameras pad the end of a whole picture.
_PADDING = re.compile(r": \d{1,2} extraneous bytes before marker 0xd9")
_header_class = cache(resolve_name)


def load(path: str) -> Decoded:
    digest = taken = None
    try:
        data = decoded.read_file(path)
        digest = decoded.digest_of(data)
        kind, taken = read_header(io.BytesIO(data))
        return Decoded(_pixels(data, kind), digest, taken)
    except RejectedPictureError as rejection:
        return Decoded(rejection.with_traceback(None), digest, taken)


def read_header(file: BinaryIO) -> tuple[str, str | None]:
    """The format, and the time at which the picture was taken."""
    if not file.read(1):
        raise unreadable("the file is empty")
    # Not by `Image.open`, whose size limit is another than ours and is set for the whole process.
    for each in _STILLS:
        file.seek(0)
        with (
            suppress(SyntaxError, OSError, ValueError, OverflowError),
            _header_class(each.reader)(file) as header,
        ):
            decoded.check_size(*header.size)
            return each.name, _time_taken(header)
    raise unreadable(f"it is not a whole {listed(_STILLS)} file")


def _pixels(data: bytes, kind: str) -> Grey:
    jpeg = kind == "JPEG"
    image = _decode_jpeg(data) if jpeg else cv2.imdecode(np.frombuffer(data, np.uint8), _FLAGS)
    if image is None:
        raise unreadable(f"the {kind} data is cut short or damaged")
    return decoded.in_8_bits(image)


def _decode_jpeg(data: bytes) -> Grey | None:
    """Strictly, because OpenCV would fill a damaged picture's missing rows with grey."""
    try:
        image = simplejpeg.decode_jpeg(data, "GRAY")
    except ValueError as error:
        if not _PADDING.search(str(error)):
            return None
        image = simplejpeg.decode_jpeg(data, "GRAY", strict=False)
    return np.asarray(image[..., 0])


def _time_taken(header: Image.Image) -> str | None:
    """From its EXIF, as written, followed by its offset from UTC if there is one."""
    # Asking a PNG that has none would decode it.
    if header.format != "TIFF" and "exif" not in header.info:
        return None
    # Damaged tags are no reason to lose the picture.
    with suppress(OSError, ValueError, SyntaxError, TypeError, OverflowError, struct.error):
        exif = header.getexif()
        tags = dict(exif) | exif.get_ifd(IFD.Exif)
        for time, offset in (
            (Base.DateTimeOriginal, Base.OffsetTimeOriginal),
            (Base.DateTime, Base.OffsetTime),
        ):
            if isinstance(written := tags.get(time), str):
                return f"{written}{tags.get(offset, '')}".replace("\0", "")[:40]
    return None
