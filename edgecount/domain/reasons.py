"""Why a picture has no count. The log keeps the code, and reasons.csv has the words."""

import csv
from enum import Enum
from pathlib import Path


class Reason(str, Enum):
    BLANK = "blank"  # It says nothing about whether the well is empty.
    EMPTY_WELL = "empty-well"
    UNSEEN = "unseen"
    BLURRED_EMBRYO = "blurred-embryo"
    BLURRED_PICTURE = "blurred-picture"
    REPEATED = "repeated"
    CUT_SHORT = "cut-short"
    OTHER_MODEL = "other-model"
    OTHER_EMBRYO = "other-embryo"
    MIXED_NAMES = "mixed-names"
    STRAY_NAME = "stray-name"
    REPEATED_NUMBER = "repeated-number"
    UNSET_CLOCK = "unset-clock"
    COPY = "copy"
    BURSTS = "bursts"
    SHARED_PLACE = "shared-place"


def table_beside(module: str) -> dict[str, dict[str, str]]:
    """The rows of the CSV file that has a module's name, by their codes."""
    with Path(module).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        return {row["code"]: row for row in csv.DictReader(file)}


_WORDS = {code: row["words"] for code, row in table_beside(__file__).items()}


def in_words(reason: str | None) -> str | None:
    """A reader's own words for a bad file stay as they are."""
    return reason and _WORDS.get(reason, reason)
