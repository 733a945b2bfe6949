"""Labelled stills. Each is counted alone, as `count` does."""

from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np

from edgecount.domain.pictures import Content
from edgecount.evaluation.archive import Archive, Progress
from edgecount.evaluation.specimen import Shot, Specimen
from edgecount.labels.annotation import Labels, Still
from edgecount.model import Model
from edgecount.vision.backends.backend import Backend, open_runner
from edgecount.vision.detector import Detector


class Stills(Archive):
    def __init__(self, backend: Backend, labels: Labels, progress: Progress) -> None:
        super().__init__(labels, progress)
        self._backend = backend
        self._stills: dict[str, list[Still]] = {}
        for still in labels.stills:
            self._stills.setdefault(still.embryo, []).append(still)
        for name, stills in self._stills.items():
            self.sizes[name], self.patients[name] = len(stills), stills[0].patient

    def examine(self, model: Model, names: Collection[str], work: Path) -> Iterator[Specimen]:
        paths = (str(still.path) for name in names for still in self._stills[name])
        with (
            open_runner(model, self._backend) as runner,
            self.progress("Counting", self.size_of(names)) as on_picture,
        ):
            observed = Detector(model, runner).detect(paths)
            for name in names:
                shots = []
                for number, still in enumerate(self._stills[name], 1):
                    shots.append(_shot(number, still, next(observed)))
                    on_picture()
                yield self._specimen(name, shots)

    def _specimen(self, name: str, shots: list[Shot]) -> Specimen:
        return Specimen(
            name=name,
            patient=self.patients[name],
            shots=shots,
            spans=np.array([still.cells for still in self._stills[name]], np.int8),
            digests={shot.seen.digest for shot in shots if shot.seen.digest},
            crop=lambda index: shots[index].seen.crop,
        )


def _shot(number: int, still: Still, seen: Content) -> Shot:
    cells = 0 if seen.scores is None else int(seen.scores.argmax()) + 1
    return Shot(number, still.path, seen, cells, cells, still.circle)
