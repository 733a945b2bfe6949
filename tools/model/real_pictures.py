"""The real pictures that the shipped model learns from and is scored on."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scoring import Row, pictures_in, read_rows

from edgecount.analysis.frames.counted import usual_circles
from edgecount.camera.formats.still import load
from edgecount.domain.events import MOST_CELLS, STAGES, number_of, timed_by
from edgecount.domain.pictures import Circle
from edgecount.labels.counts import ANY_COUNT, EMPTY, MANY, Signs, Span
from edgecount.settings import Settings
from edgecount.training.batches import Sampler
from edgecount.training.pictures import LabelledPicture
from edgecount.vision.detector import open_detector

TRAINING_RECORDINGS = ("human-3", "human-4")
# Few cells among many fragments are the rarest pictures, and are miscounted most.
_IMPORTANCE: dict[int | str, float] = {2: 1.6, 3: 1.7, 4: 1.9, "no stage": 1.5, "empty": 0.15}
_IMPORTANCE |= {"pronuclei": 1.3, MANY: 1.6}
_SOURCE_IMPORTANCE = {"v": 1.4, "h": 1.2}


class RealPicture(NamedTuple):
    whole: LabelledPicture
    digest: str
    is_sure: bool = True  # or else a neighbouring stage is as likely

    @property
    def source(self) -> str:
        """The letter that its embryo's name begins with. All Hoffman pictures have `h`."""
        return self.whole.embryo[0]


def read_stills(data: Path) -> Iterator[RealPicture]:
    for row in read_rows(data / "stills.csv"):
        if row["cells"] == "empty":
            yield _read(data / "stills" / row["file"], None, EMPTY, row["embryo"], Signs())
    for row in read_rows(data / "development" / "stills.csv"):
        circle = Circle(*(float(row[key]) for key in "xyr"))
        signs = Signs(
            row["pronuclei"] != "0" if row["pronuclei"] else None,
            int(row["fragmentation"]) if row["fragmentation"] else None,
        )
        still = _read(data / row["file"], circle, _span(row), row["group"], signs)
        yield still._replace(is_sure=row["sure"] == "1" or not row["stage"])


def _span(row: Row) -> Span:
    if not row["stage"]:
        return Span(2, MOST_CELLS) if row["fragmentation"] else ANY_COUNT
    stage = MOST_CELLS if row["stage"] == "SC" else number_of(row["stage"])  # not yet a morula
    return Span(stage, stage)


def read_frames(data: Path, name: str, model_folder: Path | None) -> Iterator[RealPicture]:
    """A recording's, with the circles that a model finds in them."""
    files = pictures_in(data / "development" / "recordings" / name)
    with open_detector(Settings(model=model_folder, backend="cpu")) as detector:
        contents = enumerate(detector.detect(map(str, files)), 1)
        found = {frame: each.central.circle for frame, each in contents if each.central}
    rows = (
        row for row in read_rows(data / "development" / "events.csv") if row["sequence"] == name
    )
    events = {row["event"]: (int(row["earliest"]), int(row["latest"])) for row in rows}
    for frame, circle in zip(found, usual_circles(np.array(list(found.values()))), strict=True):
        span = _span_at(frame, events)
        signs = Signs(pronuclei=_has_pronuclei(frame, events) if span.most == 1 else None)
        # The embryo drifts, so only the radius is taken from the frames nearby.
        yield _read(files[frame - 1], found[frame]._replace(r=circle[2]), span, name, signs)


def _span_at(frame: int, events: dict[str, tuple[int, int]]) -> Span:
    ranges = [(at, *events[name]) for at, name in enumerate(timed_by(STAGES), 2) if name in events]
    least = max((stage for stage, _, latest in ranges if latest <= frame), default=1)
    to_come = (stage for stage, earliest, _ in ranges if frame < earliest)
    return Span(least, min(to_come, default=ranges[-1][0] + 1) - 1)


def _has_pronuclei(frame: int, events: dict[str, tuple[int, int]]) -> bool | None:
    appear, fade = events.get("tPNa", (0, 0)), events["tPNf"]
    if appear[1] <= frame < fade[0]:
        return True
    return False if frame < appear[0] or frame >= fade[1] else None


def _read(path: Path, circle: Circle | None, span: Span, embryo: str, signs: Signs) -> RealPicture:
    image, digest, _ = load(str(path))
    if isinstance(image, Exception):
        raise SystemExit(f"Cannot use {path}: {image}.")
    return RealPicture(LabelledPicture(image, circle, span, embryo, signs), digest or "")


def sampler_of(real: list[RealPicture]) -> Sampler:
    """Evens out the sources within each stage, and the embryos within each source."""
    groups = [(_kind(each.whole), each.source) for each in real]
    embryos = [(group, each.whole.embryo) for group, each in zip(groups, real, strict=True)]
    pictures, sizes = Counter(embryos), Counter[tuple[int | str, str]]()
    for (group, _), number in pictures.items():
        sizes[group] += round(number**0.5)
    samples, shares = [], []
    for each, (group, embryo) in zip(real, embryos, strict=True):
        share = pictures[group, embryo] ** -0.5 * sizes[group] ** -0.6
        share *= _IMPORTANCE.get(group[0], 1) * _SOURCE_IMPORTANCE.get(group[1], 1)
        samples += [each.whole, each.whole if each.is_sure else _widened(each.whole)]
        shares += [share, share]
    return Sampler(samples, np.array(shares))


def _kind(picture: LabelledPicture) -> int | str:
    least, most = picture.stages
    if picture.signs.pronuclei:
        return "pronuclei"
    return "no stage" if most - least > 2 else least or "empty"


def _widened(picture: LabelledPicture) -> LabelledPicture:
    least, most = picture.stages
    return replace(picture, stages=Span(max(least - 1, 1), min(most + 1, MANY)))
