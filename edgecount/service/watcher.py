"""The loop: catch up with the camera's folder, then follow it."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from edgecount.camera.hints import listen
from edgecount.camera.scanner import Folder
from edgecount.errors import FolderError
from edgecount.ingest.camera import Camera, camera_of, check_destinations
from edgecount.ingest.dry_run import NO_HOURS, NO_PICTURES
from edgecount.ingest.sync import FolderSync
from edgecount.log import Database, results
from edgecount.log.connection import reading, writing
from edgecount.service.heartbeat import Heartbeat
from edgecount.settings import Settings
from edgecount.vision.detector import Detector, open_detector

logger = logging.getLogger(__name__)

# Takes a title, and gives a function to call for each picture.
Progress = Callable[[str], AbstractContextManager[Callable[[], None]]]

SCAN_SECONDS, _LONGEST_SCAN_SECONDS = 5, 15
_IDLE_TO_SCAN_RATIO = 75  # a huge folder is scanned less often
_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 20, 3600
_STOP_CHECK_SECONDS = 0.2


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
        self._root = camera.root.path
        self._stop = stop
        self._heartbeat = heartbeat
        self._sync = FolderSync(db, camera, detector, self._should_stop)
        self._identity: tuple[int, int] | None = None  # of the root; None while it is away
        self._device: int | None = None  # on which the root last held something
        self._unlisted: list[Path] = []
        self._model_id = detector.model.id
        self._publisher = None
        if settings.reports:
            from edgecount.report.publisher import Publisher

            self._publisher = Publisher(settings.reports, settings)

    def run(self, progress: Progress) -> None:
        """Catches up, and then follows if the heartbeat says that it is to."""
        with progress("Catching up") as on_picture:
            self.catch_up(on_picture)
        if self._stop.is_set():
            logger.info("Stopped before catching up. The next run carries on from here.")
            return
        for line in _summary(self._db, self._settings, self._model_id):
            logger.info("%s", line)
        if self._heartbeat.state.follows:
            logger.info("Watching %s. Press Ctrl-C to stop.", self._settings.folder)
            self.follow()
        elif unlisted := self._unlisted:
            raise FolderError(f"Nothing was logged from {min(unlisted)}. Check its permissions.")
        elif self._publisher and self._publisher.failure:
            raise self._publisher.failure

    def catch_up(self, on_picture: Callable[[], None] = lambda: None) -> None:
        self._scan(live=False, retry_unreadable=True, on_picture=on_picture)

    def follow(self) -> None:
        """Logs frames as they come, until told to stop."""
        next_scan, next_retry, retry_wait = 0.0, 0.0, _RETRY_SECONDS
        failures = -1
        while not self._stop.is_set():
            # Events end with the folder that they were asked for.
            identity = self._identity
            with listen(self._root if identity else None) as hints:
                while not self._stop.is_set() and self._identity == identity:
                    now = time.monotonic()
                    # A failed read may mend with no change to the file, as when a share returns.
                    if failures != (failures := self._sync.filing.failed_reads):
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
                        self._log(self._sync.look_at(path), live=True)

    def _scan(
        self, live: bool, retry_unreadable: bool, on_picture: Callable[[], None] = lambda: None
    ) -> float:
        """Returns the seconds that it took to see what there was to do."""
        began = time.monotonic()
        self._heartbeat.beat("reading the camera's folder")
        folders, errors = self._sync.look(whole=not live)
        if self._stop.is_set() or not self._check_folder(folders, errors):
            self._heartbeat.state.quiet_seconds = None
            return 0
        self._heartbeat.state.quiet_seconds = round(self._sync.scanner.quiet_seconds)
        took = time.monotonic() - began
        self._log(folders, live, retry_unreadable, on_picture)
        if not self._stop.is_set():
            self._heartbeat.beat("applying capture times")
            self._sync.apply_times(folders)
            self._heartbeat.recovered("log", "The log can be written again.")
            self._publish()
        return took

    def _check_folder(self, folders: list[Folder], errors: dict[Path, OSError]) -> bool:
        """Reports the faults that a look found. False if the camera's folder is away."""
        # One that was deleted since its parent was listed is no fault.
        deleted = {path for path, error in errors.items() if isinstance(error, FileNotFoundError)}
        self._unlisted = [path for path in errors if path == self._root or path not in deleted]
        self._identity = folders[0].stamp[:2] if folders else None
        if folders and (folders[0].files or folders[0].subfolders):
            self._device = folders[0].stamp[0]
        elif folders and self._device not in (None, folders[0].stamp[0]):
            self._heartbeat.fault("folder", f"{self._root} is an empty mount point. Mount it.")
            return False
        if self._unlisted:
            path, others = self._unlisted[0], len(self._unlisted) - 1
            self._heartbeat.fault(
                "folder",
                f"Cannot read the folder {path}{f' and {others} more' * bool(others)}: "
                f"{errors[path].strerror}. Check its share and its permissions.",
            )
        else:
            self._heartbeat.recovered("folder", "The camera's folder can be read again.")
        return bool(folders)

    def _log(
        self,
        folders: list[Folder],
        live: bool,
        retry_unreadable: bool = False,
        on_picture: Callable[[], None] = lambda: None,
    ) -> None:
        state = self._heartbeat.state

        def on_waiting(files: int) -> None:
            state.waiting, state.busy_since = files, state.busy_since or time.monotonic()
            self._heartbeat.beat("reading and counting pictures")

        self._sync.log(folders, live, retry_unreadable, on_picture, on_waiting)
        state.waiting, state.busy_since = 0, None

    def _publish(self) -> None:
        if self._publisher:
            self._heartbeat.beat("writing reports")
            # From a snapshot, because a slow share must not hold up people's edits.
            with reading(self._settings.db) as snapshot:
                self._publisher.refresh(snapshot, self._should_stop)
            if error := self._publisher.failure:
                cause = f"Cannot write reports in {self._settings.reports}: {error.strerror}."
                self._heartbeat.fault("reports", f"{cause} Check that folder, and its free space.")
            else:
                self._heartbeat.recovered("reports", "Reports are being written again.")

    def _should_stop(self) -> bool:
        """Asked between steps, so it also shows progress."""
        self._heartbeat.beat()
        return self._stop.is_set()


@contextmanager
def open_watcher(settings: Settings, stop: threading.Event) -> Iterator[Watcher]:
    """One that nothing supervises."""
    camera = camera_of(settings)
    check_destinations(settings, camera.root)
    with open_detector(settings) as detector, writing(settings.db) as db:
        yield Watcher(db, detector, settings, camera, stop, Heartbeat())


def _summary(db: Database, settings: Settings, model_id: str) -> Iterator[str]:
    logged = results.embryos(db)
    for name in sorted(set(settings.confirm_times) - {each.name for each in logged}):
        yield f"There is no embryo named {name!r} whose times to confirm."
    if not logged:
        yield NO_PICTURES
        return
    frames = sum(each.frame_count for each in logged)
    yield f"{settings.db} holds embryos: {len(logged)}, frames: {frames}."
    if doubtful := sum(each.needs_review for each in logged):
        yield f"Embryos that need review: {doubtful}. `edgecount status` says why."
    if untimed := sum(not each.time_source for each in logged):
        yield NO_HOURS.format(untimed)
    if others := sum(each.model != model_id for each in logged):
        yield f"Embryos that keep another model: {others}. `edgecount recount` changes it."
