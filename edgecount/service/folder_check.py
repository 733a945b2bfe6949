"""Whether the camera's folder is there, and can all be read."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from edgecount.camera.listing import Root
from edgecount.camera.scanner import Folder
from edgecount.service.heartbeat import Heartbeat


class FolderCheck:
    def __init__(self, root: Root, heartbeat: Heartbeat) -> None:
        self._root = root.path
        self._heartbeat = heartbeat
        self._device: int | None = None  # on which it last held something
        self.identity: tuple[int, int] | None = None  # None while it is away
        self.unlisted: list[Path] = []

    def judge(self, folders: Sequence[Folder], errors: Mapping[Path, OSError]) -> bool:
        """Takes what a look found. False if the folder is away."""
        # One that was deleted since its parent was listed is no fault.
        self.unlisted = [
            path
            for path, error in errors.items()
            if path == self._root or not isinstance(error, FileNotFoundError)
        ]
        self.identity = folders[0].stamp[:2] if folders else None
        if folders and (folders[0].files or folders[0].subfolders):
            self._device = folders[0].stamp[0]
        elif folders and self._device not in (None, folders[0].stamp[0]):
            self._heartbeat.fault(
                "folder", f"{self._root} is an empty mount point. Mount its share."
            )
            return False
        if self.unlisted:
            path, others = self.unlisted[0], len(self.unlisted) - 1
            self._heartbeat.fault(
                "folder",
                f"Cannot read the folder {path}{f' and {others} more' * bool(others)}: "
                f"{errors[path].strerror}. Check its share and its permissions.",
            )
        else:
            self._heartbeat.recovered("folder", "The camera's folder can be read again.")
        return bool(folders)
