"""Single pictures: in a folder for each count, or listed in a table."""

import math
import re
from collections.abc import Iterable
from pathlib import Path

from edgecount.camera.formats import is_container
from edgecount.camera.listing import Root
from edgecount.camera.tables import NO_VALUE, Rows, TableError, check_width, decimal
from edgecount.domain.events import MORULA, MOST_CELLS, STAGES
from edgecount.domain.pictures import FRAGMENTATION, Circle
from edgecount.labels.annotation import Labels, Still, left_out, named
from edgecount.labels.counts import ANY_COUNT, EMPTY, MANY, Signs, Span
from edgecount.labels.sheets import is_summary, plain
from edgecount.labels.timings import EMBRYO_HEADINGS, patient_in

_FILE_HEADINGS = ("file", "filename", "path", "image", "picture")
_COUNT_HEADINGS = ("cells", "count", "cellcount", "class", "label", "stage")
_COUNT = re.compile(r"t?([0-9]{1,2})(?:[.,]0+)?(\+|plus|ormore)?(?:cells?|c)?(\+|plus)?")
_WORDS = dict.fromkeys(("empty", "noembryo"), EMPTY)
_WORDS |= {name.lower(): Span(at, at) for at, name in enumerate(STAGES, 1) if at >= MORULA}
_WORDS |= {"sc": Span(MOST_CELLS, MOST_CELLS), "morula": Span(MORULA, MORULA)}
_WORDS |= {"late": Span(MORULA, MANY), "blastocyst": Span(MORULA + 1, MANY)}
_GRADES = {
    name: at for at, grade in enumerate(FRAGMENTATION) for name in (grade.strip("%"), str(at))
}
_FRAME_IN_NAME = re.compile(r"[-_. ]*(?:frame|run|img|image|t|f)?[-_. ]*[0-9]+$", re.IGNORECASE)
_NAMES_MAY_MISLEAD = (
    "By the files' names, no embryo is seen at two counts. If the names hold more than the embryo "
    "and a frame number, the figures are too good: give each embryo a subfolder."
)
_NO_EMBRYOS = (
    "Nothing says which embryo each still shows, so each counts as its own, and the figures are "
    "too good if several show one. Give an `embryo` column, or a subfolder for each embryo."
)


def span_of(text: str) -> Span | None:
    word = re.sub(r"[-_\s]", "", text.lower())
    if match := _COUNT.fullmatch(word):
        cells = min(int(match[1]), MOST_CELLS)
        return Span(cells, MANY if 0 < cells < MOST_CELLS and (match[2] or match[3]) else cells)
    return _WORDS.get(word) or _WORDS.get(word.removeprefix("t"))


def read_count_folders(folder: Path) -> Labels:
    """`3/well7/frame12.png` and `3/well7_12.png` both show three cells in the embryo `well7`."""
    labels, strange, guessed = Labels(), set(), set()

    def report(path: Path, error: OSError) -> None:
        labels.notes.append(left_out(path, error.strerror))

    for listing in Root(folder).scan(report):
        for file in (each for each in listing.pictures if not is_container(each.name)):
            count, _, embryo = file.folder.partition("/")
            if cells := span_of(count):
                if not embryo:
                    guessed.add(embryo := _FRAME_IN_NAME.sub("", Path(file.name).stem))
                labels.stills.append(Still(Path(file.path), cells, embryo))
            else:
                strange.add(count)
    if strange:
        labels.note(f"Folders that name no count are left out: {named(sorted(strange))}.")
    if len({each.embryo for each in labels.stills}) == 1:  # as in IMG_0001.jpg
        labels.stills = [each._replace(embryo="") for each in labels.stills]
    elif guessed and len(guessed) == len({(each.embryo, each.stages) for each in labels.stills}):
        labels.note(_NAMES_MAY_MISLEAD)
    return _with_embryos(labels, folder)


def still_columns(cells: list[str]) -> list[str] | None:
    names = [plain(cell) for cell in cells]
    return names if {*names} & {*_FILE_HEADINGS} and {*names} & {*_COUNT_HEADINGS} else None


def read_still_rows(names: list[str], rows: Rows, folder: Path) -> Labels:
    labels = Labels()
    by_path: dict[Path, set[Still]] = {}
    for line, cells in rows:
        try:
            check_width(cells, len(names), "those with commas")
            row = dict(zip(names, cells, strict=False))
            if not still_columns(cells) and (still := _still(row, folder)):
                by_path.setdefault(still.path, set()).add(still)
        except TableError as error:
            raise TableError(f"line {line}: {error}") from None
    unusable: dict[str, list[str]] = {}
    for path, (still, *others) in by_path.items():
        if others or not path.is_file():
            why = "have two different labels" if others else f"are not in {folder}"
            unusable.setdefault(why, []).append(_shown(path, folder))
        else:
            labels.stills.append(still)
    for why, paths in unusable.items():
        labels.note(f"Stills that {why} are left out: {named(paths)}.")
    return _with_embryos(labels, folder)


def _still(row: dict[str, str], folder: Path) -> Still | None:
    def first(headings: Iterable[str]) -> str:
        return next((row[each] for each in headings if each in row), "")

    file, count = first(_FILE_HEADINGS), first(_COUNT_HEADINGS)
    if not file or is_summary(file) or row.get("quality", "").lower() == "bad":
        return None
    if not (cells := ANY_COUNT if count.lower() in NO_VALUE else span_of(count)):
        raise TableError(
            f"{count[:30]!r} is not a count; give one such as 3, 5+, EB, late or empty"
        )
    circle = None
    if all(row.get(key, "").lower() not in NO_VALUE for key in "xyr"):
        circle = Circle(*(decimal(row[key], may_be_thousands=False) for key in "xyr"))
        if not (math.isfinite(sum(circle)) and circle.r >= 1):
            raise TableError("its x, y and r are not a circle in pixels; mend or empty them")
    path = folder / file.replace("\\", "/")
    return Still(path, cells, first(EMBRYO_HEADINGS), patient_in(row), circle, _signs(row))


def _signs(row: dict[str, str]) -> Signs:
    pronuclei, grade = (row.get(key, "").lower() for key in ("pronuclei", "fragmentation"))
    number = re.fullmatch(r"([0-9])(?:[.,]0+)? ?(?:pn)?", pronuclei)
    if not number and pronuclei not in NO_VALUE:
        raise TableError(f"{pronuclei[:30]!r} is not a number of pronuclei")
    index = _GRADES.get(re.sub(r"[\s%]|[.,]0+$", "", grade).replace("\N{EN DASH}", "-"))
    if index is None and grade not in NO_VALUE:
        grades = ", ".join(FRAGMENTATION)
        raise TableError(f"{grade[:30]!r} is not a grade of fragmentation; give {grades} or 0 to 2")
    return Signs(number and number[1] != "0", index)


def _with_embryos(labels: Labels, folder: Path) -> Labels:
    if not all(each.embryo for each in labels.stills):
        labels.note(_NO_EMBRYOS)
        labels.stills = [
            each._replace(embryo=each.embryo or _shown(each.path, folder)) for each in labels.stills
        ]
    return labels


def _shown(path: Path, folder: Path) -> str:
    return str(path.relative_to(folder) if path.is_relative_to(folder) else path)
