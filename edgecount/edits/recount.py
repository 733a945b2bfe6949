"""Gives an embryo to another model, whole or not at all."""

from collections.abc import Callable
from pathlib import Path

from sqlite_utils import Database

from edgecount.analysis.identity.mixups import in_use
from edgecount.camera.listing import Root
from edgecount.domain.pictures import Content, Picture
from edgecount.errors import EditError
from edgecount.ingest.recounting import Recounter, look_again
from edgecount.ingest.refresh import Solver
from edgecount.log import embryos, models, observations
from edgecount.log.embryos import Embryo
from edgecount.vision.detector import Detector


class Recount:
    """Counts at once, and writes later, so that a watcher is not kept waiting."""

    def __init__(
        self,
        db: Database,
        detector: Detector,
        embryo: Embryo,
        folder: Path | None,
        on_picture: Callable[[], None],
    ) -> None:
        self._db, self._detector, self._embryo = db, detector, embryo
        self._solver = Solver(db, detector.model, Recounter(db, detector, on_picture))
        rows = [row for row in self._pictures() if row.model != detector.model.id]
        root = Root(folder or Path(embryo.root))
        self._found: dict[tuple[int, str | None], Content] = {}
        for row, seen in look_again(detector, root, rows, with_helpers=True):
            self._found[row.id, seen.digest] = seen
            on_picture()
        counted = [row for row in rows if row.content.circle]
        if lost := [row for row in counted if _key(row) not in self._found]:
            raise EditError(
                f"{embryo.name} was not counted again: {len(lost)} of its pictures, such as "
                f"{lost[0].file}, are no longer in {root.path}. Put them back, or give --folder."
            )

    def write(self) -> None:
        db, detector = self._db, self._detector
        models.register(db, detector.model)
        for row in self._pictures():
            if seen := self._found.get(_key(row)):
                observations.revise(db, row.id, seen, detector.origin)
        models.bind(db, self._embryo.id, detector.model.id)
        self._solver.solve(embryos.first_of(db, self._embryo))

    def _pictures(self) -> list[Picture]:
        with self._db.atomic():
            if not embryos.exists(self._db, self._embryo):
                raise EditError(f"{self._embryo.name} has just been erased or renamed.")
            first = embryos.first_of(self._db, self._embryo)
            paths = self._solver.paths(first).get(self._embryo.id, set())
            history = observations.history(self._db, first.id)
        return [row for row in in_use(history) if row.path in paths]


def _key(row: Picture) -> tuple[int, str | None]:
    return row.id, row.content.digest
