"""Counts a lab's embryos with the starting model, and keeps what training needs of each."""

import logging
import time
from collections.abc import Collection
from typing import NamedTuple

from edgecount.domain.arrays import Array
from edgecount.evaluation.dataset import Dataset
from edgecount.evaluation.outcome import Outcome, outcome_of
from edgecount.evaluation.provenance import Provenance, picture_hashes
from edgecount.labels.annotation import named
from edgecount.model import Model
from edgecount.training.checkpoint import Checkpoint
from edgecount.training.circles import CircleFinder
from edgecount.training.options import TrainingOptions
from edgecount.training.plan import Group, names_in
from edgecount.training.tiles import Tile, cut_tiles, spread_over_stages, tiles_per_embryo
from edgecount.training.tuning import event_seconds

logger = logging.getLogger(__name__)

_SHARE_OF_TIME = 0.25
_FEWEST_GROUPS, _PICTURES_TO_TIME = 2, 600


class PreparedEmbryo(NamedTuple):
    tiles: list[Tile]
    event_seconds: Array
    before: Outcome  # the starting model's
    provenance: Provenance
    is_known: bool  # to the starting model, from its own training


class TrainingSet:
    def __init__(
        self, dataset: Dataset, starting: Model, options: TrainingOptions, checkpoint: Checkpoint
    ) -> None:
        self._dataset, self._starting = dataset, starting
        self._options, self._checkpoint = options, checkpoint
        self._finder = CircleFinder(starting)
        self.learned_before = Provenance.read(starting.folder)
        # The two models are compared on the classes that both have, and the labels too.
        self.shared_top = min(len(starting.stages), options.top, dataset.labels.finest_class())
        self._embryo_of_hash: dict[str, str] = {}
        self.embryos: dict[str, PreparedEmbryo] = {}

    def cover(self, groups: list[Group], test: Collection[str]) -> None:
        """Takes as many of the groups, in order, as a share of the time allows."""
        state, size_of = self._checkpoint.state, self._dataset.size_of
        if state.embryos:
            self._count(state.embryos)
            return
        names = names_in(group for group in groups if not set(group).isdisjoint(test))
        waiting = [group for group in reversed(groups) if set(group).isdisjoint(test)]
        fewest = max(self._options.folds or 0, _FEWEST_GROUPS)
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
            seconds = self._options.most_minutes * 60 * _SHARE_OF_TIME - self._checkpoint.seconds
            names, room = [], seconds / pace
            while waiting and (room := room - size_of(waiting[-1])) >= 0:
                names += waiting.pop()

    def shortfalls(self) -> list[str]:
        counted, labelled = len(self._checkpoint.state.embryos), len(self._dataset.sizes)
        lost = [name for name, each in self.embryos.items() if not each.tiles]
        notes = [
            f"There was time for only {counted} of the {labelled} embryos. Give more --minutes."
        ] * (counted < labelled)
        return notes + [f"No embryo could be found to learn from in {named(lost)}."] * bool(lost)

    def _count(self, names: list[str]) -> float:
        """Gives the seconds that the counting itself took."""
        dataset, options, learned = self._dataset, self._options, self.learned_before
        logger.info("Counting with %s. Embryos: %d.", self._starting.id, len(names))
        most = tiles_per_embryo(len(dataset.sizes), options.input_px)
        counting, since = 0.0, time.monotonic()
        for embryo in dataset.count(self._starting, names, self._checkpoint.logs):
            counting += time.monotonic() - since
            provenance = Provenance.of(embryo)
            if shared := picture_hashes(embryo.digests) & self._embryo_of_hash.keys():
                # It could end up on the other side of a split from its twin.
                twin = self._embryo_of_hash[min(shared)]
                dataset.leave_out(embryo.name, f"it has the same pictures as {twin}")
            elif spread_over_stages(embryo, most):
                self._embryo_of_hash |= dict.fromkeys(provenance.pictures, embryo.name)
                self.embryos[embryo.name] = PreparedEmbryo(
                    tiles=list(cut_tiles(embryo, self._finder, most, options.input_px)),
                    event_seconds=event_seconds(embryo, options.top),
                    before=outcome_of(embryo, self.shared_top),
                    provenance=provenance,
                    is_known=bool(learned and learned.shares(embryo) == "pictures"),
                )
            since = time.monotonic()
        return counting
