"""The camera's folder and the rules for reading it, from the settings."""

from edgecount.errors import FolderError
from edgecount.intake.scan import Root
from edgecount.intake.sites import compiled
from edgecount.records import Rules
from edgecount.settings import Settings


def camera_of(settings: Settings) -> tuple[Root, Rules]:
    if (folder := settings.folder) is None:
        raise FolderError("No folder was given. Give the folder that the camera writes to.")
    # Links are kept, so that one which is pointed at the next dish is followed there.
    root = folder.resolve() if ".." in folder.parts and folder.is_dir() else folder.absolute()
    if not root.is_dir():
        raise FolderError(f"{folder} is not a folder. Give the folder that the camera writes to.")
    if settings.times and not settings.times.is_dir():
        raise FolderError(f"{settings.times} is not a folder. Give `times` that of the time files.")
    if settings.pattern:
        compiled(settings.pattern)
    rules = Rules(settings.interval, settings.timezone, settings.gap_hours, settings.pattern)
    return Root(root), rules
