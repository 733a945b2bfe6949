import json
import logging
import signal
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from edgecount.cli.evaluate import FolderArgument, LabelsOption, print_tables
from edgecount.cli.options import JsonOption, with_settings
from edgecount.cli.terminal import progress
from edgecount.errors import TrainingError
from edgecount.settings import Settings

logger = logging.getLogger(__name__)


@with_settings("interval", "times", "pattern")
def train(
    settings: Settings,
    folder: FolderArgument,
    labels: LabelsOption,
    out: Annotated[Path, Option(metavar="DIR", help="A new folder for the model.")],
    minutes: float | None = Option(None, metavar="N", help="For the whole run; by default 30."),
    images: int | None = Option(None, metavar="N", min=1, help="Stop after learning from so many."),
    model: Path | None = Option(None, metavar="DIR", help="The model to start from."),
    anew: bool = Option(False, "--anew", help="Start from an untrained network."),
    method: Literal["edgecount", "khan", "raudonis-alexnet", "raudonis-vgg16"] | None = Option(
        None, case_sensitive=False, help="The network; by default the starting model's."
    ),
    input_px: int | None = Option(None, metavar="N", min=1, max=512, help="For a paper's network."),
    cells: int | None = Option(
        None, metavar="N", min=5, max=9, help="Make this count the last class."
    ),
    folds: int | None = Option(
        None, metavar="K", min=0, help="Cross-validate. With 0, nothing is held out."
    ),
    test: list[str] | None = Option(None, metavar="EMBRYO", help="Hold it out as a test."),
    split: Literal["embryo", "patient"] | None = Option(
        None, case_sensitive=False, help="By default, patient if the labels name any."
    ),
    seed: int = Option(0, metavar="N", min=0, max=2**32, help="For what is random."),
    as_json: JsonOption = False,
    backend: str = Option(
        "cpu", metavar="auto|tensorrt|cpu", help="For counting, not for learning."
    ),  # or an engine would be built for each trial's model, to be used once
) -> None:
    """Train a model on your own annotations. Run it again to resume after an interruption."""
    from edgecount.training.comparison import cautions, comparison_tables, conclusion
    from edgecount.training.options import TrainingOptions
    from edgecount.training.train import train_model

    options = TrainingOptions(
        out=out,
        minutes=minutes,
        images=images or 0,
        method=method or "",
        anew=anew,
        input_px=input_px or 0,
        top=cells or 0,
        folds=folds,
        test=tuple(test or ()),
        by_patient=None if split is None else split == "patient",
        seed=seed,
    )
    logging.getLogger("edgecount.vision.backends.backend").setLevel(logging.WARNING)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        report = train_model(settings, labels, options, progress)
    except KeyboardInterrupt:
        raise TrainingError("Stopped. Run the same command again to go on from here.") from None
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        headline = f"{out} holds the model {report['model']} and its card. {conclusion(report)}"
        print_tables(headline, comparison_tables(report))
    for caution in cautions(report):
        logger.warning("%s", caution)
