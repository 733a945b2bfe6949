"""Settings. An option comes first, then the environment, then a TOML file, then the default."""

import difflib
import logging
import os
import re
import sys
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

import platformdirs

from edgecount.domain.species import SPECIES
from edgecount.errors import SettingsError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

logger = logging.getLogger(__name__)

SERVICE_FOLDER = Path("/var/lib/edgecount")
MACHINE_FILE = Path("/etc/edgecount.toml")
BACKENDS = ("auto", "tensorrt", "cpu")
_PREFIX = "EDGECOUNT_"


def default_log() -> Path:
    """The service's log where it is installed, so that staff need no option; else the user's."""
    if SERVICE_FOLDER.is_dir():
        return SERVICE_FOLDER / "edgecount.db"
    return platformdirs.user_data_path("edgecount") / "edgecount.db"


def machine_zone() -> str | None:
    """Its name, as the C library finds it. None if it has none."""
    setting = os.environ.get("TZ", os.path.realpath("/etc/localtime"))
    with suppress(ValueError, KeyError, OSError):
        return ZoneInfo(setting.lstrip(":").rpartition("zoneinfo/")[2]).key
    return None


def _text(value: object, wanted: str = "some text") -> str:
    if not isinstance(value, str | os.PathLike) or not str(value).strip() or "\0" in str(value):
        raise ValueError(wanted)
    return str(value)


def _path(value: object) -> Path:
    return Path(os.path.expanduser(_text(value, "a path")))  # noqa: PTH111 (it never raises)


def _number(above: float, most: float, value: object) -> float:
    with suppress(ValueError):
        # A comma marks decimals, unless it could mark thousands.
        if above < (number := float(re.sub(r",(?![0-9]{3}\b)", ".", str(value)))) <= most:
            return number
    raise ValueError(f"a number above {above:g} and up to {most:,.0f}")


def _one_of(choices: Collection[str], value: object, wanted: str | None = None) -> str:
    for each in choices:
        if each.lower() == str(value).strip().lower():
            return each
    raise ValueError(wanted or " or ".join(choices))


def _zone(value: object) -> str:
    return _one_of(available_timezones(), value, "a time zone, such as Europe/Paris or UTC")


def _switch(value: object) -> bool:
    return _one_of(("true", "false"), value) == "true"


def _names(value: object) -> tuple[str, ...]:
    names = value if isinstance(value, list | tuple) else [value]
    return tuple(_text(each, "an embryo's name, or a list of them") for each in names)


class Spec(NamedTuple):
    read: Callable[[object], object]  # Its ValueError says what to give instead.
    metavar: str
    help: str


def _setting(default: Any, read: Callable[[object], object], metavar: str, help: str) -> Any:
    metadata = {"spec": Spec(read, metavar, help)}
    if callable(default):
        return field(default_factory=default, metadata=metadata)
    return field(default=default, metadata=metadata)


@dataclass(frozen=True)
class Settings:
    """Each is declared here alone. Its option, variable and key in a file follow from that."""

    folder: Path | None = _setting(None, _path, "FOLDER", "The camera's folder.")
    db: Path = _setting(default_log, _path, "FILE", "The log; by default the service's or yours.")
    model: Path | None = _setting(None, _path, "DIR", "Replaces the shipped model.")
    backend: str = _setting(
        "auto", partial(_one_of, BACKENDS), "|".join(BACKENDS), "Only auto falls back to the CPU."
    )
    interval: float | None = _setting(
        None, partial(_number, 0, 1440), "MINUTES", "The time between frames, for new embryos."
    )
    change_interval: tuple[str, ...] = _setting(
        (), _names, "EMBRYO", "A logged embryo or dish that is to take --interval, or do without."
    )
    timezone: str | None = _setting(
        None, _zone, "ZONE", "That of the camera and of typed times. By default this machine's."
    )
    gap_hours: float = _setting(48, partial(_number, 1, 10**5), "HOURS", "This gap parts embryos.")
    species: str | None = _setting(
        None, partial(_one_of, SPECIES), "|".join(SPECIES), "By default human."
    )
    pattern: str | None = _setting(None, _text, "TEXT", "Names, as in '{well}_{frame}.png'.")
    times: Path | None = _setting(None, _path, "DIR", "Look for time files here too.")
    confirm_times: tuple[str, ...] = _setting(
        (), _names, "EMBRYO", "Use its time file, though that does not seem to fit."
    )
    reports: Path | None = _setting(None, _path, "DIR", "Keep a folder of reports up to date.")
    ranges: Path | None = _setting(None, _path, "FILE", "A CSV file of your own reference ranges.")
    anonymous: bool = _setting(False, _switch, "", "Replace names and leave out dates.")
    quiet_minutes: float | None = _setting(
        None, partial(_number, 0, 10**9), "MINUTES", "A longer wait for a picture is a fault."
    )
    low_disk_gb: float = _setting(1, partial(_number, 0, 10**9), "GB", "Less space is a fault.")

    @property
    def named_log(self) -> Path | None:
        """The log, if a command would have to be told where it is."""
        return None if self.db == default_log() else self.db.absolute()

    def changed(self, **values: object) -> "Settings":
        """With these values, less any that is None. All are checked as a file's would be."""
        for key in values.keys() - SPECS.keys():
            raise SettingsError(f"{key} is not a setting. {_suggestion(key)}")
        given = vars(self) | {key: value for key, value in values.items() if value is not None}
        return Settings(**{key: _checked(key, x, key) for key, x in given.items() if x is not None})


