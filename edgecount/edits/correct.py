"""Records what a person says about a division, if it is possible."""

import re
import time

from sqlite_utils import Database

from edgecount.analysis.timeline.uncertainty import is_about_counts
from edgecount.domain.corrections import Correction, Verdict
from edgecount.errors import EditError
from edgecount.ingest.refresh import Solver
from edgecount.log import corrections, embryos, models, queries, timelines
from edgecount.model import Model


class Corrector:
    def __init__(self, db: Database, model: Model, name: str, author: str, why: str | None) -> None:
        if not author.strip():
            raise EditError("A correction needs its author. Give --by a name.")
        self._db, self._author, self._why = db, author.strip(), why
        self._solver = Solver(db, model)
        self.embryo = embryos.with_id(db, queries.embryo(db, name)["id"])
        self._first = embryos.first_of(db, self.embryo)
        # Frame numbers and reviews must be those that this release gives.
        self._solver.solve(self._first)
        self._pictures = timelines.pictures(db, self.embryo.id)
        self._counted = [frame for frame, (_, counted) in self._pictures.items() if counted]
        if not self._counted:
            raise EditError(f"{name} has no counted frame to correct. `edgecount status` says why.")
        own = models.of_embryo(db, self.embryo.id) or model.id
        self._counts = range(2, len(models.scheme(db, own).classes) + 1)

    def cells_of(self, event: str) -> int | None:
        """None for `all`."""
        if event.lower() == "all":
            return None
        if (match := re.fullmatch("[tT]([0-9]{1,2})", event)) and int(match[1]) in self._counts:
            return int(match[1])
        events = ", ".join(f"t{cells}" for cells in self._counts)
        raise EditError(f"{event!r} is not a division. Give one of {events}.")

    def move(self, cells: int, frame: int) -> None:
        first, last = self._counted[0], self._counted[-1]
        if frame not in self._pictures:
            raise EditError(f"There is no frame {frame}. Give one from {first + 1} to {last}.")
        if not first < frame <= last:
            raise EditError(
                f"A division needs a counted frame before it, and one at or after it. Give a frame "
                f"from {first + 1} to {last}."
            )
        self._check_order(cells, frame)
        self._settle(self._add(cells, Verdict.CORRECTED, frame))

    def deny(self, cells: int) -> None:
        self._check_order(cells, None)
        self._settle(self._add(cells, Verdict.ABSENT, self._counted[0]))

    def confirm(self, cells: int | None) -> None:
        found = self._divisions()
        if not cells:
            for each in sorted(found.keys() - self._reviews().keys()):
                self._add(each, Verdict.CONFIRMED, found[each])
            self._settle(self._add(None, Verdict.CONFIRMED, self._counted[0]), whole=True)
        elif cells in found:
            self._settle(self._add(cells, Verdict.CONFIRMED, found[cells]))
        else:
            raise EditError(f"t{cells} has no frame to confirm. Give --frame or --did-not-happen.")

    def undo(self, cells: int | None) -> None:
        """The latest remark on a division, which brings back the one before; or all of them."""
        paths = self._solver.paths(self._first)[self.embryo.id]
        own = [c for c in corrections.of_recording(self._db, self._first.id) if c.path in paths]
        chosen = [each for each in own if each.cells == cells][-1:] if cells else own
        if not chosen:
            raise EditError("There is nothing to undo. `edgecount export` lists the corrections.")
        for each in own:
            if each in chosen or each.cells is None:
                corrections.undo(self._db, each.id, self._author, time.time())
            # What was confirmed as a whole has changed.
            corrections.clear_doubts(self._db, each.id, [])
        self._solver.solve(self._first)
        if cells and cells in (restored := self._reviews()):
            self._check_order(cells, restored[cells])

    def _add(self, cells: int | None, verdict: Verdict, frame: int) -> int:
        remark = Correction(0, "", cells, verdict, self._author, time.time(), self._why, [])
        return corrections.add(self._db, self._pictures[frame][0], remark)

    def _settle(self, correction_id: int, whole: bool = False) -> None:
        """Once a person has seen every division, so have they the doubts about its counts. Those
        about its identity, files and clock take a look at the whole."""
        self._solver.solve(self._first)
        if whole or self._divisions().keys() <= self._reviews().keys():
            doubts = queries.embryo(self._db, self.embryo.name)["doubts"]
            seen = [each for each in doubts if whole or is_about_counts(each)]
            corrections.clear_doubts(self._db, correction_id, seen)
            self._solver.solve(self._first)

    def _check_order(self, cells: int, frame: int | None) -> None:
        for other, its_frame in self._reviews().items():
            frames = {cells: frame, other: its_frame}
            earlier, later = (frames[each] for each in sorted([cells, other]))
            if later is not None and (earlier is None or earlier > later):
                state = f"is at frame {its_frame}" if its_frame is not None else "did not happen"
                raise EditError(
                    f"That puts t{cells} out of order with t{other}, which a person has said "
                    f"{state}. Correct or undo t{other} first."
                )

    def _reviews(self) -> dict[int, int | None]:
        reviews = queries.embryo(self._db, self.embryo.name)["reviews"]
        return {each.cells: each.frame for each in reviews if each.cells}

    def _divisions(self) -> dict[int, int]:
        return {each.cells: each.frame for each in timelines.divisions(self._db, self.embryo.id)}
