"""The phase files of the Nantes data set: `phase,first frame,last frame`, one to an embryo."""

import re
from pathlib import Path

from edgecount.camera.tables import TableError
from edgecount.labels.annotation import (
    Annotation,
    LabelledTime,
    Labels,
    completed,
    disorder,
    left_out,
)
from edgecount.labels.counts import LATE, MOST_CELLS, cells_in_phase
from edgecount.labels.sheets import plain, sheets_of

NANTES = "Nantes"
_NAME = re.compile(r"([^.].*)[-_ ]phases\.(?:csv|tsv|txt|xlsx)", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{1,9}(?:\.[0-9]*)?(?:e\+?[0-9]{1,2})?", re.IGNORECASE)


def is_phase_file(path: Path) -> bool:
    return bool(_NAME.fullmatch(path.name))


def read_phases(files: list[Path]) -> Labels:
    """One bad file among hundreds is named and left out."""
    labels = Labels(public_set=NANTES)
    for file in files:
        try:
            labels.annotations.append(_read(file))
        except TableError as error:
            labels.notes.append(left_out(file.name, error))
    return labels


def _read(file: Path) -> Annotation:
    firsts: dict[int, LabelledTime] = {}
    last_frame = 0
    for number, line in enumerate(next(iter(sheets_of(file).values()), []), 1):
        phase, *rest = re.findall(r"[^,;|\s\"']+", line) or [""]
        numbers = [float(each) for each in rest if _NUMBER.fullmatch(each)]
        frames = [int(each) for each in numbers if each.is_integer()]
        cells = cells_in_phase(plain(phase)) if phase[:1].isalpha() else None
        if not cells and not _is_spelt_as_an_event(phase):
            continue  # a title, a header or a note
        if not cells or len(frames) != 2 or len(rest) != 2 or frames[0] > frames[1] + 1:
            raise TableError(f"line {number} is not a known phase with its first and last frame")
        first = LabelledTime(frames[0])
        kept = firsts.setdefault(cells, first)
        if kept != first and 1 < cells < LATE:
            raise TableError(f"it has {phase} twice")
        firsts[cells] = min(kept, first)
        last_frame = max(last_frame, frames[1])
    if not firsts:
        raise TableError("it has no line such as t2,98,171")
    first_cells = 1 if firsts.pop(1, None) else None
    if problem := disorder(firsts):
        raise TableError(problem)
    reached = completed(firsts, range(2, MOST_CELLS + 1), first_cells)
    return Annotation(_NAME.sub(r"\1", file.name), reached, last_frame=last_frame)


def _is_spelt_as_an_event(word: str) -> bool:
    """As `t16` and `tSC` are, and `total` is not."""
    return word.startswith("t") and (word[1:2].isdigit() or word[1:2].isupper())
