"""Drafts the service's settings for install.sh, which runs this with the new release's Python.

It writes FILE.new beside the settings file, and touches nothing that is in use. It prints the
camera's folder, the log, the folder of reports and the back end, one a line.
"""

import argparse
import os
import re
import shutil
import sys
from pathlib import Path

import tomlkit

from edgecount.errors import EdgecountError, SettingsError
from edgecount.settings import SERVICE_FOLDER, Settings, load_settings

_TEMPLATE = Path(__file__).with_name("edgecount.toml")
# A line that is commented out is how reports are turned off.
_REPORTS_ON_OR_OFF = re.compile(r"""(?im)^[ \t#]*["']?reports["']?[ \t]*=""")


def configure(file: Path, folder: str | None) -> Settings:
    source = file if file.exists() else _TEMPLATE
    if not (load_settings(source).folder or folder):
        raise SettingsError("No camera's folder is set. Give it: install.sh /path/to/frames")
    # A comment need not be in UTF-8.
    text = source.read_bytes().decode("utf-8-sig", "surrogateescape")
    if folder:
        text = _with_setting(text, "folder", folder)
    if not _REPORTS_ON_OR_OFF.search(text):
        text = _with_setting(text, "reports", str(SERVICE_FOLDER / "reports"))

    draft = file.with_name(f"{file.name}.new")
    draft.write_bytes(text.encode(errors="surrogateescape"))
    if file.exists():
        shutil.copymode(file, draft)
        os.chown(draft, file.stat().st_uid, file.stat().st_gid)
    return load_settings(draft)


def _with_setting(text: str, key: str, value: str) -> str:
    """People's comments and layout stay, and so does their spelling of the key."""
    document = tomlkit.parse(text)
    written = next((each for each in document if each.lower() == key), key)
    item = tomlkit.string(value)
    item.trivia.trail = "\r\n" if "\r\n" in text else "\n"
    document[written] = item
    return document.as_string()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="the service's settings file, which need not exist")
    parser.add_argument("folder", nargs="?", help="the camera's folder, to replace the present one")
    arguments = parser.parse_args()
    try:
        settings = configure(arguments.file, arguments.folder)
    except (EdgecountError, OSError) as error:
        sys.exit(str(error))
    print(settings.folder, settings.db, settings.reports or "", settings.backend, sep="\n")


if __name__ == "__main__":
    main()
