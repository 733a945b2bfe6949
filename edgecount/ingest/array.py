"""Logs one embryo's frames from an array, as if they were files numbered from 1."""

from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from edgecount.camera.formats.decoded import Decoded, RejectedPictureError, check_size, from_pixels
from edgecount.domain.pictures import File, Stamp
from edgecount.domain.recordings import Recording, Site
from edgecount.errors import PicturesError
from edgecount.ingest.camera import recording_settings
from edgecount.ingest.refresh import refresh
from edgecount.log import Database, models, pictures, recordings
from edgecount.settings import Settings
from edgecount.vision import workers
from edgecount.vision.detector import open_detector


def log_array(db: Database, array: object, settings: Settings) -> None:
    frames = _checked(array)
    own = recording_settings(settings)._replace(pattern=None)
    with open_detector(settings) as detector, db.atomic():
        models.register(db, detector.model)
        recording = recordings.add(db, Recording(0, "", Site("."), own))
        contents = workers.detect(detector, _decoded(frames), len(frames) > 2 * workers.BACKLOG)
        for number, content in enumerate(contents, 1):
            file = File("", ".", f"{number}.array", Stamp(0, 0))
            pictures.add(db, recording.id, file, content, detector.origin, cleared=False)
        refresh(db, recording.id)


def _checked(array: object) -> NDArray[Any]:
    remedy = "Give a folder, or numbers in the shape [time, y, x] or [time, y, x, RGB]."
    try:
        frames = np.asarray(array)
        is_stack = frames.ndim >= 3 and frames.shape[3:] in ((), (1,), (3,), (4,))
        if not (is_stack and frames.size and frames.dtype.kind in "uif"):
            raise ValueError(f"they are {frames.dtype} in the shape {list(frames.shape)}")
        check_size(frames.shape[2], frames.shape[1])
    except (ValueError, RejectedPictureError) as error:
        raise PicturesError(f"Cannot use these frames: {error}. {remedy}") from None
    return frames


def _decoded(frames: NDArray[Any]) -> Iterator[Decoded]:
    for frame in frames:
        # OpenCV takes few kinds of number. These are scaled as they are from a file.
        frame = np.ascontiguousarray(frame, np.uint8 if frame.dtype == np.uint8 else np.float32)
        if frame.ndim == 3:
            frame = cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY) if frame.shape[2] > 1 else frame[..., 0]
        yield from_pixels(frame)
