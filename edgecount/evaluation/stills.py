"""Labelled stills. Each is counted alone, as `count` does."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from edgecount.domain.scores import likeliest
from edgecount.evaluation.dataset import Dataset, Progress
from edgecount.evaluation.labelled import LabelledEmbryo, LabelledFrame
from edgecount.labels.annotation import Labels, Still
from edgecount.model import Model
from edgecount.settings import Settings
from edgecount.vision.detector import open_detector


class StillDataset(Dataset):
    def __init__(self, settings: Settings, labels: Labels, progress: Progress) -> None:
        super().__init__(settings, labels, progress)
        self._stills: dict[str, list[Still]] = {}
        for still in labels.stills:
            self._stills.setdefault(still.embryo, []).append(still)
        for name, stills in self._stills.items():
            self.sizes[name], self.patients[name] = len(stills), stills[0].patient

    def count(self, model: Model, names: Collection[str], work: Path) -> Iterator[LabelledEmbryo]:
        paths = (str(still.path) for name in names for still in self._stills[name])
        with (
            open_detector(replace(self._settings, model=model.folder), of_stills=True) as detector,
            self.progress("Counting", self.size_of(names)) as on_picture,
        ):
            contents = detector.detect(paths)
            for name in names:
                frames = []
                for number, still in enumerate(self._stills[name], 1):
                    content = next(contents)
                    found = content.central
                    stage = int(likeliest(np.exp(found.scores))[0]) + 1 if found else 0
                    true = still.circle, still.signs
                    frames.append(LabelledFrame(number, still.path, content, stage, stage, *true))
                    on_picture()
                yield self._embryo(name, frames)

    def _embryo(self, name: str, frames: list[LabelledFrame]) -> LabelledEmbryo:
        contents = [frame.content for frame in frames]
        return LabelledEmbryo(
            name=name,
            patient=self.patients[name],
            frames=frames,
            spans=np.array([still.stages for still in self._stills[name]], np.int8),
            digests={each.digest for each in contents if each.digest},
            thumbnail=lambda index: (contents[index].central or contents[index]).thumbnail,
        )
