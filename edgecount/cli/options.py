"""Options that several commands share. Those that are settings are made from their declarations."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from edgecount.settings import SPECS, Settings, load_settings, option_of

_Command = Callable[..., None]

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON in place of a table.")]
_Config = Annotated[Path | None, typer.Option(metavar="FILE", help="A TOML file of settings.")]


def with_settings(*keys: str) -> Callable[[_Command], _Command]:
    """Gives a command `--config` and these options, and passes it the `Settings` first. Any of its
    own parameters that has a setting's name gives that setting too."""

    def decorate(command: _Command) -> _Command:
        _, *own = signature(command).parameters.values()
        added = {key: _option(key) for key in keys} | {"config": _Config}

        @wraps(command)
        def run(config: Path | None, **given: Any) -> None:
            options = {key: x for key, x in given.items() if key in SPECS and x not in (False, [])}
            command(load_settings(config, **options), **{x.name: given[x.name] for x in own})

        kind = Parameter.POSITIONAL_OR_KEYWORD
        parameters = own + [Parameter(x, kind, default=None, annotation=added[x]) for x in added]
        run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


def _option(key: str) -> object:
    spec, default = SPECS[key], getattr(Settings, key, None)
    text = f"{spec.help} By default {default}." if default else spec.help
    if key == "folder":
        return Annotated[str | None, typer.Argument(help=text)]
    if isinstance(default, bool):
        return Annotated[bool | None, typer.Option(option_of(key), help=text)]
    option = typer.Option(option_of(key), metavar=spec.metavar, help=text)
    return Annotated[list[str] | None if isinstance(default, tuple) else str | None, option]
