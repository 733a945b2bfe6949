import json
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from edgecount.cli.options import BackendOption, ConfigOption, JsonOption, LogOption, ModelOption
from edgecount.cli.terminal import printable
from edgecount.errors import EdgecountError
from edgecount.settings import load_settings


def doctor(
    folder: Annotated[Path | None, typer.Argument(help="The camera's folder.")] = None,
    as_json: JsonOption = False,
    db: LogOption = None,
    model: ModelOption = None,
    backend: BackendOption = None,
    config: ConfigOption = None,
) -> None:
    """Check this device, and time its back ends. It builds the engine if there is none."""
    from edgecount.service.doctor.backends import check_backends
    from edgecount.service.doctor.surroundings import check_surroundings

    settings = load_settings(config, folder=folder, db=db, model=model, backend=backend)
    results = []
    for result in chain(check_surroundings(settings), check_backends(settings)):
        results.append(result)
        if not as_json:
            print(printable(f"{result.verdict:6}{result.check:10}{result.message}"), flush=True)
    if as_json:
        print(json.dumps([result._asdict() for result in results], indent=2))
    if failed := dict.fromkeys(each.check for each in results if each.verdict == "fail"):
        raise EdgecountError(f"These checks failed: {', '.join(failed)}. Each gives its remedy.")
