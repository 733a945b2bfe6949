"""Options that several commands share. Those that are settings are None unless given."""

from pathlib import Path
from typing import Annotated

import typer

ConfigOption = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="A TOML file of settings.")
]
LogOption = Annotated[
    Path | None,
    typer.Option(
        "--db",
        metavar="FILE",
        help="The log. By default the service's where it is installed, or else your own.",
    ),
]
ModelOption = Annotated[
    Path | None, typer.Option("--model", metavar="DIR", help="Replaces the shipped model.")
]
BackendOption = Annotated[
    str | None,
    typer.Option(
        "--backend",
        metavar="auto|tensorrt|cpu",
        help="auto, the default, takes TensorRT where it works; tensorrt never falls back.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON in place of a table.")]
RangesOption = Annotated[
    Path | None,
    typer.Option("--ranges", metavar="FILE", help="A CSV file of your own reference ranges."),
]
AnonymousOption = Annotated[
    bool, typer.Option("--anonymous", help="Replace names and leave out dates, for sharing.")
]
