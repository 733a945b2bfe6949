"""From a recording's logged pictures to the stored timeline of each embryo in it."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from sqlite_utils import Database

from edgecount.analysis import one_model
from edgecount.analysis.corrections import reviewed
from edgecount.analysis.frames.planes import merge_planes
from edgecount.analysis.frames.series import Series, arrange
from edgecount.analysis.identity.absences import MAYBE_SAME, after_absences, is_one_cell
from edgecount.analysis.identity.mixups import in_use, signs_of_mixing
from edgecount.analysis.timeline.solve import solve
from edgecount.domain.corrections import Correction
from edgecount.domain.models import CrfWeights
from edgecount.domain.pictures import Content, Picture
from edgecount.domain.timelines import RECENT_FRAMES, Division, Timeline
from edgecount.errors import LogError
from edgecount.ingest.naming import name_successor
from edgecount.ingest.time_zero import from_insemination
from edgecount.log import corrections, embryos, models, observations, time_files, timelines
from edgecount.log.embryos import Embryo
from edgecount.model import Model

logger = logging.getLogger(__name__)

_FOREIGN = (
    "Frames that another model counted are left out, from frame {}. Run `edgecount recount` on it."
)

# Has the model with this label look again at pictures under this root. False if it could not.
Recounter = Callable[[str, str, Sequence[Picture]], bool]


class _Life(NamedTuple):
    """One embryo's share of a recording."""

    series: Series
    observations: list[Content]  # one for each frame
    shown: list[Picture]  # the picture that stands for each frame
    doubts: list[str]

    @property
    def numbers(self) -> dict[str, int]:
        """The frame of each picture, by its path."""
        return {row.path: n for n, stack in self.series.frames.items() for row in stack.values()}

    @property
    def pictures(self) -> list[Picture]:
        return [row for stack in self.series.frames.values() for row in stack.values()]


