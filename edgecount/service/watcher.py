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
from edgecount.intake.arrivals import Arrival
from edgecount.intake.events import listen
from edgecount.intake.scan import Root
from edgecount.log.connection import reading, writing
from edgecount.model import load_model
from edgecount.pipeline import Pipeline
from edgecount.records import FrameFile
from edgecount.report.files import check_destination
from edgecount.service.camera import camera_of
from edgecount.settings import Settings

logger = logging.getLogger(__name__)

SCAN_SECONDS = 5
RETRY_SECONDS = 60
_STOP_CHECK_SECONDS = 0.2
_IDLE_TO_SCAN_RATIO = 20  # a huge folder is scanned less often

_Item = TypeVar("_Item")


class Watcher:
    def __init__(
        self,
        pipeline: Pipeline,
        root: Root,
        times: Path | None,
        stop: threading.Event,
        publish: Callable[[], None],
    ) -> None:
        self._root = root
        self._times = times
        self._publish = publish
        self.unlisted: set[Path] = set()  # folders that the last whole scan could not read
        self._pipeline = pipeline
        self._stop = stop

    def catch_up(self, on_picture: Callable[[], None] = lambda: None) -> None:
        with self._whole_scan() as folders:
            self._log(self._pipeline.unlogged(folders, retry_unreadable=True), on_picture, False)

    def follow(self) -> None:
        """Logs frames as they come, until told to stop."""
        with listen(self._root.path) as hints:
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
                        self._log(files, lambda: None, live=True)
                for folder in sorted(hints.wait(_STOP_CHECK_SECONDS)):
                    # If it cannot be read, the next whole scan says so.
                    listings = self._root.scan(folder, on_error=lambda *_: None)
                    folders = (each.pictures for each in listings if each.pictures)
                    arrivals = self._pipeline.unlogged(folders, retry_unreadable=False)
                    self._log(arrivals, lambda: None, live=True)

    def _log(self, files: Iterable[Arrival], on_picture: Callable[[], None], live: bool) -> None:
        self._pipeline.log(self._until_stopped(self._pipeline.with_pages(files)), on_picture, live)

    def _until_stopped(self, items: Iterable[_Item]) -> Iterator[_Item]:
        return takewhile(lambda _: not self._stop.is_set(), items)

    @contextmanager
    def _whole_scan(self) -> Iterator[Iterator[list[FrameFile]]]:
        reported, self.unlisted = self.unlisted, set()
        seen, time_files = set(), self._root.time_files_outside(self._times)

        def report_once(folder: Path, error: OSError) -> None:
            self.unlisted.add(folder)
            if folder not in reported:
                logger.warning("Cannot read the folder %s: %s.", folder, error.strerror)

        def folders() -> Iterator[list[FrameFile]]:
            for listing in self._until_stopped(self._root.scan(self._root.path, report_once)):
                time_files.extend(listing.time_files)
                if listing.pictures:
                    seen.add(listing.pictures[0].folder)
                    yield listing.pictures

        self._pipeline.apply_pattern()
        yield folders()
        # Only once their files are logged is it known which embryo each folder holds.
        if not self._stop.is_set():
            self._pipeline.timekeeper.update(seen, time_files)
            self._publish()


@contextmanager
def open_watcher(settings: Settings, stop: threading.Event) -> Iterator[Watcher]:
    (root, rules), log = camera_of(settings), settings.db
    if log.resolve().is_relative_to(root.path.resolve()):
        raise FolderError(
            f"The log {log} would be inside the camera's folder. Give --db a file outside it."
        )
    publisher = None
    if settings.reports:
        from edgecount.report.publisher import Publisher

        check_destination(settings.reports, "--reports", log, [str(root.path)])
        publisher = Publisher(settings.reports, settings)
    model = load_model(settings.model)
    with open_runner(model, Backend(settings.backend)) as runner, writing(log) as db:

        def publish() -> None:
            if publisher:
                with reading(log) as snapshot:  # A slow share must not hold up people's edits.
                    publisher.refresh(snapshot, stop.is_set)

        pipeline = Pipeline(db, Counter(model, runner), root, rules, settings.confirm_times)
        yield Watcher(pipeline, root, settings.times, stop, publish)
    if publisher and publisher.failure and not stop.is_set():
        raise publisher.failure
