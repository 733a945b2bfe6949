"""Some embryos of a log, as they are to be shown."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from edgecount.camera.names.parse import natural_order
from edgecount.domain.events import DURATIONS
from edgecount.domain.flags import Flag, Topic
from edgecount.domain.results import EmbryoResult, EventResult, FrameResult, Recounted
from edgecount.domain.species import Range, Ranges, species_named
from edgecount.domain.times import utc_text
from edgecount.log import Database, embryos, results
from edgecount.report.ranges import load_ranges
from edgecount.settings import Settings

FRAMES_COLUMNS = FrameResult._fields[: FrameResult._fields.index("fragmentation") + 1]
_EVENT_FIELDS = "hours", "frame", "low", "high", "checked", "state", "provisional"


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Iterator[Mapping[str, object]]


class View:
    def __init__(
        self,
        db: Database,
        names: Sequence[str] = (),
        ranges: Ranges | None = None,
        anonymous: bool = False,
    ) -> None:
        """`names` are those of embryos, dishes or labels. With none, it shows the whole log.
        `ranges` replace those of every species."""
        self.db, self.anonymous = db, anonymous
        self._ranges = ranges
        self.events = results.event_names(db)
        ids = {each.id for name in names for each in embryos.chosen(db, name)} if names else None
        self.embryos = sorted(results.embryos(db, ids), key=lambda each: natural_order(each.name))
        for embryo in self.embryos:
            said = {each.event for each in embryo.corrections}
            embryo.flags += (x for x in self._outside_ranges(embryo) if x.subject not in said)
        if anonymous:
            self.embryos = list(map(_anonymous, self.embryos))

    def in_order_of_need(self) -> list[EmbryoResult]:
        return sorted(self.embryos, key=lambda each: not each.needs_review)

    def with_frames(self) -> list[EmbryoResult]:
        return [replace(each, frames=self.frames_of(each)) for each in self.embryos]

    def timings(self) -> Table:
        blank = EmbryoResult(0, "", events={x: EventResult(x, "not-assessed") for x in self.events})
        return Table(list(blank.as_row()), (each.as_row() for each in self.embryos))

    def event_rows(self) -> Table:
        rows = (
            {"embryo": embryo.name, "event": name}
            | {column: getattr(event, column) for column in _EVENT_FIELDS}
            for embryo in self.embryos
            for name, event in embryo.events.items()
        )
        return Table(("embryo", "event", *_EVENT_FIELDS), rows)

    def frames(self) -> Table:
        rows = (
            dict(zip(FRAMES_COLUMNS, frame, strict=False), captured=utc_text(frame.captured))
            for embryo in self.embryos
            for frame in self.frames_of(embryo)
        )
        return Table(FRAMES_COLUMNS, rows)

    def frames_of(self, embryo: EmbryoResult) -> list[FrameResult]:
        frames = results.frames(self.db, embryo)
        if self.anonymous:
            return [each._replace(file=None, folder=None, captured=None) for each in frames]
        return frames

    def thumbnails(self, embryo: EmbryoResult, frames: Sequence[FrameResult]) -> list[bytes | None]:
        """A rejected frame's is the whole picture, on which a camera may have printed a name."""
        shown = [each.picture_id for each in frames if each.cells or not self.anonymous]
        found = results.thumbnails(self.db, embryo.id, shown)
        return [found.get(each.picture_id) for each in frames]

    def ranges_of(self, embryo: EmbryoResult) -> Ranges:
        return species_named(embryo.species).ranges if self._ranges is None else self._ranges

    def range_of(self, embryo: EmbryoResult, measure: str) -> Range | None:
        """A time from the first frame cannot be held against one from insemination."""
        comparable = measure in DURATIONS or embryo.time_zero == "insemination"
        return self.ranges_of(embryo).get(measure) if comparable else None

    def _outside_ranges(self, embryo: EmbryoResult) -> Iterator[Flag]:
        for name in self.ranges_of(embryo):
            limits = self.range_of(embryo, name)
            if (
                limits
                and (hours := embryo.hours(name)) is not None
                and (side := limits.side_of(hours))
            ):
                yield Flag("outside-range", measure=name, hours=hours, side=side, range=str(limits))


def view_of(db: Database, names: Sequence[str], settings: Settings) -> View:
    return View(db, names, load_ranges(settings.ranges), settings.anonymous)


def anonymous_recount(result: Recounted) -> Recounted:
    before, after, refusal = result
    refusal = refusal and "Some of its pictures have gone, or it has just been erased."
    return Recounted(_anonymous(before), _anonymous(after) if after else None, refusal)


def _anonymous(embryo: EmbryoResult) -> EmbryoResult:
    """Its number in the log stands for its name, so that two exports can be joined."""
    flags = [each for each in embryo.flags if each.topic is not Topic.RECORDING]
    withheld = [Flag("withheld")] if len(flags) < len(embryo.flags) else []
    corrections = [each._replace(author=None, made=None, why=None) for each in embryo.corrections]
    unnamed = replace(embryo, name=f"embryo-{embryo.id}", label=None, insemination=None)
    return replace(unnamed, flags=withheld + flags, corrections=corrections)
