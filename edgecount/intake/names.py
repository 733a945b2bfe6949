"""Reads frame numbers from file names."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

_NUMBER = re.compile(r"([0-9]+)")
_MOMENT = re.compile(
    r"(?<![0-9])(?:"
    r"(?:19|20)[0-9]{2}[-_.]?(?:0[1-9]|1[0-2])[-_.]?[0-3][0-9]"  # a date, year first,
    r"[-_ t]?[0-2][0-9](?:[-_.:hm]?[0-5][0-9]){1,2}"  # and its time; or
    r"|[12][0-9]{9}"  # epoch seconds
    r")(?:\.?[0-9]{3,6})?(?![0-9])"
)
# A number after one of these tells places or focal planes apart, not moments.
_NOT_TIME = re.compile(r"(?:well|embryo|dish|slide|plane|(?<![a-z])[wz])[-_ ]?$")
_LARGEST_FRAME = 10**7

MIXED = "the names in this folder differ in more than a frame number, as those of two wells do"
STRAY = "its name does not follow the pattern of the folder's other pictures"
REPEATED = "another picture has the same frame number"


class _Name(NamedTuple):
    words: tuple[str, ...]  # the text round the numbers
    numbers: tuple[int, ...]
    moment: str  # the digits of a date and time, or of epoch seconds


def as_text(name: str) -> str:
    """A file name that can be stored, whatever bytes it holds."""
    return os.fsencode(name).decode("utf-8", "backslashreplace")


def natural_order(name: str) -> tuple[list[int | str], str]:
    """A sort key that puts RUN2 before RUN10."""
    parts = _NUMBER.split(name.lower())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def number_frames(file_names: Sequence[str]) -> list[int | str]:
    """For each of one folder's names, its frame number or the reason why it has none.

    A recording is a set of names that differ in one number, in a date and time, or in both.
    Anything else could be two embryos, so it is not numbered at all.
    """
    names = [_parse(name) for name in file_names]
    patterns = defaultdict(list)
    for index, name in enumerate(names):
        patterns[name.words].append(index)
    series = [each for each in patterns.values() if len(each) > 1] or list(patterns.values())
    numbers = _number_series([names[index] for index in series[0]]) if len(series) == 1 else None
    if numbers is None:
        return [MIXED] * len(names)
    uses = Counter(numbers)
    result: list[int | str] = [STRAY] * len(names)
    for index, number in zip(series[0], numbers, strict=True):
        result[index] = number if uses[number] == 1 else REPEATED
    return result


def _parse(file_name: str) -> _Name:
    stem = file_name.rpartition(".")[0].lower()
    moment = _MOMENT.search(stem)
    if moment:
        stem = f"{stem[: moment.start()]}/{stem[moment.end() :]}"
    parts = _NUMBER.split(stem)
    digits = "".join(_NUMBER.findall(moment.group())) if moment else ""
    return _Name(tuple(parts[::2]), tuple(map(int, parts[1::2])), digits)


def _number_series(names: list[_Name]) -> list[int] | None:
    columns = list(zip(*(name.numbers for name in names), strict=True))
    varying = [index for index, column in enumerate(columns) if len(set(column)) > 1]
    moments = sorted({name.moment for name in names})
    if len(varying) > 1 or any(_NOT_TIME.search(names[0].words[index]) for index in varying):
        return None
    if varying:
        numbers = list(columns[varying[0]])
        # Under changing dates, a number that repeats is a well's, or a counter that began again.
        if len(moments) > 1 and len(set(numbers)) < len(numbers):
            return None
        return numbers if max(numbers) <= _LARGEST_FRAME else None
    if len(moments) == 1 and columns and columns[-1][0] <= _LARGEST_FRAME:
        return list(columns[-1])
    positions = {moment: position for position, moment in enumerate(moments, 1)}
    return [positions[name.moment] for name in names]
