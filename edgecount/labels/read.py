"""Tells which kind of labels a path holds, and reads them."""

from collections.abc import Iterator
from pathlib import Path

from edgecount.camera.tables import TableError, find_table
from edgecount.errors import LabelsError
from edgecount.labels.annotation import Annotation, Labels, left_out
from edgecount.labels.corrections import SIGNATURE, read_corrections
from edgecount.labels.matching import key_of
from edgecount.labels.phases import is_phase_file, read_phases
from edgecount.labels.sheets import sheets_of
from edgecount.labels.stills import read_count_folders, read_still_rows, span_of, still_columns
from edgecount.labels.timings import EXAMPLE, Columns, read_timings, timing_columns

_KINDS = "a CSV or XLSX table, a log, or a folder of phase files or with a subfolder for each count"


def read_labels(path: Path, folder: Path) -> Labels:
    """`folder` is where a table of stills has its pictures."""
    try:
        labels = _without_repeats(_read(path, folder))
    except TableError as error:
        raise LabelsError(f"Cannot use the labels in {path}: {error}.") from None
    except OSError as exc:
        raise LabelsError(f"Cannot read {path}: {exc.strerror}. Give --labels {_KINDS}.") from None
    if not labels.annotations and not labels.stills:
        why = " ".join(each.text for each in labels.notes[:3]) or f"Give --labels {_KINDS}."
        raise LabelsError(f"{path} has no labels that can be used. {why}")
    return labels


def _read(path: Path, folder: Path) -> Labels:
    if path.is_dir():
        inside = sorted(path.iterdir())
        if any(each.is_dir() and span_of(each.name) for each in inside):
            return read_count_folders(path)
        return read_phases(list(filter(is_phase_file, [*inside, *sorted(path.glob("*/*"))])))
    with path.open("rb") as file:
        if file.read(len(SIGNATURE)) == SIGNATURE:
            return read_corrections(path)
    if is_phase_file(path):
        return read_phases([path])
    first, *others = _tables(path, folder)
    for each in others:
        if bool(each.stills) != bool(first.stills):
            raise TableError("its sheets label both stills and recordings; keep one kind")
        first.annotations += each.annotations
        first.stills += each.stills
        first.notes += each.notes
    return first


def _tables(path: Path, folder: Path) -> Iterator[Labels]:
    """One for each sheet that has a header."""
    sheets, headless = sheets_of(path), []
    for sheet, lines in sheets.items():
        try:
            columns, rows = find_table(lines, _columns, EXAMPLE)
        except TableError as error:
            headless.append(error)
            continue
        try:
            if isinstance(columns, Columns):
                yield read_timings(columns, rows)
            else:
                yield read_still_rows(columns, rows, folder)
        except TableError as error:
            raise TableError(f"sheet {sheet}, {error}" if sheet else str(error)) from None
    if len(headless) == len(sheets):
        raise headless[0] if headless else TableError("it has no sheet that shows")


def _columns(cells: list[str]) -> Columns | list[str] | None:
    return timing_columns(cells) or still_columns(cells)


def _without_repeats(labels: Labels) -> Labels:
    """Which of two different rows is right cannot be told, so neither is used."""
    by_name: dict[tuple[str, ...], list[Annotation]] = {}
    for each in labels.annotations:
        by_name.setdefault(key_of(each.name), []).append(each)
    labels.annotations = []
    for first, *others in by_name.values():
        if any((each.reached, each.patient) != (first.reached, first.patient) for each in others):
            labels.notes.append(left_out(first.name, "it has two different sets of labels"))
        else:
            labels.annotations.append(first)
    return labels
