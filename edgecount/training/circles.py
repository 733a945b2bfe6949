"""Where the embryo is in a lab's pictures. Labels seldom say, and in new optics the model's own
network may deny that there is one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from edgecount.analysis.frames.counted import steady_frames
from edgecount.camera.formats import is_container, split_name
from edgecount.camera.formats.container import pictures_in
from edgecount.camera.formats.still import load
from edgecount.domain.arrays import Grey
from edgecount.domain.pictures import Circle, Status
from edgecount.evaluation.labelled import LabelledEmbryo, LabelledFrame
from edgecount.model import CASCADE, Model
from edgecount.vision.crop import Pyramid
from edgecount.vision.locate.cascade import Cascade
from edgecount.vision.locate.dark_field import propose_glowing
from edgecount.vision.locate.lines import refine

_TRUSTED_SHARE = 0.2  # of a recording; if the model counts less, it may be counting something else
_PROBES, _PROPOSALS = 25, 4
_NEAR_RADII, _NEAR_GROWTH = 0.35, 0.3


class CircleFinder:
    def __init__(self, model: Model) -> None:
        self._cascade = Cascade(model.folder / CASCADE)
        self._line_weights = model.line_weights

    def find(
        self, embryo: LabelledEmbryo, indices: Iterable[int]
    ) -> Iterator[tuple[int, Grey, Circle | None]]:
        """Those of the frames that can be read, with the circle if it can be told."""
        anchors = self._anchors(embryo.frames) if embryo.is_recording else {}
        for index, image in pixels_of(embryo.frames, indices):
            frame = embryo.frames[index]
            if embryo.is_recording:
                yield index, image, self._in_recording(index, image, anchors)
            else:
                known = frame.true_circle or frame.found_circle
                yield index, image, known or next(self._proposals(image), None)

    def _in_recording(self, index: int, image: Grey, anchors: dict[int, Circle]) -> Circle | None:
        """A well that has been emptied has no texture where its embryo was, so it gets none."""
        if index in anchors or not anchors:
            return anchors.get(index)
        anchor = anchors[min(anchors, key=lambda other: abs(other - index))]
        near = (each for each in self._proposals(image) if _is_near(each, anchor))
        return next((each._replace(r=anchor.r) for each in near), None)

    def _anchors(self, frames: Sequence[LabelledFrame]) -> dict[int, Circle]:
        """The circles that agree with those around them, by the index of their frame."""
        circles = {at: frame.found_circle for at, frame in enumerate(frames) if frame.found_circle}
        if len(circles) < _TRUSTED_SHARE * len(frames):
            lit = [at for at, frame in enumerate(frames) if is_usable(frame)]
            probes = pixels_of(frames, lit[:: max(len(lit) // _PROBES, 1)])
            circles = {at: c for at, image in probes if (c := next(self._proposals(image), None))}
        found = list(circles.items())
        if not found:
            return {}
        return dict(found[at] for at in steady_frames(np.array([*circles.values()])))

    def _proposals(self, image: Grey) -> Iterator[Circle]:
        frame = Pyramid(image)
        for propose in (self._cascade.propose, propose_glowing):
            for rough in islice(propose(frame), _PROPOSALS):
                yield refine(frame, rough, self._line_weights)


def is_usable(frame: LabelledFrame) -> bool:
    return frame.is_picture and frame.content.status is not Status.BLURRED


def pixels_of(
    frames: Sequence[LabelledFrame], indices: Iterable[int]
) -> Iterator[tuple[int, Grey]]:
    """In the order of the frames, but a container's pictures together. A file that has changed
    since it was counted may show anything, and is passed over."""
    files: dict[str, dict[int, int]] = {}
    for at in sorted(indices):
        file, number = split_name(str(frames[at].path))
        files.setdefault(file, {})[number or 1] = at
    for file, wanted in files.items():
        decoded = (each for each, _ in pictures_in(file)) if is_container(file) else [load(file)]
        for number, picture in enumerate(islice(decoded, max(wanted)), 1):
            same = number in wanted and picture.digest == frames[wanted[number]].content.digest
            if same and isinstance(picture.pixels, np.ndarray):
                yield wanted[number], picture.pixels


def _is_near(circle: Circle, anchor: Circle) -> bool:
    apart = np.hypot(circle.x - anchor.x, circle.y - anchor.y) / anchor.r
    return bool(apart < _NEAR_RADII and abs(np.log(circle.r / anchor.r)) < _NEAR_GROWTH)
