"""The loop: catch up with the camera's folder, then follow it."""

import threading
import time
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from sqlite_utils import Database

from edgecount.camera.hints import listen
from edgecount.camera.listing import Listing
from edgecount.camera.scanner import Folder, Scanner
from edgecount.ingest.camera import Camera, camera_of, check_destinations
from edgecount.ingest.pipeline import Pipeline
from edgecount.log import observations
from edgecount.log.connection import reading, writing
from edgecount.model import load_model
from edgecount.service.folder_check import FolderCheck
from edgecount.service.heartbeat import Heartbeat
from edgecount.settings import Settings
from edgecount.vision.backends.backend import Backend, open_runner
from edgecount.vision.detector import Detector

SCAN_SECONDS, _LONGEST_SCAN_SECONDS = 5, 15
_IDLE_TO_SCAN_RATIO = 75  # a huge folder is scanned less often
_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 20, 3600
_STOP_CHECK_SECONDS = 0.2

_Item = TypeVar("_Item")


class Watcher:
    def __init__(
        self,
        db: Database,
        detector: Detector,
        settings: Settings,
        camera: Camera,
        stop: threading.Event,
        heartbeat: Heartbeat,
    ) -> None:
        self._db = db
        self._settings = settings
        self._root = camera.root
        self._stop = stop
        self._heartbeat = heartbeat
        self._pipeline = Pipeline(db, detector, *camera, settings.confirm_times, heartbeat.beat)
        self._survey = Scanner(camera.root)
        self.presence = FolderCheck(camera.root, heartbeat)
        self.model_label = detector.model.id
        self.publisher = None
        if settings.reports:
            from edgecount.report.publisher import Publisher

            self.publisher = Publisher(settings.reports, settings)

    def catch_up(
        self, on_picture: Callable[[], None] = lambda: None, only: Container[str] | None = None
    ) -> None:
        """`only` limits it to the pictures of these folders, as the log names them."""
        self._scan(live=False, retry_unreadable=True, on_picture=on_picture, only=only)

    def follow(self) -> None:
        """Logs frames as they come, until told to stop."""
        next_scan, next_retry, retry_wait = 0.0, 0.0, _RETRY_SECONDS
        failures = -1
        while not self._stop.is_set():
            # Events end with the folder that they were asked for.
            identity = self.presence.identity
            with listen(self._root.path if identity else None) as hints:
                while not self._stop.is_set() and self.presence.identity == identity:
                    now = time.monotonic()
                    # A failed read may mend with no change to the file, as when a share returns.
                    if failures != (failures := self._pipeline.failed_reads):
                        retry_wait = _RETRY_SECONDS
                        next_retry = min(max(next_retry, now + 1), now + retry_wait)
                    if now >= next_scan:
                        if retry := now >= next_retry:
                            retry_wait = min(2 * retry_wait, _LONGEST_RETRY_SECONDS)
                            next_retry = now + retry_wait
                        idle = self._scan(True, retry) * _IDLE_TO_SCAN_RATIO
                        next_scan = now + min(max(SCAN_SECONDS, idle), _LONGEST_SCAN_SECONDS)
                    self._heartbeat.beat("reading the camera's folder")
                    for path in sorted(hints.wait(_STOP_CHECK_SECONDS)):
                        self._log(list(self._stepping(self._survey.look_at(path))), live=True)

    def _scan(
        self,
        live: bool,
        retry_unreadable: bool,
        on_picture: Callable[[], None] = lambda: None,
        only: Container[str] | None = None,
    ) -> float:
        """Returns the seconds that it took to see what there was to do."""
        began = time.monotonic()
        self._heartbeat.beat("reading the camera's folder")
        self._pipeline.apply_pattern()
        errors: dict[Path, OSError] = {}
        folders = list(self._stepping(self._survey.look(errors.__setitem__, whole=not live)))
        time_files = self._root.time_files_outside(self._settings.times)
        if self._stop.is_set() or not self.presence.judge(folders, errors):
            self._heartbeat.state.quiet_seconds = None
            return 0
        self._heartbeat.state.quiet_seconds = round(self._survey.quiet_seconds)
        took = time.monotonic() - began
        again = observations.folders_with_unreadable(self._db) if retry_unreadable else set()
        wanted = [folder for folder in folders if only is None or folder.name in only]
        self._log(wanted, live, again, on_picture)
        # Only once their files are logged is it known which embryo each folder holds.
        if not self._stop.is_set():
            time_files += (file for folder in folders for file in folder.time_files)
            pictured = {folder.name for folder in folders if folder.files}
            self._heartbeat.beat("applying capture times")
            self._pipeline.timekeeper.update(pictured, time_files, self._should_stop)
            self._heartbeat.recovered("log", "The log can be written again.")
            self._publish()
        return took

    def _log(
        self,
        folders: list[Folder],
        live: bool,
        retried: Iterable[str] = (),
        on_picture: Callable[[], None] = lambda: None,
    ) -> None:
        sieve, state, retried = self._pipeline.sieve, self._heartbeat.state, set(retried)
        waiting = {
            folder.path: count
            for folder in folders
            if (count := sieve.estimate_unlogged(folder) or folder.name in retried)
        }
        if not waiting:
            return
        left = state.waiting = sum(waiting.values())
        state.busy_since = time.monotonic()

        def listings() -> Iterator[Listing]:
            nonlocal left
            for path, count in self._stepping(waiting.items()):
                with suppress(OSError):  # The next scan says so.
                    yield self._survey.listing(path)
                left = state.waiting = left - count

        def counted() -> None:
            self._heartbeat.beat()
            state.waiting = max(state.waiting - 1, 0)
            on_picture()

        self._heartbeat.beat("reading and counting pictures")
        arrivals = sieve.with_pages(sieve.unlogged(listings(), retried))
        self._pipeline.log(self._stepping(arrivals), counted, live, left)
        if not self._stop.is_set():
            sieve.settle()
        state.waiting, state.busy_since = 0, None

    def _publish(self) -> None:
        if self.publisher:
            self._heartbeat.beat("writing reports")
            # From a snapshot, because a slow share must not hold up people's edits.
            with reading(self._settings.db) as snapshot:
                self.publisher.refresh(snapshot, self._should_stop)
            if error := self.publisher.failure:
                cause = f"Cannot write reports in {self._settings.reports}: {error.strerror}."
                self._heartbeat.fault("reports", f"{cause} Check that folder, and its free space.")
            else:
                self._heartbeat.recovered("reports", "Reports are being written again.")

    def _should_stop(self) -> bool:
        """Asked between steps, so it also shows progress."""
        self._heartbeat.beat()
        return self._stop.is_set()

    def _stepping(self, items: Iterable[_Item]) -> Iterator[_Item]:
        for item in items:
            if self._should_stop():
                return
            yield item


@contextmanager
def open_watcher(settings: Settings, stop: threading.Event) -> Iterator[Watcher]:
    """One that nothing supervises."""
    camera = camera_of(settings)
    check_destinations(settings, camera.root)
    model = load_model(settings.model)
    with open_runner(model, Backend(settings.backend)) as runner, writing(settings.db) as db:
        yield Watcher(db, Detector(model, runner), settings, camera, stop, Heartbeat())
