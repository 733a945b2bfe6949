"""What people have said about an embryo's events, and about which frames are its own."""

from collections.abc import Sequence
from datetime import datetime
from enum import Enum
from typing import NamedTuple

from edgecount.domain.flags import Flag
from edgecount.domain.pictures import Spot
from edgecount.domain.times import utc_text


class Verdict(str, Enum):
    CORRECTED = "corrected"
    CONFIRMED = "confirmed"
    ABSENT = "absent"
    DISMISSED = "dismissed"  # of a flag


class Correction(NamedTuple):
    """What a person said. It is tied to a picture, whose frame number may yet change."""

    id: int
    spot: Spot
    event: str | None  # None for the whole embryo. For a dismissal, the flag's subject.
    verdict: Verdict
    author: str
    made: datetime
    why: str | None = None
    answered: Sequence[Flag] = ()


class IdentityCorrection(NamedTuple):
    """A person's word on whether two spots, one after the other, show one embryo."""

    id: int
    earlier: Spot
    later: Spot
    is_same: bool  # a merge, or else a split
    author: str
    made: datetime
    why: str | None = None
    label: str | None = None  # that a merge took from the newer embryo


class AppliedCorrection(NamedTuple):
    """A correction in force, beside what was found with no corrections."""

    event: str | None
    verdict: Verdict
    frame: int | None
    auto_frame: int | None
    auto_hours: float | None
    author: str | None
    made: datetime | None
    why: str | None

    def __str__(self) -> str:
        what = {
            Verdict.CORRECTED: f"corrected to frame {self.frame}",
            Verdict.CONFIRMED: f"confirmed at frame {self.frame}",
            Verdict.ABSENT: "did not happen",
            Verdict.DISMISSED: "was dismissed",
        }[self.verdict]
        text = f"{self.event} {what}" if self.event else "The whole embryo was confirmed"
        if self.auto_frame != self.frame:
            found = "none" if self.auto_frame is None else f"frame {self.auto_frame}"
            text += f" (automatic: {found})"
        if self.author:
            text += f", by {self.author} at {utc_text(self.made)}"
        return f"{text}: {self.why.rstrip('.')}." if self.why else f"{text}."
