"""Gives one embryo's pictures their frame numbers.

A recording is a set of names that differ in one number, in a date and time, or in both. Anything
else could be two embryos, so it is not numbered at all.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import pairwise
from typing import NamedTuple

from edgecount.camera.names.parse import Name, parse
from edgecount.camera.times.dates import CLOCK_WAS_SET
from edgecount.domain.flags import Flag
from edgecount.domain.reasons import Reason

# Fewer pictures than this are taken for mended files, copies or overviews.
FEWEST_IN_A_SERIES = 3

# A number after one of these tells places or focal planes apart, not moments.
_NOT_TIME = re.compile(r"(?:well|embryo|dish|slide|plane|(?<![a-z])[wz])[-_ ]?$")
# Cameras also name a whole series so, and then this is the name's only number.
_TITLE = re.compile(r"(?:embryo|slide)[-_ ]?$")
_LARGEST_FRAME = 10**7
_CLOCK_CHANGE_SECONDS = 3600
# A counter begins again at one of these, or just before. A smaller one would reuse its names.
_COUNTER_LIMITS = sorted([10**3, 10**4, 10**5, 10**6, 2**10, 2**12, 2**15, 2**16])
_MOST_MISSED_AT_LIMIT = 24  # frames
RESET_SECONDS = 365 * 24 * 3600  # a clock that lost power goes back further

# Each file's name, and the digest of its content if it shows an embryo.
Pictures = Mapping[str, str | None]


class Numbering(NamedTuple):
    numbers: dict[str, int | Reason]  # for each file, its frame number or why it has none
    flags: list[Flag]
    names: dict[str, Name]
    counted_by_camera: bool  # or else numbered by position in time


def number_frames(pictures: Pictures) -> Numbering:
    names = parse(sorted(pictures))
    series = _main_series(names, pictures)
    found = series_numbers([names[file] for file in series]) if series else None
    unplaced = Reason.STRAY_NAME if found else Reason.MIXED_NAMES
    numbers: dict[str, int | Reason] = dict.fromkeys(names, unplaced)
    if found:
        claims = defaultdict(list)
        for file, number in zip(series, found, strict=True):
            claims[number].append(file)
        for number, files in claims.items():
            numbers |= dict.fromkeys(files, Reason.REPEATED_NUMBER)
            if len(_shown(files, pictures)) <= 1:
                numbers[max(files, key=lambda file: pictures[file] is not None)] = number
        placed = _shown([file for file in names if isinstance(numbers[file], int)], pictures)
        for file, place in numbers.items():
            if isinstance(place, Reason) and pictures[file] in placed:
                numbers[file] = Reason.COPY
    lost = (file for file, place in numbers.items() if place != Reason.COPY and pictures[file])
    left_out = {place: file for file in lost if isinstance(place := numbers[file], Reason)}
    flags = [Flag("left-out", file=file, reason=reason.value) for reason, file in left_out.items()]
    counted = len({names[file].numbers for file in series}) > 1
    return Numbering(numbers, flags, names, counted or len({names[f].seconds for f in series}) < 2)


def named_by_unset_clock(files: Collection[str]) -> set[str]:
    """Names with only a time in 1970, as dates or epoch seconds, among those with a true one."""
    names = parse(files)
    timed = [name for name in names.values() if name.seconds > CLOCK_WAS_SET and not name.numbers]
    patterns = {name.words[0] for name in timed}
    return {
        file
        for file, name in names.items()
        if (name.seconds < CLOCK_WAS_SET / 10 and name.moment and name.words[0] in patterns)
        or (len(name.numbers) == 1 and "/".join(name.words) in patterns)
    }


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
    moments = sorted({name.seconds for name in names})
    if len(varying) > 1 or any(_is_place(names[0], index) for index in varying):
        return None
    if varying:
        numbers = _numbered_on(list(columns[varying[0]]), names)
        # Under changing dates, a number that repeats is a well's, or a counter that began again.
        if len(moments) > 1 and (len(set(numbers)) < len(set(names)) or _goes_back(numbers, names)):
            return None
        return numbers if max(numbers) <= _LARGEST_FRAME else None
    if len(moments) == 1 and columns and columns[-1][0] <= _LARGEST_FRAME:
        return list(columns[-1])
    positions = {moment: position for position, moment in enumerate(moments, 1)}
    return [positions[name.seconds] for name in names]


def counter_step(earlier: int, later: int) -> int:
    """From one frame's number to another's, though the counter rolled over between them."""
    one, other = _numbered_on([earlier, later], [Name((), (), None)] * 2)
    return other - one


def _numbered_on(numbers: list[int], names: list[Name]) -> list[int]:
    """Where a counter has rolled over, its low numbers carry on from its highest."""
    lowest, highest = min(numbers), max(numbers)
    limit = next((each for each in _COUNTER_LIMITS if each >= highest), None)
    if not limit or limit - highest + lowest - 2 > _MOST_MISSED_AT_LIMIT:
        return numbers
    last, first = max(pairwise(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    if 4 * (first - last) < limit:  # It is one long run, with some frames missing.
        return numbers
    cycle = max(limit - 1, highest) + (lowest == 0)
    carried = [number + cycle * (number <= last) for number in numbers]
    return numbers if _goes_back(carried, names) else carried


def _is_place(name: Name, index: int) -> bool:
    alone = len(name.numbers) == 1 and name.moment is None
    word = name.words[index]
    return bool(_NOT_TIME.search(word)) and not (alone and _TITLE.search(word))


def _goes_back(numbers: list[int], names: list[Name]) -> bool:
    """Whether a higher number has an earlier time, which no change of clock explains."""
    moments = sorted(zip(numbers, (name.seconds for name in names), strict=True))
    falls = (one - other for (_, one), (_, other) in pairwise(moments))
    return any(_CLOCK_CHANGE_SECONDS < fall < RESET_SECONDS for fall in falls)
