"""The file formats that are read. Each reader is imported when it is first needed."""

from typing import NamedTuple


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    reader: str  # Pillow's class for its header, or else a `Container`
    is_container: bool = False  # One file holds a series of pictures.


FORMATS = (
    Format("JPEG", (".jpg", ".jpeg"), "PIL.JpegImagePlugin:JpegImageFile"),
    Format("PNG", (".png",), "PIL.PngImagePlugin:PngImageFile"),
    Format("TIFF", (".tif", ".tiff"), "PIL.TiffImagePlugin:TiffImageFile"),
    Format("BMP", (".bmp",), "PIL.BmpImagePlugin:BmpImageFile"),
    Format("AVI", (".avi",), "edgecount.camera.formats.video:Video", is_container=True),
    Format("MP4", (".mp4",), "edgecount.camera.formats.video:Video", is_container=True),
)
SUFFIXES = tuple(suffix for each in FORMATS for suffix in each.suffixes)
_CONTAINERS = tuple(suffix for each in FORMATS if each.is_container for suffix in each.suffixes)


def listed(formats: tuple[Format, ...]) -> str:
    *others, last = (each.name for each in formats)
    return f"{', '.join(others)} or {last}"


def is_container(name: str) -> bool:
    return name.lower().endswith(_CONTAINERS)


def name_within(container: str, number: int) -> str:
    """A container's pictures are named as in `well1.avi#12`."""
    return f"{container}#{number}"


def split_name(picture: str) -> tuple[str, int | None]:
    """The file that holds a picture, and its number if that is a container."""
    file, _, number = picture.rpartition("#")
    return (file, int(number)) if number.isdecimal() and is_container(file) else (picture, None)
