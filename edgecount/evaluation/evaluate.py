"""Counts a lab's labelled embryos with a model, and says how far the result can be trusted."""

from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from edgecount.errors import OutputError
from edgecount.evaluation.cautions import about_the_sample, about_training
from edgecount.evaluation.dataset import Progress, no_progress
from edgecount.evaluation.load import load_dataset, reading_hash
from edgecount.evaluation.outcome import outcome_of
from edgecount.evaluation.page import write_page
from edgecount.evaluation.provenance import Provenance
from edgecount.evaluation.scores import Scores, score
from edgecount.files import check_destination, replacing
from edgecount.model import load_model
from edgecount.settings import Settings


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
            outcomes.append(outcome_of(embryo, top))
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
