import json
from typing import Annotated

import typer

import edgecount
from edgecount.cli.options import JsonOption, with_settings
from edgecount.cli.terminal import print_table, progress
from edgecount.settings import Settings


@with_settings("model", "backend")
def count(
    settings: Settings,
    images: Annotated[list[str], typer.Argument(metavar="IMAGE", help="Picture files.")],
    as_json: JsonOption = False,
) -> None:
    """Count single pictures, with no log."""
    with progress("Counting", len(images)) as on_picture:
        rows = edgecount.count(images, settings, on_picture=on_picture)
    if as_json:
        print(json.dumps([row._asdict() for row in rows], indent=2))
    else:
        print_table([column.capitalize() for column in edgecount.CountResult._fields], rows)
