"""Counts a lab's labelled embryos with a model, and says how far the result can be trusted."""

import hashlib
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from edgecount.errors import FolderError, OutputError
from edgecount.evaluation.cautions import about_the_sample, about_training
from edgecount.evaluation.dataset import Dataset, Progress, no_progress
from edgecount.evaluation.outcome import outcome_of
from edgecount.evaluation.page import write_page
from edgecount.evaluation.provenance import Provenance
from edgecount.evaluation.recordings import RecordingDataset
from edgecount.evaluation.scores import Scores, score
from edgecount.evaluation.stills import StillDataset
from edgecount.files import check_destination, replacing
from edgecount.labels.read import read_labels
from edgecount.model import load_model
from edgecount.settings import Settings

# The rest are about the appliance's own log and reports, which must not be touched.
_READING = (
    *("folder", "backend", "interval", "timezone", "gap_hours", "pattern"),
    *("times", "confirm_times", "species"),
)


def load_dataset(settings: Settings, path: Path, progress: Progress = no_progress) -> Dataset:
    if not settings.folder or not settings.folder.is_dir():
        raise FolderError(f"{settings.folder} is not a folder. Give the folder of the pictures.")
    labels = read_labels(path, settings.folder)
    reading = Settings(**{key: getattr(settings, key) for key in _READING})
    kind = StillDataset if labels.stills else RecordingDataset
    return kind(reading, labels, progress)


def reading_hash(settings: Settings) -> str:
    """It differs between two folders, or two ways of reading one."""
    values = (getattr(settings, key) for key in _READING)
    text = ascii([each.resolve() if isinstance(each, Path) else each for each in values])
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def evaluate_model(
    settings: Settings,
    labels: Path,
    page: Path | None = None,
    work: Path | None = None,
    progress: Progress = no_progress,
) -> Scores:
    """Also writes the `page`, if there is one. Counts that are kept in `work` are used again."""
    for option, path in (("--page", page), ("--work", work)):
        if path:
            check_destination(path, option, settings.db, [str(settings.folder)])
    if page and (page.suffix.lower() not in (".html", ".htm") or not page.parent.is_dir()):
        raise OutputError(f"Cannot write {page}. Give --page an .html file in an existing folder.")
    model, dataset = load_model(settings.model), load_dataset(settings, labels, progress)
    top = min(len(model.stages), dataset.labels.finest_class())
    learned = Provenance.read(model.folder)
    outcomes, overlaps = [], {}
    # A log remembers its folder and settings, so each way of reading has its own.
    with nullcontext(work / reading_hash(settings)) if work else TemporaryDirectory() as logs:
        for embryo in dataset.count(model, list(dataset.sizes), Path(logs)):
            outcomes.append(outcome_of(embryo, top, model.events))
            if shared := learned and learned.shares(embryo):
                overlaps[embryo.name] = shared
    if not any(len(each.true) for each in outcomes):
        raise dataset.nothing_usable()
    scores = {"model": model.id, **score(outcomes, top), "in_training_data": overlaps}
    scores["warnings"] = [
        *dataset.notes,
        *about_training(dataset.labels, learned, overlaps),
        *about_the_sample(outcomes),
    ]
    if page:
        with replacing(page) as file:
            write_page(scores, outcomes, file)
    return scores
