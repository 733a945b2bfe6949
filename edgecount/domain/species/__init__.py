"""What is expected of a species' embryos. Each has a file here, which gives its sources."""

import csv
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

_FOLDER = Path(__file__).parent
SPECIES = tuple(sorted(file.stem for file in _FOLDER.glob("*.csv")))
USUAL_SPECIES = "human"


class Range(NamedTuple):
    """In hours."""

    low: float | None
    high: float | None
    source: str

    def side_of(self, hours: float) -> str | None:
        if self.low is not None and hours < self.low:
            return "below"
        return "above" if self.high is not None and hours > self.high else None

    def __str__(self) -> str:
        if self.low is None:
            return f"up to {self.high:g}"
        return f"from {self.low:g}" if self.high is None else f"{self.low:g} to {self.high:g}"


Ranges = Mapping[str, Range]


class Species(NamedTuple):
    ranges: Ranges  # of events from insemination, and of durations
    plausible: Ranges  # of events from insemination, by which a start is checked
    arrest_hours: Mapping[str, float]  # at each stage, with nothing new
    direct_cleavage_hours: float | None  # a cell cycle of this length or less is abnormal


@cache
def species_named(name: str | None) -> Species:
    rules = _rules(name or USUAL_SPECIES)
    direct = _limits(rules["direct-cleavage"]).get("cycle")
    return Species(rules["range"], rules["plausible"], _limits(rules["arrest"]), direct)


def _rules(name: str) -> dict[str, dict[str, Range]]:
    rules: dict[str, dict[str, Range]] = defaultdict(dict)
    with (_FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            low, high = (float(row[end]) if row[end] else None for end in ("low", "high"))
            rules[row["rule"]][row["measure"]] = Range(low, high, row["source"])
    return rules


def _limits(ranges: Ranges) -> dict[str, float]:
    return {measure: each.high for measure, each in ranges.items() if each.high}


# By which embryologists differ on each event. Only human embryos' is published.
SPREAD_HOURS = _limits(_rules("human")["spread"])


def tolerance_hours(event: str) -> float:
    """The spread, or the widest of them for an event that has none."""
    return SPREAD_HOURS.get(event) or max(SPREAD_HOURS.values())
