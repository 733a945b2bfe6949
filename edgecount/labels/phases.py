"""The phase files of the Nantes data set: `phase,first frame,last frame`, one to an embryo."""

import re
from pathlib import Path

from edgecount.camera.tables import TableError
from edgecount.domain.events import PRONUCLEAR, STAGES, event_named, timed_by
from edgecount.labels.annotation import (
    Annotation,
    LabelledTime,
    Labels,
    completed,
    disorder,
    left_out,
)
from edgecount.labels.counts import MANY, STAGE_AT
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
    firsts: dict[str, LabelledTime] = {}
    last_frame = 0
    for number, line in enumerate(next(iter(sheets_of(file).values()), []), 1):
        phase, *rest = re.findall(r"[^,;|\s\"']+", line) or [""]
        numbers = [float(each) for each in rest if _NUMBER.fullmatch(each)]
        frames = [int(each) for each in numbers if each.is_integer()]
        # The paper calls its phases pPB2 and p2, and its files tPB2 and t2.
        event = event_named(re.sub("^p", "t", plain(phase))) if phase[:1].isalpha() else None
        if not event and not _is_spelt_as_an_event(phase):
            continue  # a title, a header or a note
        if not event or len(frames) != 2 or len(rest) != 2 or frames[0] > frames[1] + 1:
            raise TableError(f"line {number} is not a known phase with its first and last frame")
        first = LabelledTime(frames[0])
        if firsts.setdefault(event, first) != first:
            raise TableError(f"it has {phase} twice")
        last_frame = max(last_frame, frames[1])
    if not firsts:
        raise TableError("it has no line such as t2,98,171")
    first_stage = 1 if any(STAGE_AT[event.lower()] == 1 for event in firsts) else None
    given = {STAGE_AT[name.lower()]: firsts[name] for name in timed_by(STAGES) if name in firsts}
    if problem := disorder(given):
        raise TableError(problem)
    return Annotation(
        name=_NAME.sub(r"\1", file.name),
        reached=completed(given, range(2, MANY), first_stage),  # Hatching is seldom annotated.
        last_frame=last_frame,
        pronuclear={name: firsts[name] for name in PRONUCLEAR if name in firsts},
    )


def _is_spelt_as_an_event(word: str) -> bool:
    """As `t16` and `tSC` are, and `total` is not."""
    return word.startswith("t") and (word[1:2].isdigit() or word[1:2].isupper())
