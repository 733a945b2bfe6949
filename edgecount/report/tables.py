"""The log as the tables that users export."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlite_utils import Database

from edgecount.camera.names.parse import natural_order
from edgecount.domain.corrections import Review, Verdict
from edgecount.domain.events import DURATIONS
from edgecount.domain.timelines import RECENT_FRAMES, Finding
from edgecount.domain.times import as_utc
from edgecount.log import queries
from edgecount.log.queries import Row
from edgecount.report.ranges import Ranges, load_ranges

_DIVISION_FIELDS = {"": "hours", "_frame": "frame", "_low": "hours_low", "_high": "hours_high"}
_FRAME_COLUMNS = (
    *("embryo", "frame", "file", "hours", "status", "raw_cells", "cells", "confidence"),
    *("x", "y", "r", "model", "backend", "reason", "folder", "planes", "captured"),
)
# Other doubts may quote a file's name.
_ABOUT_PICTURES = re.compile(r"t[0-9]+: |Frames [0-9]+ to|No embryo was|The embryo jumps")


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Iterator[Row]


class View:
    """Some embryos of a log, as they are to be shown."""

    def __init__(
        self,
        db: Database,
        names: Sequence[str] = (),
        ranges: Ranges | None = None,
        anonymous: bool = False,
    ) -> None:
        self.db, self.anonymous = db, anonymous
        self.ranges = load_ranges() if ranges is None else ranges
        self.counts = range(2, queries.class_count(db) + 1)
        self.embryos = sorted(
            queries.embryos(db, names), key=lambda row: natural_order(row["name"])
        )
        if anonymous:
            self.embryos = [_anonymous(row) for row in self.embryos]
        self._columns = [
            *("embryo", "frames", "first_cells", "cells", "time_zero", "time_source"),
            *(f"t{cells}{suffix}" for suffix in ("", "_frame") for cells in self.counts),
            *(f"t{cells}{suffix}" for cells in self.counts for suffix in ("_low", "_high")),
            *(*DURATIONS, "flags", "review", "notes", "label", "insemination"),
            *(*(f"t{cells}_auto" for cells in self.counts), "corrections", "model"),
        ]

    def timings(self) -> Table:
        rows = map(self.timing, self.embryos)
        return Table(self._columns, ({key: row[key] for key in self._columns} for row in rows))

    def frames(self) -> Table:
        rows = (frame for embryo in self.embryos for frame in self.frames_of(embryo))
        return Table(_FRAME_COLUMNS, ({key: row[key] for key in _FRAME_COLUMNS} for row in rows))

    def frames_of(self, embryo: Row) -> Iterator[Row]:
        hidden = dict.fromkeys(("file", "folder", "captured") if self.anonymous else ())
        for frame in queries.frames(self.db, embryo["id"]):
            yield frame | {"embryo": embryo["name"], "captured": as_utc(frame["captured"])} | hidden

    def timing(self, embryo: Row) -> Row:
        """The embryo's row in the log, with its columns in the timings table."""
        row: Row = embryo | {
            "embryo": embryo["name"],
            "insemination": as_utc(embryo["insemination"]),
        }
        divisions = queries.divisions(self.db, embryo["id"])
        reviews = {each.cells: each for each in embryo["reviews"]}
        for cells in self.counts:
            division = divisions.get(cells, {})
            row |= {f"t{cells}{end}": division.get(key) for end, key in _DIVISION_FIELDS.items()}
            row[f"t{cells}_auto"] = reviews[cells].auto_hours if cells in reviews else None
        for name, events in DURATIONS.items():
            start, end = map(row.get, events)
            row[name] = None if end is None or start is None else round(end - start, 4)
        row["recent"] = [
            f"t{cells}"
            for cells, division in divisions.items()
            if cells not in reviews and embryo["latest_frame"] - division["frame"] < RECENT_FRAMES
        ]
        row["findings"] = findings = [*embryo["findings"], *self._outside_ranges(row)]
        row["flags"] = ["needs-review"] * bool(embryo["doubts"])
        row["flags"] += dict.fromkeys(each.flag for each in findings)
        row["review"] = " ".join(embryo["doubts"]) or None
        row["notes"] = " ".join(each.text for each in findings) or None
        row["corrections"] = " ".join(map(describe, embryo["reviews"])) or None
        return row

    @staticmethod
    def is_comparable(row: Row, measure: str) -> bool:
        """A time from the first frame cannot be held against one from insemination."""
        return measure in DURATIONS or row["time_zero"] == "insemination"

    def side_of_range(self, row: Row, measure: str) -> str | None:
        if (
            not self.is_comparable(row, measure)
            or measure not in self.ranges
            or row.get(measure) is None
        ):
            return None
        return self.ranges[measure].side_of(row[measure])

    def _outside_ranges(self, row: Row) -> Iterator[Finding]:
        for measure, limits in self.ranges.items():
            if side := self.side_of_range(row, measure):
                text = f"{measure}, {row[measure]:.4g} h, is {side} its range ({limits} h)."
                yield Finding("outside-range", text)


def describe(review: Review) -> str:
    what = {
        Verdict.CORRECTED: f"corrected to frame {review.frame}",
        Verdict.CONFIRMED: "confirmed" + (f" at frame {review.frame}" if review.cells else ""),
        Verdict.ABSENT: "did not happen",
    }[review.verdict]
    text = f"t{review.cells} {what}" if review.cells else f"The whole embryo was {what}"
    if review.cells and review.auto_frame != review.frame:
        found = "none" if review.auto_frame is None else f"frame {review.auto_frame}"
        text += f" (automatic: {found})"
    if review.author:
        text += f", by {review.author} at {as_utc(review.made)}"
    return f"{text}: {review.why.rstrip('.')}." if review.why else f"{text}."


def _anonymous(row: Row) -> Row:
    """Its number in the log stands for its name, so that two exports can be joined."""
    other = "Its files or times leave doubt."
    doubts = (each if _ABOUT_PICTURES.match(each) else other for each in row["doubts"])
    return row | {
        "name": f"embryo-{row['id']}",
        "label": None,
        "insemination": None,
        "doubts": list(dict.fromkeys(doubts)),
        "reviews": [each._replace(author="", made=0, why=None) for each in row["reviews"]],
    }
