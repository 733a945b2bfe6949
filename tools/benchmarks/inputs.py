"""Folders of frames in several forms, made from the recordings."""

from collections.abc import Iterator
from functools import cache
from itertools import cycle, islice
from pathlib import Path

import cv2
import numpy as np

from edgecount.domain.arrays import Grey

LARGE_PX = 1936, 1216
_DEPTHS = range(-45, 46, 15)


def _frames(films: list[list[Path]], count: int) -> Iterator[tuple[int, Path]]:
    """Each with its embryo's number."""
    endless = ((embryo, path) for embryo, film in enumerate(cycle(films)) for path in film)
    return islice(endless, count)


def _grey(path: Path) -> Grey:
    return np.asarray(cv2.imread(str(path), cv2.IMREAD_GRAYSCALE), np.uint8)


def _place(root: Path, *parts: object) -> Path:
    path = root.joinpath(*map(str, parts))
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def as_they_are(films: list[list[Path]], count: int, root: Path) -> Path:
    for embryo, path in _frames(films, count):
        _place(root, embryo, path.name).symlink_to(path)
    return root


def as_png(films: list[list[Path]], count: int, root: Path) -> Path:
    encoded = cache(lambda path: cv2.imencode(".png", _grey(path))[1].tobytes())
    for embryo, path in _frames(films, count):
        _place(root, embryo, f"{path.stem}.png").write_bytes(encoded(path))
    return root


def as_videos(films: list[list[Path]], count: int, root: Path) -> Path:
    videos: dict[int, cv2.VideoWriter] = {}
    for embryo, path in _frames(films, count):
        picture = cv2.cvtColor(_grey(path), cv2.COLOR_GRAY2BGR)
        if embryo not in videos:
            file, codec = _place(root, embryo, "film.avi"), cv2.VideoWriter.fourcc(*"MJPG")
            videos[embryo] = cv2.VideoWriter(str(file), codec, 25, picture.shape[1::-1])
        videos[embryo].write(picture)
    for video in videos.values():
        video.release()
    return root


def as_large_planes(films: list[list[Path]], count: int, root: Path) -> Path:
    """Enlarged and padded, blurred away from the middle plane, and given a sensor's noise."""
    width, height = LARGE_PX
    noise = np.random.default_rng(0).normal(0, 2, (height + 64, width)).astype(np.int16)
    for at, (embryo, path) in enumerate(_frames(films, count // len(_DEPTHS))):
        for depth in _DEPTHS:
            plane = cv2.GaussianBlur(_grey(path), (0, 0), 0.1 + abs(depth) / 30)
            margins = 0, 0, *((width - height) // 2,) * 2
            wide = cv2.copyMakeBorder(
                cv2.resize(plane, (height,) * 2), *margins, cv2.BORDER_REPLICATE
            )
            noisy = cv2.add(wide, noise[(at + depth) % 64 :][:height], dtype=cv2.CV_8U)
            file = _place(root, embryo, f"F{depth}", f"{path.stem}.jpg")
            cv2.imwrite(str(file), noisy, [cv2.IMWRITE_JPEG_QUALITY, 90])
    return root
