"""Counts a lab's embryos with the starting model, and keeps what training needs of each."""

import logging
import time
from collections.abc import Collection
from typing import NamedTuple

from edgecount.domain.arrays import Array
from edgecount.evaluation.archive import Archive
from edgecount.evaluation.outcome import Outcome, judge
from edgecount.evaluation.provenance import Provenance, picture_marks
from edgecount.labels.annotation import named
from edgecount.model import Model
from edgecount.training.order import Order
from edgecount.training.placing import Placer
from edgecount.training.plan import Group, names_in
from edgecount.training.tiles import Tile, cut_tiles, spread_over_stages, tiles_per_embryo
from edgecount.training.tuning import onset_seconds
from edgecount.training.workshop import Workshop

logger = logging.getLogger(__name__)

_SHARE_OF_TIME = 0.25
_FEWEST_GROUPS, _PICTURES_TO_TIME = 2, 600


class Surveyed(NamedTuple):
    tiles: list[Tile]
    onset_seconds: Array
    before: Outcome  # the starting model's
    provenance: Provenance
    is_known: bool  # to the starting model, from its own training


class Survey:
    def __init__(self, archive: Archive, start: Model, order: Order, workshop: Workshop) -> None:
        self._archive, self._start, self._order, self._workshop = archive, start, order, workshop
        self._placer = Placer(start)
        self.learned_before = Provenance.read(start.folder)
        # The two models are compared on the classes that both have, and the labels too.
        self.shared_top = min(len(start.classes), archive.labels.finest_class())
        self._marks: dict[str, str] = {}  # the embryo of each picture
        self.embryos: dict[str, Surveyed] = {}

    def cover(self, groups: list[Group], test: Collection[str]) -> None:
        """Takes as many of the groups, in order, as a share of the time allows."""
        state, size_of = self._workshop.state, self._archive.size_of
        if state.embryos:
            self._count(state.embryos)
            return
        names = names_in(group for group in groups if not set(group).isdisjoint(test))
        waiting = [group for group in reversed(groups) if set(group).isdisjoint(test)]
        fewest = max(self._order.folds or 0, _FEWEST_GROUPS)
        while waiting and (fewest > 0 or size_of(names) < _PICTURES_TO_TIME):
            names, fewest = names + waiting.pop(), fewest - 1
        # Each round times the counting, and the next takes what that leaves room for.
        while names:
            began = time.monotonic()
            counting = self._count(names)
            pace = (time.monotonic() - began) / size_of(names)
            if size_of(names) > size_of(state.embryos):
                state.seconds_per_picture = counting / size_of(names)
            state.embryos += names
            seconds = self._order.minutes * 60 * _SHARE_OF_TIME - self._workshop.seconds
            names, room = [], seconds / pace
            while waiting and (room := room - size_of(waiting[-1])) >= 0:
                names += waiting.pop()

    def shortfalls(self) -> list[str]:
        counted, labelled = len(self._workshop.state.embryos), len(self._archive.sizes)
        lost = [name for name, each in self.embryos.items() if not each.tiles]
        notes = [
            f"There was time for only {counted} of the {labelled} embryos. Give more --minutes."
        ] * (counted < labelled)
        return notes + [f"No embryo could be found to learn from in {named(lost)}."] * bool(lost)

    def _count(self, names: list[str]) -> float:
        """Gives the seconds that the counting itself took."""
        archive, order, learned = self._archive, self._order, self.learned_before
        logger.info("Counting with %s. Embryos: %d.", self._start.id, len(names))
        most = tiles_per_embryo(len(archive.sizes), order.input_px)
        counting, since = 0.0, time.monotonic()
        for specimen in archive.examine(self._start, names, self._workshop.logs):
            counting += time.monotonic() - since
            provenance = Provenance.of(specimen)
            if shared := picture_marks(specimen.digests) & self._marks.keys():
                # It could end up on the other side of a split from its twin.
                twin = self._marks[min(shared)]
                archive.note(f"{specimen.name} is left out: it has the same pictures as {twin}.")
            elif spread_over_stages(specimen, most):
                self._marks |= dict.fromkeys(provenance.pictures, specimen.name)
                self.embryos[specimen.name] = Surveyed(
                    tiles=list(cut_tiles(specimen, self._placer, most, order.input_px)),
                    onset_seconds=onset_seconds(specimen, order.top),
                    before=judge(specimen, self.shared_top),
                    provenance=provenance,
                    is_known=bool(learned and learned.shares(specimen) == "pictures"),
                )
            since = time.monotonic()
        return counting
