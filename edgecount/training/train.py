"""Trains a model on a lab's labelled embryos, or says why it cannot."""

import logging
import time
from importlib.util import find_spec
from pathlib import Path

from edgecount.errors import TrainingError
from edgecount.evaluation.dataset import Progress, no_progress
from edgecount.evaluation.evaluate import load_dataset, reading_hash
from edgecount.evaluation.scores import Scores
from edgecount.files import check_destination
from edgecount.model import load_model
from edgecount.settings import Settings
from edgecount.training.options import TrainingOptions

logger = logging.getLogger(__name__)

_MOST_MINUTES = 10**5


def train_model(
    settings: Settings, labels: Path, options: TrainingOptions, progress: Progress = no_progress
) -> Scores:
    """Leaves the model in `options.out`, and gives what its card says."""
    began = time.monotonic()
    if not (find_spec("torch") and find_spec("onnx")):
        raise TrainingError("Training needs PyTorch and ONNX. Run: pip install 'edgecount[train]'")
    from edgecount.training.checkpoint import check_free, open_checkpoint
    from edgecount.training.defaults import with_defaults
    from edgecount.training.run import TrainingRun

    if options.minutes is not None and not 0 < options.minutes < _MOST_MINUTES:
        raise TrainingError(f"--minutes cannot be {options.minutes:g}. Give a number above 0.")
    check_destination(options.out, "--out", settings.db, [str(settings.folder)])
    check_free(options.out)
    starting, dataset = load_model(settings.model), load_dataset(settings, labels, progress)
    options, reading = with_defaults(options, starting, dataset.labels), reading_hash(settings)
    said = sorted(map(ascii, [*dataset.labels.annotations, *dataset.labels.stills]))
    inputs_hash = options.inputs_hash(starting.digest, reading, said)
    with open_checkpoint(options.out, inputs_hash, reading, began) as checkpoint:
        if checkpoint.resumed:
            minutes = checkpoint.state.seconds / 60
            logger.info("Resuming a run that was stopped after %.1f minutes.", minutes)
        return TrainingRun(dataset, starting, options, checkpoint).run()
