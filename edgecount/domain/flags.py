"""Reasons for attention. The log keeps a code and its details, and the words are only here."""

from dataclasses import dataclass
from enum import Enum

from edgecount.domain.reasons import in_words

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


_FOR_REVIEW = (Topic.EVENT, Topic.COUNTS, Topic.POSITION, Topic.RECORDING)
_COMPARE = "Compare --interval with the times from the {source}."
_RECOUNT = "Run `edgecount recount` on it."

_FLAGS: dict[Topic, dict[str, str]] = {
    Topic.EVENT: {
        "may-have-happened": "{event}: it may have happened, but the pictures are unclear.",
        "may-be-later": "{event}: it may not have happened before the first frame.",
        "few-frames": "{event}: too few frames lie on one side of it.",
        "wide-range": "{event}: it may be more than {hours:g} hours from frame {frame}.",
        "short-cycle": "{event}: so soon after {earlier}, a fragment may have been counted.",
        "no-capture-time": "{event}: frame {frame} has no capture time.",
    },
    Topic.COUNTS: {
        "unclear-count": "Frames {first} to {last} do not clearly show the count that is reported.",
        "not-counted": "No embryo was counted in frames {first} to {last}.",
    },
    Topic.POSITION: {
        "jumps": "The embryo jumps at frames {first} and {last}: it may be another one.",
        "strays": "In {frames} frames the circle is not where it is in the frames nearby.",
    },
    Topic.RECORDING: {
        "maybe-same": "It began after a break, and may be the embryo that was there before.",
        "maybe-other": (
            "The well stood empty for a while, and the one cell after that may be another embryo."
        ),
        "shared-picture": "{file} is a picture of an earlier embryo in this folder.",
        "overwritten": "{file} was counted, and then overwritten.",
        "cut-short": "{file} is cut short or damaged, so frames may be missing or misnumbered.",
        "takes-turns": "Its frames seem to show several embryos, or focal planes, in turn.",
        "changed-after-clearing": (
            "The folder was cleared before {file}, whose picture may be of another embryo."
        ),
        "earlier-after-clearing": (
            "{file} came after the folder was cleared, and moved the first frame back."
        ),
        "other-plane": "Focal plane {plane} seems to show another embryo, and was left out.",
        "left-out": "{file} was left out: {reason}.",
        "days-apart": "The dates in the names are days apart: there may be two embryos.",
        "no-pictures": "No picture was taken for {hours:g} hours after frame {frame}.",
        "time-file-unused": "{file} is not used: {cause}.",
        "time-out-of-order": (
            "The capture time of frame {frame} is out of order: the camera's clock may have "
            "changed."
        ),
        "frames-missing": "Most frames from {first} to {last} are missing, so hours may be wrong.",
        "uneven-frames": (
            "Frames are unevenly spaced after frame {frame}, so hours may be wrong. " + _COMPARE
        ),
        "other-interval": "Frames are {minutes:g} minutes apart, and not {interval:g}. " + _COMPARE,
        "late-zero": "Hours count from frame {frame}, because earlier frames have no capture time.",
        "file-times-jump": (
            "File times jump after frame {frame}: the camera paused, or a clock was changed."
        ),
        "times-jump": (
            "Capture times jump after frame {frame}: frames are missing, or a clock was changed."
        ),
        "times-interleave": (
            "Two series of times interleave from frame {frame}: a clock was set back."
        ),
        "summer-time": (
            "The camera's clock jumps by an hour at night, as for summer time. Check `timezone`."
        ),
        "skipped-hour": "Some times fall in the hour that summer time skips.",
        "repeated-hour": (
            "Times in the hour that the end of summer time repeats may be an hour out."
        ),
        "late-start": "The start that was set is after its first frame, and is not used.",
        "other-model": (
            "Frames that another model counted are left out, from frame {frame}. " + _RECOUNT
        ),
        "missing-model": "The log has no copy of {model}, so its times may be old. " + _RECOUNT,
        "correction-misfit": "The correction of {event} no longer fits the frames.",
        "correction-lost": "A corrected picture is no longer one of its frames.",
        "withheld": "Its files or times leave doubt.",
        "earlier-release": "{text}",
    },
    Topic.DIRECT_CLEAVAGE: {
        "one-to-three": "One cell became three or more at frame {frame}.",
        "short-second-cycle": "Two cells became three in {hours:g} h.",
    },
    Topic.REVERSE_CLEAVAGE: {
        "fewer-cells": "The pictures show fewer than {cells} cells again from about frame {frame}."
    },
    Topic.ARREST: {"no-division": "It has not divided for {hours:g} h."},
    Topic.OUTSIDE_RANGE: {
        "outside-range": "{measure}, {hours:.4g} h, is {side} its range ({range} h)."
    },
}
TOPICS = {code: topic for topic, flags in _FLAGS.items() for code in flags}


@dataclass(init=False, slots=True)
class Flag:
    """Two are equal if their codes and details are, however they are worded."""

    code: str
    details: dict[str, Detail]

    def __init__(self, code: str, **details: Detail) -> None:
        if code not in TOPICS:
            raise ValueError(f"No flag has the code {code!r}.")
        self.code, self.details = code, details

    @property
    def topic(self) -> Topic:
        return TOPICS[self.code]

    @property
    def needs_review(self) -> bool:
        return self.topic in _FOR_REVIEW

    @property
    def name(self) -> str:
        """As the `flags` column has it."""
        return NEEDS_REVIEW if self.needs_review else self.topic.value

    def __str__(self) -> str:
        reason = in_words(str(self.details.get("reason", "")))
        return _FLAGS[self.topic][self.code].format_map(self.details | {"reason": reason})


def significant(value: float, digits: int) -> float:
    """Rounds a detail, so that a change too small to show does not make it a new flag."""
    return float(f"{value:.{digits}g}")
