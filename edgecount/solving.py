"""From a recording's logged pictures to the stored timeline of each embryo in it."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from sqlite_utils import Database

from edgecount.log import corrections, embryos, observations, time_files, timelines
from edgecount.log.embryos import Embryo
from edgecount.mixups import in_use, signs_of_mixing
from edgecount.model import Model
from edgecount.naming import name_successor
from edgecount.records import RECENT_FRAMES, Correction, Division, Logged, Observation, Timeline
from edgecount.reels import Reel, wind
from edgecount.reviewing import reviewed
from edgecount.time_zero import from_insemination
from edgecount.timeline.planes import merge_planes
from edgecount.timeline.solve import solve
from edgecount.timeline.successions import MAYBE_SAME, after_absences, is_one_cell

logger = logging.getLogger(__name__)


class _Life(NamedTuple):
    """One embryo's share of a recording."""

    reel: Reel
    observations: list[Observation]  # one for each frame
    shown: list[Logged]  # the picture that stands for each frame
    doubts: list[str]

    @property
    def numbers(self) -> dict[str, int]:
        """The frame of each picture, by its path."""
        return {row.path: n for n, stack in self.reel.frames.items() for row in stack.values()}


class Solver:
    def __init__(self, db: Database, model: Model) -> None:
        self._db = db
        self._model = model
        self.announces = False  # each division, as it is found or moves

    def paths(self, first: Embryo) -> dict[int, set[str]]:
        """The pictures of each of the recording's embryos, by its id."""
        lives = self._lives(first, observations.history(self._db, first.id))
        members = embryos.members(self._db, first)
        return {
            embryo.id: {*life.numbers, *(row.path for row, _ in life.reel.left_out)}
            for embryo, life in zip(members, lives, strict=False)
        }

    def solve(self, first: Embryo, history: list[Logged] | None = None) -> None:
        db = self._db
        history = history or observations.history(db, first.id)
        lives = self._lives(first, history)
        members = embryos.members(db, first)
        # A gap closes when the frames in it arrive late.
        for surplus in members[len(lives) :]:
            embryos.remove(db, surplus)
        while len(members) < len(lives):
            sequel = members[-1]._replace(name=name_successor(db, members[-1]))
            members.append(embryos.add(db, sequel, follows=first))
        if self._may_continue_predecessor(first, lives[0]):
            lives[0].doubts.append(MAYBE_SAME)
        if shared := observations.shared_with_predecessor(db, first.id):
            lives[0].doubts.append(f"{shared} is a picture of an earlier embryo in this folder.")
        remarks = corrections.of_recording(db, first.id)
        placed = {path for life in lives for path in life.numbers} if remarks else set()
        if any(each.path not in placed for each in remarks):
            lives[-1].doubts.append("A corrected picture is no longer one of its frames.")
        for embryo, life in zip(members, lives, strict=False):
            self._store(embryo, life, history, remarks)

    def _lives(self, first: Embryo, history: list[Logged]) -> list[_Life]:
        tables = time_files.versions(self._db, first.id)
        reels = wind(in_use(history), first.rules, first.interval_minutes, tables)
        return list(_lives(reels, first.rules.gap_hours))

    def _may_continue_predecessor(self, first: Embryo, life: _Life) -> bool:
        """As when a power cut restarts the camera's counter."""
        if not (earlier := embryos.predecessor(self._db, first)):
            return False
        same_slide, cells = earlier
        ended_with_one = same_slide and cells == self._model.classes[0]
        return ended_with_one or is_one_cell(life.observations) is False

    def _store(
        self, embryo: Embryo, life: _Life, history: list[Logged], remarks: list[Correction]
    ) -> None:
        reel, numbers = life.reel, life.numbers
        clock = reel.clock(embryo.rules.interval_minutes, embryo.interval_minutes)
        clock = from_insemination(self._db, embryo, clock, reel.recorded, numbers)
        left_out = [row for row, _ in reel.left_out]
        doubts = [*reel.doubts, *clock.doubts, *life.doubts]
        doubts += signs_of_mixing(history, numbers, life.shown)
        if len({row.model for stack in reel.frames.values() for row in stack.values()}) > 1:
            doubts.append("Its frames were counted by more than one model.")

        def solved(held: Mapping[int, int | None]) -> Timeline:
            timeline = solve(
                [*life.observations, *(row.observation for row in left_out)],
                [*reel.frames, *(reason for _, reason in reel.left_out)],
                *(clock.hours(), self._model.crf, held),
            )
            return replace(timeline, doubts=doubts + timeline.doubts)

        timeline = reviewed(solved, remarks, numbers)
        planes = [
            len({row.observation.digest for row in each.values()}) for each in reel.frames.values()
        ]
        pictures = [
            *zip((row.id for row in life.shown), planes, strict=True),
            *((row.id, 1) for row in left_out),
        ]
        if self.announces:
            _announce(
                embryo,
                timelines.divisions(self._db, embryo.id),
                timeline,
                max(reel.frames, default=0),
            )
        classes = self._model.classes
        timelines.replace(self._db, embryo.id, pictures, timeline, clock, reel.recorded, classes)


def _announce(embryo: Embryo, before: list[Division], timeline: Timeline, latest: int) -> None:
    was = {division.cells: division.frame for division in before}
    for each in timeline.divisions:
        if (frame := was.pop(each.cells, None)) != each.frame:
            time = f"frame {each.frame}" + ("" if each.hours is None else f", {each.hours:.2f} h")
            recent = " It may still move." * (latest - each.frame < RECENT_FRAMES)
            verb = "is at" if frame is None else "has moved to"
            logger.info("%s: t%d %s %s.%s", embryo.name, each.cells, verb, time, recent)
    for cells in was:
        logger.info("%s: t%d is withdrawn, in the light of later frames.", embryo.name, cells)


def _lives(reels: Sequence[Reel], gap_hours: float) -> Iterator[_Life]:
    before: list[Observation] = []
    for reel in reels:
        stacks = list(reel.frames.values())
        seen, planes, doubts = merge_planes(
            [{plane: row.observation for plane, row in stack.items()} for stack in stacks]
        )
        shown = [stack[plane] for stack, plane in zip(stacks, planes, strict=True)]
        starts = list(after_absences(seen, reel.hours, gap_hours))
        notes = [(start.at, start.doubt) for start in starts if start.doubt]
        # Only more cells before the break, and one after it, prove another embryo.
        if before and (is_one_cell(before[::-1]) or is_one_cell(seen) is False):
            notes.append((0, MAYBE_SAME))
        cuts = [start.at for start in starts if start.splits]
        for part, (start, end) in zip(reel.cut(cuts), pairwise([0, *cuts, len(seen)]), strict=True):
            own = [doubt for index, doubt in notes if start <= index < end]
            yield _Life(part, seen[start:end], shown[start:end], own + doubts)
        before = seen
