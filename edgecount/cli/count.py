import json
import math
from typing import Annotated

import typer

from edgecount.cli.options import BackendOption, ConfigOption, JsonOption, ModelOption
from edgecount.cli.terminal import print_table, progress
from edgecount.settings import load_settings
from edgecount.vision.backends.backend import Backend, open_runner

_COLUMNS = ("file", "status", "cells", "confidence", "x", "y", "r", "reason")


def count(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE", help="Picture files.")],
    as_json: JsonOption = False,
    model: ModelOption = None,
    backend: BackendOption = None,
    config: ConfigOption = None,
) -> None:
    """Count single pictures, with no log."""
    from edgecount.model import load_model
    from edgecount.vision.detector import Detector

    settings = load_settings(config, model=model, backend=backend)
    loaded = load_model(settings.model)
    rows = []
    with (
        open_runner(loaded, Backend(settings.backend)) as runner,
        progress("Counting", len(images)) as on_picture,
    ):
        for file, seen in zip(images, Detector(loaded, runner).detect(images), strict=True):
            found: list[object] = [None] * 5
            if seen.circle and seen.scores is not None:
                found = [
                    loaded.classes[seen.scores.argmax()],
                    round(math.exp(seen.scores.max()), 4),
                ]
                found += [round(value, 1) for value in seen.circle]
            rows.append([file, seen.status.value, *found, seen.reason])
            on_picture()
    if as_json:
        print(json.dumps([dict(zip(_COLUMNS, row, strict=True)) for row in rows], indent=2))
    else:
        print_table([column.capitalize() for column in _COLUMNS], rows)
