"""Why a picture has no count. The log keeps the code, and the words are only here."""

from enum import Enum


class Reason(str, Enum):
    BLANK = "blank"  # It says nothing about whether the well is empty.
    EMPTY_WELL = "empty-well"
    BLURRED_EMBRYO = "blurred-embryo"
    BLURRED_PICTURE = "blurred-picture"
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


_WORDS: dict[str, str] = {
    Reason.BLANK: "the picture is black or blank",
    Reason.EMPTY_WELL: "no embryo was found in the picture",
    Reason.BLURRED_EMBRYO: "the embryo is too blurred to count",
    Reason.BLURRED_PICTURE: "the picture is too blurred to show an embryo",
    Reason.CUT_SHORT: "the video is cut short or damaged",
    Reason.OTHER_MODEL: "only another model than this embryo's has counted it",
    Reason.OTHER_EMBRYO: "its focal plane seems to show another embryo",
    Reason.MIXED_NAMES: (
        "the names in this folder differ in more than a frame number, as those of two wells do; "
        "describe them with the setting `pattern`"
    ),
    Reason.STRAY_NAME: "its name does not follow the pattern of the folder's other pictures",
    Reason.REPEATED_NUMBER: "another picture has the same frame number",
    Reason.UNSET_CLOCK: "it was named by a clock that had not been set",
    Reason.COPY: "it is a copy of another file",
    Reason.BURSTS: (
        "the pictures were taken in bursts, as those of several wells or planes are; "
        "give each a folder, or describe the names with the setting `pattern`"
    ),
    Reason.SHARED_PLACE: (
        "the setting `pattern` gives two pictures one place, so they may be of two wells"
    ),
}


def in_words(reason: str | None) -> str | None:
    """A reader's own words for a bad file stay as they are."""
    return reason and _WORDS.get(reason, reason)
