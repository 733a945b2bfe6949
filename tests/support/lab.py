"""A camera's folder and its log. The watcher runs in this process, so each step is quick."""

import io
import os
import threading
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import cv2
import numpy as np
from PIL import Image
from PIL.ExifTags import IFD, Base

from edgecount.log.connection import reading
from edgecount.report.view import View
from edgecount.service.watcher import open_watcher
from edgecount.settings import Settings

START = datetime(2026, 3, 2, 22, 30, tzinfo=timezone.utc)
EVENTS = ("t2", "t3", "t4", "t5")


class Lab:
    def __init__(self, folder):
        self.root, self.db = folder / "frames", folder / "run.db"
        self.root.mkdir(parents=True)

    def save(self, name, data, written=None):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        if written:
            os.utime(path, (written.timestamp(),) * 2)
        return path

    def film(self, pictures, name, first=1, start=START, minutes=15, dated=False):
        """`name` may use `n`, the frame's number, `t`, its time, and `epoch`."""
        for at, data in enumerate(pictures):
            time = start + timedelta(minutes=at * minutes)
            if data is not None:
                path = name.format(n=first + at, t=time, epoch=int(time.timestamp()))
                self.save(path, data, time if dated else None)

    def film_in_paris(self, pictures):
        """Named by a clock that goes forward for summer time after three hours."""
        for at, data in enumerate(pictures):
            time = datetime(2026, 3, 28, 22, tzinfo=timezone.utc) + timedelta(minutes=15 * at)
            self.save(f"e/{time.astimezone(ZoneInfo('Europe/Paris')):%Y%m%d_%H%M}.jpg", data)

    def film_video(self, pictures, name, codec="MJPG"):
        frames = [cv2.cvtColor(pixels(data), cv2.COLOR_GRAY2BGR) for data in pictures]
        path = self.save(name, b"")
        video = cv2.VideoWriter(
            str(path), cv2.VideoWriter.fourcc(*codec), 25, frames[0].shape[1::-1]
        )
        for frame in frames:
            video.write(frame)
        video.release()
        return path

    def watcher(self, **settings):
        settings = Settings(self.root, self.db, backend="cpu", **{"timezone": "UTC"} | settings)
        return open_watcher(settings, threading.Event())

    def watch(self, **settings):
        """Sets `counted` to the number of pictures that had to be read."""
        read = []
        with self.watcher(**settings) as watcher:
            watcher.catch_up(lambda: read.append(1))
        self.counted = len(read)
        return self.timings()

    def timings(self):
        with reading(self.db) as log:
            return {row["embryo"]: row for row in View(log).timings().rows}

    def frames(self, embryo=None):
        with reading(self.db) as log:
            return list(View(log, [embryo] if embryo else []).frames().rows)


def onsets(row):
    return [row[f"{event}_frame"] for event in EVENTS]


def hours(row):
    return [row[event] for event in EVENTS]


def pixels(data):
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_GRAYSCALE)


def changed(pictures, change, ending=".jpg"):
    return [cv2.imencode(ending, change(pixels(data)))[1].tobytes() for data in pictures]


def blurred(pictures, sigma):
    return changed(pictures, lambda grey: cv2.GaussianBlur(grey, (0, 0), sigma))


def with_exif(pictures, minutes=15, kind="JPEG", offset=None, start=START):
    for at, data in enumerate(pictures):
        exif, file = Image.Exif(), io.BytesIO()
        time = f"{start + timedelta(minutes=at * minutes):%Y:%m:%d %H:%M:%S}"
        if kind == "TIFF":
            exif[Base.DateTime] = time
        else:
            exif.get_ifd(IFD.Exif)[Base.DateTimeOriginal] = time
        if offset:
            exif.get_ifd(IFD.Exif)[Base.OffsetTimeOriginal] = offset
        options = {"quality": 95} if kind == "JPEG" else {}
        Image.fromarray(pixels(data)).save(file, kind, exif=exif.tobytes(), **options)
        yield file.getvalue()


def time_file(frames, first_hour=1.5, minutes=15):
    rows = (f"{n},{first_hour + (n - 1) * minutes / 60:g}\n" for n in frames)
    return "frame_index,time\n" + "".join(rows)
