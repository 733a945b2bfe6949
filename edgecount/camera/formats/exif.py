"""The capture time that a camera writes inside a picture."""

import struct
from contextlib import suppress

from PIL import Image
from PIL.ExifTags import IFD, Base


def time_taken(header: Image.Image) -> str | None:
    """As written, followed by its offset from UTC if there is one."""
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
