"""Reads a video as a series of pictures, its pages. They are named `well1.avi#12`."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np

from edgecount.camera.formats.still import Decoded, RejectedPictureError, check_size, digest_of
from edgecount.domain.pictures import Status

SUFFIXES = (".avi", ".mp4")
MAX_PAGES = 100_000
CUT_SHORT = "the video is cut short or damaged"
_PAGE = re.compile(r"(.*\.(?:avi|mp4))#([0-9]+)", re.IGNORECASE | re.DOTALL)
# FFmpeg goes by content, and would follow a playlist to other files and hosts.
_SIGNATURE = re.compile(rb"RIFF....AVI |....ftyp", re.DOTALL)

os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")


def is_video(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def page_name(file: str, page: int) -> str:
    return f"{file}#{page}"


def split_page(name: str) -> tuple[str, int | None]:
    match = _PAGE.fullmatch(name) if "#" in name else None
    return (match[1], int(match[2])) if match else (name, None)


def pages(path: str) -> Iterator[tuple[Decoded, bool]]:
    """Each page, and whether it is the last. There is always one, if only to give a reason."""
    try:
        with _opened(path) as video:
            promised = _check_header(video)
            pixels, read = video.read()[1], 0
            while pixels is not None and (read := read + 1) <= MAX_PAGES:
                following = video.read()[1]
                # FFmpeg paints over what a broken frame lacks.
                if following is None and not 0 < promised <= read:
                    break
                grey = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), np.uint8)
                yield Decoded(grey, digest_of(grey.tobytes())), following is None
                if (pixels := following) is None:
                    return
            _check_length(read)
            raise RejectedPictureError(Status.UNREADABLE, CUT_SHORT)
    except RejectedPictureError as rejection:
        yield Decoded(rejection), True


def page_count(path: str) -> int:
    """As the header gives it."""
    with _opened(path) as video:
        return _check_header(video)


@contextmanager
def _opened(path: str) -> Iterator[cv2.VideoCapture]:
    try:
        file = Path(path).open("rb")  # noqa: SIM115
        start = file.read(12)
    except OSError as error:
        raise RejectedPictureError(Status.UNREADABLE, str(error.strerror).lower()) from error
    with file:
        # By descriptor, because OpenCV cannot take every name that a file can have.
        source = f"/dev/fd/{file.fileno()}"
        video = cv2.VideoCapture(source, cv2.CAP_FFMPEG) if _SIGNATURE.match(start) else None
        if video is None or not video.isOpened():
            raise RejectedPictureError(Status.UNREADABLE, "it is not a whole AVI or MP4 file")
        try:
            yield video
        finally:
            video.release()


def _check_header(video: cv2.VideoCapture) -> int:
    check_size(int(video.get(cv2.CAP_PROP_FRAME_WIDTH)), int(video.get(cv2.CAP_PROP_FRAME_HEIGHT)))
    _check_length(promised := int(video.get(cv2.CAP_PROP_FRAME_COUNT)))
    return promised


def _check_length(frames: int) -> None:
    if frames > MAX_PAGES:
        raise RejectedPictureError(Status.TOO_LARGE, f"it has over {MAX_PAGES:,} frames, the limit")
