"""AVI and MP4, through OpenCV's FFmpeg."""

import re
from typing import Any, BinaryIO

import cv2
from numpy.typing import NDArray

from edgecount.camera.formats.container import Container
from edgecount.camera.formats.decoded import unreadable

# FFmpeg goes by content, and would follow a playlist to other files and hosts.
_SIGNATURE = re.compile(rb"RIFF....AVI |....ftyp", re.DOTALL)


class Video(Container):
    def __init__(self, file: BinaryIO) -> None:
        self._video = cv2.VideoCapture()
        # By descriptor, because OpenCV cannot take every name that a file can have.
        source = f"/dev/fd/{file.fileno()}"
        if not (_SIGNATURE.match(file.read(12)) and self._video.open(source, cv2.CAP_FFMPEG)):
            raise unreadable("it is not a whole AVI or MP4 file")
        self.width = int(self._video.get(cv2.CAP_PROP_FRAME_WIDTH))
        self.height = int(self._video.get(cv2.CAP_PROP_FRAME_HEIGHT))
        self.length = int(self._video.get(cv2.CAP_PROP_FRAME_COUNT))

    def read(self) -> NDArray[Any] | None:
        found, pixels = self._video.read()
        return cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY) if found else None

    def close(self) -> None:
        self._video.release()
