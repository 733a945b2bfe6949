"""Loads a lab's folder with its labels."""

import hashlib
from pathlib import Path

from edgecount.errors import FolderError
from edgecount.evaluation.dataset import Dataset, Progress, no_progress
from edgecount.evaluation.recordings import RecordingDataset
from edgecount.evaluation.stills import StillDataset
from edgecount.labels.read import read_labels
from edgecount.settings import Settings

# The rest are about the appliance's own log and reports, which must not be touched.
_READING = (
    *("folder", "backend", "interval", "timezone", "gap_hours", "pattern"),
    *("times", "confirm_times"),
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
