"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from edgecount.inference.backend import Backend
from edgecount.settings import default_log

LogOption = Annotated[
    Path,
    typer.Option(
        "--db",
        envvar="EDGECOUNT_DB",
        metavar="FILE",
        default_factory=default_log,
        show_default=False,
        help="The log. By default the service's where it is installed, or else your own.",
    ),
]
ModelOption = Annotated[
    Path | None,
    typer.Option(
        "--model", envvar="EDGECOUNT_MODEL", metavar="DIR", help="Replaces the shipped model."
    ),
]
BackendOption = Annotated[
    Backend,
    typer.Option(
        envvar="EDGECOUNT_BACKEND",
        case_sensitive=False,
        help="auto takes TensorRT where it works; tensorrt never falls back to the CPU.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON in place of a table.")]
