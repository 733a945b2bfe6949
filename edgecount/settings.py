"""Defaults that depend on the machine."""

from pathlib import Path

import platformdirs

SERVICE_FOLDER = Path("/var/lib/edgecount")


def default_log() -> Path:
    """The service's log where it is installed, so that staff need no option; else the user's."""
    if SERVICE_FOLDER.is_dir():
        return SERVICE_FOLDER / "edgecount.db"
    return platformdirs.user_data_path("edgecount") / "edgecount.db"
