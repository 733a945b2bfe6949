"""Signs that a folder has begun to hold another embryo.

They are read from the embryo's whole history, so it does not matter how files were batched.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from edgecount.camera.names.numbering import FEWEST_IN_A_SERIES, number_frames, series_numbers
from edgecount.camera.names.parse import parse
from edgecount.domain.pictures import Content, Status

_OPENING_FRAMES = 3

# Each picture's file name and what it showed, in the order logged.
NamedContents = Sequence[tuple[str, Content]]


class _Write(NamedTuple):
    """One version of one frame."""

    row: int  # in the history
    position: int  # among the frames, from 0
    readable: bool
    overwrites: bool  # a readable picture
    first_shown: int | None  # the row that first had this picture, if it shows or erases an embryo


def next_recording_start(
    history: NamedContents, clearings: Sequence[int], present: Callable[[], set[str]]
) -> int | None:
    """The index at which another embryo's pictures begin, if they do. It is never 0.

    `clearings` are the indices of the pictures that came to a folder emptied of its frames."""
    start = (
        _overwriting_start(history)
        or _lower_numbers_start(history, clearings)
        or _other_names_start(history, present)
    )
    if start is None:
        return None
    # A camera may refresh `latest.jpg` just before it saves the same picture as a frame.
    own = {seen.embryo_digest for _, seen in history[start:]} - {None}
    own -= {seen.embryo_digest for _, seen in history[: start - 1]}
    return start - 1 if start > 1 and history[start - 1][1].embryo_digest in own else start


def _overwriting_start(history: NamedContents) -> int | None:
    """Where a new recording began under the old one's names."""
    if len({file for file, _ in history}) == len(history):
        return None
    for run in _revisits(_writes(history)):
        first = next((index for index, write in enumerate(run) if write.overwrites), len(run))
        # A camera saves in order. What came before that was late or mended, unless it is the
        # bulk of the new recording, copied out of order.
        for begin, end in _ascents(run):
            if _is_restart(run[begin:end]):
                last = max(write.position for write in run[: begin + 1])
                bulk = _is_most(len(_replaced(run[first:begin])), last)
                return run[first if bulk else _with_bad_lead(run, begin)].row
        if _is_restart(run[first:]):
            return run[first].row
    return None


def _lower_numbers_start(history: NamedContents, clearings: Sequence[int]) -> int | None:
    """Where a cleared folder's numbers began again below all that were logged. Numbers that go
    back less far may be late frames, or the end of summer time."""
    if not clearings:
        return None
    new = [w for w in _writes(history) if w.readable and w.first_shown in (None, w.row)]
    rows = [write.row for write in new]
    lowest = list(accumulate((write.position for write in new), min))
    for start in clearings:
        at = bisect_left(rows, start)
        opening = new[at : at + FEWEST_IN_A_SERIES]
        below = {write.position for write in opening if at and write.position < lowest[at - 1]}
        if len(below) == FEWEST_IN_A_SERIES:
            return start
    return None


def _writes(history: NamedContents) -> Iterator[_Write]:
    # Each name stands in for its own content, so that none is taken for a copy.
    numbers = number_frames({file: file for file, _ in history}).numbers
    frames = sorted((number, file) for file, number in numbers.items() if isinstance(number, int))
    positions = {file: position for position, (_, file) in enumerate(frames)}
    held: dict[str, Status] = {}
    first_rows: dict[str, int] = {}
    for row, (file, seen) in enumerate(history):
        if file in positions:
            readable, digest = seen.status is not Status.UNREADABLE, seen.embryo_digest
            first_shown = first_rows.setdefault(digest, row) if digest else None
            if seen.status is Status.NO_EMBRYO and held.get(file) is Status.COUNTED:
                first_shown = row
            yield _Write(row, positions[file], readable, file in held, first_shown)
            if readable:
                held[file] = seen.status


