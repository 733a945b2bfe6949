"""The camera's folder and the settings for reading it."""

import os
from pathlib import Path
from typing import NamedTuple

from edgecount.camera.listing import Root
from edgecount.camera.names.sites import compiled
from edgecount.domain.recordings import Interval, RecordingSettings, Zone
from edgecount.errors import FolderError
from edgecount.files import check_destination
from edgecount.settings import Settings, machine_zone


class Camera(NamedTuple):
    root: Root
    settings: RecordingSettings
    times_folder: Path | None
    confirmed: tuple[str, ...]  # embryos whose time file a person vouches for
    retimed: tuple[str, ...]  # embryos and dishes whose interval a person wants changed


def camera_of(settings: Settings, may_be_away: bool = False) -> Camera:
    if (folder := settings.folder) is None:
        raise FolderError("No folder was given. Give the folder that the camera writes to.")
    # Links are kept, so that one which is pointed at the next dish is followed there.
    root = folder.resolve() if ".." in folder.parts else folder.absolute()
    if not may_be_away and not os.path.isdir(folder):  # noqa: PTH112 (it never raises)
        raise FolderError(f"{folder} is not a folder. Give the folder that the camera writes to.")
    if not may_be_away and settings.times and not settings.times.is_dir():
        raise FolderError(f"{settings.times} is not a folder. Give `times` that of the time files.")
    if settings.pattern:
        compiled(settings.pattern)
    named = settings.confirm_times, settings.change_interval
    return Camera(Root(root), recording_settings(settings), settings.times, *named)


def recording_settings(settings: Settings) -> RecordingSettings:
    interval = Interval(settings.interval, is_current=bool(settings.interval))
    zone = Zone(settings.timezone or machine_zone(), is_given=bool(settings.timezone))
    return RecordingSettings(interval, zone, settings.gap_hours, settings.pattern, settings.species)


def check_destinations(settings: Settings, root: Root) -> None:
    """Nothing may be written in the camera's folder."""
    if settings.db.resolve().is_relative_to(os.path.realpath(root.path)):
        cause = f"The log {settings.db} would be inside the camera's folder."
        raise FolderError(f"{cause} Give --db a file outside it.")
    if settings.reports:
        check_destination(settings.reports, "--reports", settings.db, [str(root.path)])
