"""Gives one embryo's pictures their frame numbers.

A recording is a set of names that differ in one number, in a date and time, or in both. Anything
else could be two embryos, so it is not numbered at all.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from edgecount.intake.names import Name, parse

MIXED = "the names in this folder differ in more than a frame number, as those of two wells do"
STRAY = "its name does not follow the pattern of the folder's other pictures"
REPEATED = "another picture has the same frame number"
COPY = "it is a copy of another file"

# A number after one of these tells places or focal planes apart, not moments.
_NOT_TIME = re.compile(r"(?:well|embryo|dish|slide|plane|(?<![a-z])[wz])[-_ ]?$")
# Cameras also name a whole series so, and then this is the name's only number.
_TITLE = re.compile(r"(?:embryo|slide)[-_ ]?$")
_LARGEST_FRAME = 10**7
_CLOCK_CHANGE_SECONDS = 3600
_DAY_SECONDS = 24 * 3600
_DRIFT_MINUTES = 15  # by the last frame, between the names' times and the interval's

# Each file's name, and the digest of its content if it shows an embryo.
Pictures = Mapping[str, str | None]


class Numbering(NamedTuple):
    numbers: dict[str, int | str]  # for each file, its frame number or the reason why it has none
    doubts: list[str]


def number_frames(pictures: Pictures, interval_minutes: float | None = None) -> Numbering:
    names = parse(sorted(pictures))
    series = _main_series(names, pictures)
    found = series_numbers([names[file] for file in series]) if series else None
    numbers: dict[str, int | str] = dict.fromkeys(names, STRAY if found else MIXED)
    doubts: list[str] = []
    if found:
        claims = defaultdict(list)
        for file, number in zip(series, found, strict=True):
            claims[number].append(file)
        for number, files in claims.items():
            numbers |= dict.fromkeys(files, REPEATED)
            if len(_shown(files, pictures)) <= 1:
                numbers[max(files, key=lambda file: pictures[file] is not None)] = number
        placed = _shown([file for file in names if isinstance(numbers[file], int)], pictures)
        for file, place in numbers.items():
            if isinstance(place, str) and pictures[file] in placed:
                numbers[file] = COPY
        doubts += _uneven(sorted(claims), [names[file] for file in series], interval_minutes)
    left_out = {
        place: file
        for file, place in numbers.items()
        if isinstance(place, str) and place != COPY and pictures[file]
    }
    doubts += [f"{file} was left out: {reason}." for reason, file in left_out.items()]
    return Numbering(numbers, doubts)


def _shown(files: list[str], pictures: Pictures) -> set[str]:
    return {digest for file in files if (digest := pictures[file])}


def _main_series(names: dict[str, Name], pictures: Pictures) -> list[str]:
    """The files of the pattern with the most embryo pictures, unless another has its own too."""
    patterns = defaultdict(list)
    for file, name in names.items():
        patterns[name.words].append(file)
    main, *others = sorted(
        patterns.values(),
        key=lambda files: (-len(_shown(files, pictures)), -len(files), len(files[0])),
    )
    shown = _shown(main, pictures)
    rivals = any(len(_shown(files, pictures) - shown) >= min(len(main), 2) for files in others)
    return [] if rivals else main


def series_numbers(names: list[Name]) -> list[int] | None:
    """The frame numbers of names that share their words, or None if they are not one series."""
    columns = list(zip(*(name.numbers for name in names), strict=True))
    varying = [index for index, column in enumerate(columns) if len(set(column)) > 1]
    moments = sorted({name.moment or 0 for name in names})
    if len(varying) > 1 or any(_is_place(names[0], index) for index in varying):
        return None
    if varying:
        numbers = list(columns[varying[0]])
        # Under changing dates, a number that repeats is a well's, or a counter that began again.
        if len(moments) > 1 and (len(set(numbers)) < len(set(names)) or _goes_back(names)):
            return None
        return numbers if max(numbers) <= _LARGEST_FRAME else None
    if len(moments) == 1 and columns and columns[-1][0] <= _LARGEST_FRAME:
        return list(columns[-1])
    positions = {moment: position for position, moment in enumerate(moments, 1)}
    return [positions[name.moment or 0] for name in names]


def _is_place(name: Name, index: int) -> bool:
    alone = len(name.numbers) == 1 and name.moment is None
    word = name.words[index]
    return bool(_NOT_TIME.search(word)) and not (alone and _TITLE.search(word))


def _goes_back(names: list[Name]) -> bool:
    """Whether a higher number has an earlier time, by more than summer time explains."""
    moments = [name.moment or 0 for name in sorted(names, key=lambda name: name.numbers)]
    return any(first - second > _CLOCK_CHANGE_SECONDS for first, second in pairwise(moments))


def _uneven(numbers: list[int], names: list[Name], interval_minutes: float | None) -> Iterator[str]:
    """Hours are frames times the interval, which holds only if numbers keep pace with time."""
    if numbers[-1] - numbers[0] > 2 * len(numbers):
        yield f"Most frames from {numbers[0]} to {numbers[-1]} are missing, so hours may be wrong."
    moments = sorted({name.moment or 0 for name in names})
    if len(moments) == len(numbers) > 2:
        steps = [
            (later - earlier) / (next_number - number)
            for (earlier, number), (later, next_number) in pairwise(
                zip(moments, numbers, strict=True)
            )
        ]
        usual = median(steps)
        odd = [index for index, step in enumerate(steps) if abs(step - usual) > usual / 2]
        if odd:
            yield (
                f"The times in the names are unevenly spaced after frame {numbers[odd[0]]}, so "
                "later hours may be wrong, or belong to another embryo."
            )
        elif interval_minutes:
            frames, minutes = numbers[-1] - numbers[0], (moments[-1] - moments[0]) / 60
            if abs(minutes - frames * interval_minutes) > _DRIFT_MINUTES:
                yield (
                    f"The times in the names are {minutes / frames:.4g} minutes apart, but hours "
                    f"are reckoned with an interval of {interval_minutes:g}."
                )
    elif any(later - earlier > _DAY_SECONDS for earlier, later in pairwise(moments)):
        yield "The dates in the names are days apart, so later frames may be another embryo's."