class Solver:
    def __init__(self, db: Database, model: Model, recount: Recounter | None = None) -> None:
        self._recount = recount
        self._db = db
        self._model = model
        self.announces = False  # each division, as it is found or moves

    def paths(self, first: Embryo) -> dict[int, set[str]]:
        """The pictures of each of the recording's embryos, by its id."""
        lives = self._lives(first, observations.history(self._db, first.id))
        members = embryos.members(self._db, first)
        return {
            embryo.id: {*life.numbers, *(row.path for row, _ in life.series.left_out)}
            for embryo, life in zip(members, lives, strict=False)
        }

    def solve(self, first: Embryo, history: list[Picture] | None = None) -> None:
        db = self._db
        history = history or observations.history(db, first.id)
        # Each picture is counted by the running model first, because only then is its embryo known.
        for recounts_left in (2, 1, 0):
            lives = self._lives(first, history)
            pairs = list(zip(self._members(first, len(lives)), lives, strict=True))
            if not sum(self._keep_to_one_model(*pair, bool(recounts_left)) for pair in pairs):
                break
            history = observations.history(db, first.id)
        if self._may_continue_predecessor(first, lives[0]):
            lives[0].doubts.append(MAYBE_SAME)
        if shared := observations.shared_with_predecessor(db, first.id):
            lives[0].doubts.append(f"{shared} is a picture of an earlier embryo in this folder.")
        remarks = corrections.of_recording(db, first.id)
        placed = {path for life in lives for path in life.numbers} if remarks else set()
        if any(each.path not in placed for each in remarks):
            lives[-1].doubts.append("A corrected picture is no longer one of its frames.")
        for embryo, life in pairs:
            self._store(embryo, life, history, remarks)

    def _members(self, first: Embryo, wanted: int) -> list[Embryo]:
        members = embryos.members(self._db, first)
        # A gap closes when the frames in it arrive late.
        for surplus in members[wanted:]:
            embryos.remove(self._db, surplus)
        while len(members) < wanted:
            sequel = members[-1]._replace(name=name_successor(self._db, members[-1]))
            members.append(embryos.add(self._db, sequel, follows=first))
        return members[:wanted]

    def _keep_to_one_model(self, embryo: Embryo, life: _Life, may_recount: bool) -> bool:
        """Whether any picture was counted again."""
        pictures, before = life.pictures, models.of_embryo(self._db, embryo.id)
        own = one_model.model_for(pictures, before) or self._model.id
        if own != before:
            models.bind(self._db, embryo.id, own)
        strays = one_model.strays(pictures, own, self._model.id) if may_recount else []
        return bool(strays and self._recount and self._recount(embryo.root, own, strays))

    def _scheme(self, label: str) -> tuple[tuple[str, ...], CrfWeights, list[str]]:
        """Its classes and weights, and a doubt if those had to be borrowed."""
        if label == self._model.id:
            return self._model.classes, self._model.crf, []
        classes, crf = models.scheme(self._db, label)
        if crf:
            return classes, crf, []
        if classes != self._model.classes:
            raise LogError(f"The log has no copy of the model {label}. Give it as --model.")
        doubt = f"Another model has retimed the counts of {label}. Run `edgecount recount` on it."
        return classes, self._model.crf, [doubt]

    def _lives(self, first: Embryo, history: list[Picture]) -> list[_Life]:
        tables = time_files.versions(self._db, first.id)
        all_series = arrange(
            one_model.equally_wide(in_use(history)), first.rules, first.interval_minutes, tables
        )
        return list(_lives(all_series, first.rules.gap_hours))

    def _may_continue_predecessor(self, first: Embryo, life: _Life) -> bool:
        """As when a power cut restarts the camera's counter."""
        if not (earlier := embryos.predecessor(self._db, first)):
            return False
        same_slide, cells = earlier
        ended_with_one = same_slide and cells == self._model.classes[0]
        return ended_with_one or is_one_cell(life.observations) is False

    def _store(
        self, embryo: Embryo, life: _Life, history: list[Picture], remarks: list[Correction]
    ) -> None:
        series, numbers = life.series, life.numbers
        clock = series.clock(embryo.rules.interval_minutes, embryo.interval_minutes)
        clock = from_insemination(self._db, embryo, clock, series.recorded, numbers)
        left_out = [row for row, _ in series.left_out]
        doubts = [*series.doubts, *clock.doubts, *life.doubts]
        doubts += signs_of_mixing(history, numbers, life.shown)
        own = models.of_embryo(self._db, embryo.id) or self._model.id
        classes, crf, borrowed = self._scheme(own)
        foreign = {
            numbers[row.path] for row in life.pictures if row.model != own and row.content.circle
        }
        if foreign:
            doubts.append(_FOREIGN.format(min(foreign)))
        doubts += borrowed
        frames = [
            one_model.set_aside(seen)
            if number in foreign
            else one_model.with_width(seen, len(classes))
            for number, seen in zip(series.frames, life.observations, strict=True)
        ]

        def solved(held: Mapping[int, int | None]) -> Timeline:
            timeline = solve(
                [*frames, *(row.content for row in left_out)],
                [*series.frames, *(reason for _, reason in series.left_out)],
                *(clock.hours(), crf),
                {cells: frame for cells, frame in held.items() if cells <= len(classes)},
            )
            return replace(timeline, doubts=doubts + timeline.doubts)

        timeline = reviewed(solved, remarks, numbers)
        planes = [
            len({row.content.digest for row in each.values()}) for each in series.frames.values()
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
                max(series.frames, default=0),
            )
        timelines.replace(self._db, embryo.id, pictures, timeline, clock, series.recorded, classes)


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


def _lives(all_series: Sequence[Series], gap_hours: float) -> Iterator[_Life]:
    before: list[Content] = []
    for series in all_series:
        stacks = list(series.frames.values())
        seen, planes, doubts = merge_planes(
            [{plane: row.content for plane, row in stack.items()} for stack in stacks]
        )
        shown = [stack[plane] for stack, plane in zip(stacks, planes, strict=True)]
        starts = list(after_absences(seen, series.hours, gap_hours))
        notes = [(start.at, start.doubt) for start in starts if start.doubt]
        # Only more cells before the break, and one after it, prove another embryo.
        if before and (is_one_cell(before[::-1]) or is_one_cell(seen) is False):
            notes.append((0, MAYBE_SAME))
        cuts = [start.at for start in starts if start.splits]
        for part, (start, end) in zip(
            series.cut(cuts), pairwise([0, *cuts, len(seen)]), strict=True
        ):
            own = [doubt for index, doubt in notes if start <= index < end]
            yield _Life(part, seen[start:end], shown[start:end], own + doubts)
        before = seen
