"""Reasons for attention. The log keeps a code and its details, and flags.csv has the words."""

from dataclasses import dataclass
from enum import Enum

from edgecount.domain.reasons import in_words, table_beside

NEEDS_REVIEW = "needs-review"

Detail = str | float | None


class Topic(str, Enum):
    # An embryo needs review for any of these.
    EVENT = "event"  # the one that the details name
    COUNTS = "counts"
    POSITION = "position"
    RECORDING = "recording"  # its identity, files or capture times, which the details may quote
    # These describe the embryo, and each is exported under its own name.
    DIRECT_CLEAVAGE = "direct-cleavage"
    REVERSE_CLEAVAGE = "reverse-cleavage"
    ARREST = "arrest"
    OUTSIDE_RANGE = "outside-range"
    NOTE = "note"  # It only explains, and is not among the flags.


_FOR_REVIEW = (Topic.EVENT, Topic.COUNTS, Topic.POSITION, Topic.RECORDING)

_FLAGS = table_beside(__file__)
TOPICS = {code: Topic(row["topic"]) for code, row in _FLAGS.items()}


@dataclass(init=False, slots=True)
class Flag:
    code: str
    topic: Topic
    details: dict[str, Detail]

    def __init__(self, code: str, **details: Detail) -> None:
        self.code, self.topic, self.details = code, TOPICS[code], details

    @property
    def key(self) -> object:
        """What a confirmation answers. A reader's own words may change, and a wait grows."""
        changing = ("cause", "hours") if self.topic is Topic.ARREST else ("cause",)
        return self.code, self.details | dict.fromkeys(changing)

    @property
    def subject(self) -> str:
        """What a dismissal is listed under, such as `outside-range t2 above`."""
        about = (self.details.get(key) for key in ("event", "measure", "side"))
        return " ".join(map(str, filter(None, (self.code, *about))))

    @property
    def needs_review(self) -> bool:
        return self.topic in _FOR_REVIEW

    @property
    def name(self) -> str:
        """As the `flags` column has it."""
        return NEEDS_REVIEW if self.needs_review else self.topic.value

    def __str__(self) -> str:
        reason = in_words(str(self.details.get("reason", "")))
        return _FLAGS[self.code]["words"].format_map(self.details | {"reason": reason})


def significant(value: float, digits: int) -> float:
    """Rounds a detail, so that a change too small to show does not make it a new flag."""
    return float(f"{value:.{digits}g}")
