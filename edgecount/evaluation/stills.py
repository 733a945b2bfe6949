"""Labelled stills. Each is counted alone, as `count` does."""

from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np

from edgecount.domain.pictures import Content
from edgecount.evaluation.dataset import Dataset, Progress
from edgecount.evaluation.labelled import LabelledEmbryo, LabelledFrame
from edgecount.labels.annotation import Labels, Still
from edgecount.model import Model
from edgecount.vision.backends.backend import Backend, open_runner
from edgecount.vision.detector import Detector


class StillDataset(Dataset):
    def __init__(self, backend: Backend, labels: Labels, progress: Progress) -> None:
        super().__init__(labels, progress)
        self._backend = backend
        self._stills: dict[str, list[Still]] = {}
        for still in labels.stills:
            self._stills.setdefault(still.embryo, []).append(still)
        for name, stills in self._stills.items():
            self.sizes[name], self.patients[name] = len(stills), stills[0].patient

    def count(self, model: Model, names: Collection[str], work: Path) -> Iterator[LabelledEmbryo]:
        paths = (str(still.path) for name in names for still in self._stills[name])
        with (
            open_runner(model, self._backend) as runner,
            self.progress("Counting", self.size_of(names)) as on_picture,
        ):
            contents = Detector(model, runner).detect(paths)
            for name in names:
                frames = []
                for number, still in enumerate(self._stills[name], 1):
                    frames.append(_frame(number, still, next(contents)))
                    on_picture()
                yield self._embryo(name, frames)

    def _embryo(self, name: str, frames: list[LabelledFrame]) -> LabelledEmbryo:
        return LabelledEmbryo(
            name=name,
            patient=self.patients[name],
            frames=frames,
            spans=np.array([still.cells for still in self._stills[name]], np.int8),
            digests={frame.content.digest for frame in frames if frame.content.digest},
            thumbnail=lambda index: (
                (frames[index].content.central or frames[index].content).thumbnail
            ),
        )


def _frame(number: int, still: Still, content: Content) -> LabelledFrame:
    cells = int(content.central.scores.argmax()) + 1 if content.central else 0
    return LabelledFrame(number, still.path, content, cells, cells, still.circle)
