"""Checks a device, and says how to mend what fails."""

from typing import Literal, NamedTuple


class Result(NamedTuple):
    check: str
    verdict: Literal["ok", "note", "fail"]
    message: str  # for a failure, with its remedy
