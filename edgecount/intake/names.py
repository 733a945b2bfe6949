"""What a file's name says."""

import os
import re
from datetime import datetime, timezone
from typing import NamedTuple

_NUMBER = re.compile(r"([0-9]+)")
_MOMENT = re.compile(
    r"(?<![0-9])(?:"
    r"((?:19|20)[0-9]{2})[-_.]?([01][0-9])[-_.]?([0-3][0-9])"  # a date, year first,
    r"[-_ t]?([0-2][0-9])[-_.:h]?([0-5][0-9])(?:[-_.:m]?([0-5][0-9]))?"  # and its time; or
    r"|(?P<epoch>[12][0-9]{9})"
    r")(?:\.?[0-9]{3,6})?(?![0-9])"
)


class Name(NamedTuple):
    words: tuple[str, ...]  # the text round the numbers
    numbers: tuple[int, ...]
    moment: float | None  # seconds; good for order and spacing only, as the time zone is unknown


def as_text(name: str) -> str:
    """A file name that can be stored, whatever bytes it holds."""
    return os.fsencode(name).decode("utf-8", "backslashreplace")


def natural_order(name: str) -> tuple[list[int | str], str]:
    """A sort key that puts RUN2 before RUN10."""
    parts = _NUMBER.split(name.lower())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def parse(file_name: str) -> Name:
    stem, moment = file_name.rpartition(".")[0].lower(), None
    if (match := _MOMENT.search(stem)) and (moment := _seconds(match)) is not None:
        stem = f"{stem[: match.start()]}/{stem[match.end() :]}"
    parts = _NUMBER.split(stem)
    return Name(tuple(parts[::2]), tuple(map(int, parts[1::2])), moment)


def _seconds(match: re.Match[str]) -> float | None:
    if match["epoch"]:
        return float(match["epoch"])
    year, month, day, hour, minute, second = map(int, match.groups("0")[:6])
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=timezone.utc).timestamp()
    except ValueError:
        return None