def _revisits(writes: Iterator[_Write]) -> Iterator[list[_Write]]:
    """The runs of writes during which the recording did not move on to a later frame."""
    last = -1
    run: list[_Write] = []
    replaced: set[int] = set()
    for write in writes:
        if write.readable and write.position > last:
            last = write.position
            # Once most frames are replaced, a later one may belong to a longer new recording.
            if not _is_most(len(replaced), last):
                yield run
                run, replaced = [], set()
                continue
        run.append(write)
        if write.overwrites and write.first_shown is not None:
            replaced.add(write.position)
    yield run


def _ascents(run: list[_Write]) -> Iterator[tuple[int, int]]:
    """The bounds of each stretch that was written in frame order."""
    turns = [
        index
        for index, (write, following) in enumerate(pairwise(run), 1)
        if following.position < write.position + write.readable
    ]
    return pairwise([0, *turns, len(run)])


def _is_restart(writes: list[_Write]) -> bool:
    """Whether neighbouring frames got new pictures, in a rewrite that reaches to the opening."""
    written, replaced = sorted({write.position for write in writes}), _replaced(writes)
    if len(replaced) < FEWEST_IN_A_SERIES or written[0] >= _OPENING_FRAMES:
        return False
    for skipped, block in groupby(enumerate(written), key=lambda each: each[1] - each[0]):
        neighbours = [position for _, position in block]
        enough = len(replaced.intersection(neighbours)) >= FEWEST_IN_A_SERIES
        if enough and 2 * skipped <= neighbours[-1]:
            return True
    return False


def _replaced(writes: list[_Write]) -> set[int]:
    """The positions that were overwritten with new embryo pictures, or with an empty well."""
    return {
        write.position
        for write in writes
        if write.overwrites and write.first_shown is not None and write.first_shown >= writes[0].row
    }


def _is_most(replaced: int, last_position: int) -> bool:
    return replaced >= FEWEST_IN_A_SERIES and 2 * replaced > last_position


def _with_bad_lead(run: list[_Write], begin: int) -> int:
    """Goes back over bad overwrites, as when a copy makes every file before it fills any."""
    for index in reversed(range(begin)):
        if run[index].first_shown is not None:
            break
        if run[index].overwrites:
            begin = index
    return begin


def _other_names_start(history: NamedContents, present: Callable[[], set[str]]) -> int | None:
    """Where a series of other names began, if the frames before it have been cleared away."""
    first_rows: dict[str, int] = {}
    for row, (file, _) in enumerate(history):
        first_rows.setdefault(file, row)
    for series in _last_series(first_rows):
        start = first_rows[series[0]]
        if not start or len(series) < FEWEST_IN_A_SERIES:
            continue
        earlier = {file: seen.embryo_digest for file, seen in history[:start]}
        known = {seen.embryo_digest for _, seen in history[:start]}
        own = set(series)
        shown = {file: seen.embryo_digest for file, seen in history[start:] if file in own}
        digests = [digest for digest in shown.values() if digest]
        if len(digests) >= FEWEST_IN_A_SERIES and known.isdisjoint(digests):
            frames = _frames(earlier)
            carried_on = any(file in frames for file, _ in history[start:])
            if frames and not carried_on and frames.isdisjoint(present()):
                return start
    return None


def _last_series(files: Collection[str]) -> Iterator[list[str]]:
    """Of each pattern of name, the one series that it holds, or the second of two."""
    names = parse(files)
    patterns = defaultdict(list)
    for file, name in names.items():
        patterns[name.words].append(file)

    def is_mixed(some: list[str]) -> bool:
        return series_numbers([names[file] for file in some]) is None

    def first_odd(some: list[str]) -> int:
        return bisect_left(range(len(some)), True, key=lambda last: is_mixed(some[: last + 1]))

    for alike in patterns.values():
        if not is_mixed(alike):
            yield alike
            continue
        odd = first_odd(alike)
        if not is_mixed(alike[odd:]):
            yield alike[odd:]


def _frames(pictures: dict[str, str | None]) -> set[str]:
    """The embryo pictures, less any with a name of its own: an overview may be left behind."""
    patterns = defaultdict(list)
    for file, name in parse(file for file, digest in pictures.items() if digest).items():
        patterns[name.words].append(file)
    return {file for alike in patterns.values() if len(alike) > 1 for file in alike}
