"""Signs that a folder has begun to hold another embryo."""

from collections.abc import Iterable, Sequence

from edgecount.intake.numbering import MIXED, STRAY, number_frames

# Fewer than this are taken for mended files.
OVERWRITES_IN_A_RESTART = 3


def restart_index(history: Sequence[tuple[str, bool]]) -> int | None:
    """Where a new recording began to overwrite the old one from its start, if it did.

    `history` has each picture's file name, and whether it shows an embryo, in the order logged.
    """
    if len({file for file, _ in history}) == len(history):
        return None
    numbers = number_frames({file: file for file, _ in history}).numbers
    frames = sorted((number, file) for file, number in numbers.items() if isinstance(number, int))
    opening = {file for _, file in frames[:OVERWRITES_IN_A_RESTART]}
    seen: set[str] = set()
    overwritten: set[str] = set()
    with_embryo: set[str] = set()
    start = 0
    for index, (file, shows_embryo) in enumerate(history):
        if file not in seen:
            seen.add(file)
            start, overwritten, with_embryo = index + 1, set(), set()
            continue
        overwritten.add(file)
        if shows_embryo:
            with_embryo.add(file)
        if len(with_embryo) >= OVERWRITES_IN_A_RESTART and overwritten & opening:
            return start
    return None


def continues(earlier: Iterable[str], file: str) -> bool:
    """Whether `file` is named like a further frame of the same recording."""
    # Each name stands in for its own content, so that none is taken for a copy.
    numbers = number_frames({name: name for name in (*earlier, file)}).numbers
    return numbers[file] not in (MIXED, STRAY)