SPECS: dict[str, Spec] = {each.name: each.metadata["spec"] for each in fields(Settings)}


def load_settings(config: Path | str | None = None, **options: object) -> Settings:
    """An option that is None was not given."""
    named = config or os.environ.get(f"{_PREFIX}CONFIG")
    usual = MACHINE_FILE, platformdirs.user_config_path("edgecount") / "edgecount.toml"
    values: dict[str, Any] = {}
    machine: dict[str, Any] = {}
    for path in [Path(named)] if named else filter(os.path.lexists, usual):
        values |= _from_file(path)
        machine = dict(values) if path == MACHINE_FILE else machine
    values |= _from_environment()
    for key, value in options.items():
        if value is not None:
            values[key] = _checked(key, value, option_of(key))
    # The service's reports are of its own log, and another log's would replace them.
    its_log = machine.get("db") or default_log()
    if values.get("reports") is machine.get("reports") and values.get("db", its_log) != its_log:
        values.pop("reports", None)
    return Settings(**values)


def without(options: dict[str, object], *idle: str) -> dict[str, object]:
    """Refuses those that would have no effect."""
    for key in options.keys() & idle:
        raise SettingsError(f"The setting {key} has no effect here. Leave it out.")
    return options


def option_of(key: str) -> str:
    return f"--{key.replace('_', '-')}"


def _from_file(path: Path) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for written, value in _parse(path).items():
        key = re.sub("[- ]", "_", written.lower())
        if isinstance(value, dict):
            raise SettingsError(f"{path} has a section, [{written}]. Remove that line.")
        if key not in SPECS:
            raise SettingsError(f"{path} has the unknown setting {written!r}. {_suggestion(key)}")
        if key in values:
            raise SettingsError(f"{path} gives {key} twice. Remove one.")
        values[key] = _checked(key, value, f"{written} in {path}")
        if isinstance(values[key], Path):
            values[key] = path.parent / values[key]
    return values


def _parse(path: Path) -> Mapping[str, object]:
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    if "\0" in text or "\ufffd" in re.sub(r"(?m)^\s*#.*", "", text):
        raise SettingsError(f"{path} is not in UTF-8. Save it again with that encoding.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1 if place else -1].strip()
        raise SettingsError(
            f"{path} is not TOML: {error}: {line[:80]!r}. Write each setting once, on its own "
            "line, as interval = 7.5 or timezone = 'Europe/Paris', and begin other lines with #."
        ) from error


def _from_environment() -> dict[str, Any]:
    values = {}
    for name, value in os.environ.items():
        key = name.removeprefix(_PREFIX).lower()
        if not name.upper().startswith(_PREFIX) or key == "config" or not value.strip():
            continue
        if key in SPECS:
            values[key] = _checked(key, value, name)
        else:
            logger.warning("%s is not a setting, and is ignored. %s", name, _suggestion(key))
    return values


def _suggestion(key: str) -> str:
    close = difflib.get_close_matches(key, SPECS, 1)
    return f"Did you mean {close[0]}?" if close else f"The settings are {', '.join(SPECS)}."


def _checked(key: str, value: object, where: str) -> Any:
    try:
        return SPECS[key].read(value)
    except ValueError as wanted:
        raise SettingsError(f"{where} cannot be {value!r:.80}. Give {wanted}.") from None
