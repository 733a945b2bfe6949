"""The loop: catch up with the camera's folder, then follow it."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import TypeVar

from edgecount.counter import Counter
from edgecount.errors import FolderError
from edgecount.inference.backend import Backend, open_runner
from edgecount.intake.events import listen
from edgecount.intake.scan import scan
from edgecount.log.connection import writing
from edgecount.model import load_model
from edgecount.pipeline import Pipeline
from edgecount.records import FrameFile

logger = logging.getLogger(__name__)

SCAN_SECONDS = 5
RETRY_SECONDS = 60
_STOP_CHECK_SECONDS = 0.2
_IDLE_TO_SCAN_RATIO = 20  # a huge folder is scanned less often

_Item = TypeVar("_Item")


class Watcher:
    def __init__(self, pipeline: Pipeline, root: Path, stop: threading.Event) -> None:
        self._root = root
        self.unlisted: set[Path] = set()  # folders that the last whole scan could not read
        self._pipeline = pipeline
        self._stop = stop

    def catch_up(self, on_picture: Callable[[], None] = lambda: None) -> None:
        with self._whole_scan() as folders:
            files = self._pipeline.unlogged(folders, retry_unreadable=True)
            self._pipeline.log(self._until_stopped(files), on_picture, live=False)

    def follow(self) -> None:
        """Logs frames as they come, until told to stop."""
        with listen(self._root) as hints:
            next_scan, next_retry = 0.0, time.monotonic() + RETRY_SECONDS
            while not self._stop.is_set():
                if (now := time.monotonic()) >= next_scan:
                    # A failed read may mend with no change to the file, as when a share returns.
                    if retry := now >= next_retry:
                        next_retry = now + RETRY_SECONDS
                    with self._whole_scan() as folders:
                        files = list(self._pipeline.unlogged(folders, retry))
                        pause = max(SCAN_SECONDS, (time.monotonic() - now) * _IDLE_TO_SCAN_RATIO)
                        next_scan = now + pause
                        self._log_live(files)
                for folder in sorted(hints.wait(_STOP_CHECK_SECONDS)):
                    # If it cannot be read, the next whole scan says so.
                    folders = scan(self._root, folder, on_error=lambda *_: None)
                    self._log_live(self._pipeline.unlogged(folders, retry_unreadable=False))

    def _log_live(self, files: Iterable[FrameFile]) -> None:
        self._pipeline.log(self._until_stopped(files), lambda: None, live=True)

    def _until_stopped(self, items: Iterable[_Item]) -> Iterator[_Item]:
        return takewhile(lambda _: not self._stop.is_set(), items)

    @contextmanager
    def _whole_scan(self) -> Iterator[Iterator[list[FrameFile]]]:
        reported, self.unlisted = self.unlisted, set()
        first_files = []

        def report_once(folder: Path, error: OSError) -> None:
            self.unlisted.add(folder)
            if folder not in reported:
                logger.warning("Cannot read the folder %s: %s.", folder, error.strerror)

        def folders() -> Iterator[list[FrameFile]]:
            for files in self._until_stopped(scan(self._root, self._root, report_once)):
                first_files.append(files[0])
                yield files

        yield folders()
        # Only once their files are logged is it known which embryo each folder holds.
        for file in self._until_stopped(first_files):
            self._pipeline.apply_interval(file)


@contextmanager
def open_watcher(
    folder: Path,
    log: Path,
    interval_minutes: float | None,
    model_folder: Path | None,
    backend: Backend,
    stop: threading.Event,
) -> Iterator[Watcher]:
    # Links are kept, so that one which is pointed at the next dish is followed there.
    root = folder.resolve() if ".." in folder.parts and folder.is_dir() else folder.absolute()
    if not root.is_dir():
        raise FolderError(f"{folder} is not a folder. Give the folder that the camera writes to.")
    if log.resolve().is_relative_to(root.resolve()):
        raise FolderError(
            f"The log {log} would be inside the camera's folder. Give --db a file outside it."
        )
    model = load_model(model_folder)
    with open_runner(model, backend) as runner, writing(log) as db:
        yield Watcher(Pipeline(db, Counter(model, runner), root, interval_minutes), root, stop)
