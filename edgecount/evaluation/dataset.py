"""A lab's labelled pictures, of which any part can be counted with any model."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from edgecount.errors import LabelsError
from edgecount.evaluation.labelled import LabelledEmbryo
from edgecount.labels.annotation import Labels, Note, left_out
from edgecount.model import Model
from edgecount.settings import Settings

# Takes a title and a number of pictures, and gives a function to call for each.
Progress = Callable[[str, int | None], AbstractContextManager[Callable[[], None]]]


def no_progress(*_: object) -> AbstractContextManager[Callable[[], None]]:
    return nullcontext(lambda: None)


class Dataset(ABC):
    def __init__(self, settings: Settings, labels: Labels, progress: Progress) -> None:
        self._settings = settings
        self.labels = labels
        self._notes = dict.fromkeys(labels.notes)  # in order, and each once
        self.sizes: dict[str, int] = {}  # the number of files of each embryo
        self.patients: dict[str, str] = {}  # empty where the labels name none
        self.progress = progress

    @abstractmethod
    def count(self, model: Model, names: Collection[str], work: Path) -> Iterator[LabelledEmbryo]:
        """One embryo at a time. What is kept in `work` need not be counted again."""

    def note(self, text: str) -> None:
        self._notes[Note(text)] = None

    def leave_out(self, what: object, cause: object) -> None:
        self._notes[left_out(what, cause)] = None

    @property
    def notes(self) -> list[str]:
        return [each.text for each in self._notes]

    def nothing_usable(self, *more: str) -> LabelsError:
        notes = sorted(self._notes, key=lambda each: not each.gives_cause)
        why = " ".join([*(each.text for each in notes), *more][:3])
        return LabelsError(
            "No picture has a count that can be used. "
            + (why or "Check the labels and the pictures.")
        )

    def size_of(self, names: Collection[str]) -> int:
        return sum(self.sizes[name] for name in names)
