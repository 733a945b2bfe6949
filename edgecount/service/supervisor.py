"""Keeps a watcher going through faults that pass, or that have a way round."""

import os
import threading
import time
from contextlib import ExitStack

from edgecount.errors import BackendError, PassingLogError
from edgecount.ingest.camera import camera_of, check_destinations
from edgecount.log.backups import refuse_to_start_afresh
from edgecount.log.connection import editing, explained, sole_watcher
from edgecount.service.heartbeat import Heartbeat
from edgecount.service.watcher import Progress, Watcher
from edgecount.settings import Settings
from edgecount.vision.backends.backend import Backend, open_runner
from edgecount.vision.detector import Detector, open_detector

_ENGINE_BUILD_SECONDS = 1800
_RETRY_SECONDS = 10


class Supervisor:
    def __init__(self, settings: Settings, stop: threading.Event, follows: bool) -> None:
        self._settings = settings
        self._stop = stop
        systemd = os.environ.get("NOTIFY_SOCKET") if follows else None
        self._heartbeat = Heartbeat(follows, systemd)
        threading.Thread(target=self._heartbeat.keep_watch, args=[stop], daemon=True).start()
        self._heartbeat.beat("reading the camera's folder")
        # At boot, a share may come up later than the service.
        self._camera = camera_of(settings, may_be_away=bool(systemd))
        check_destinations(settings, self._camera.root)

    def run(self, progress: Progress) -> None:
        """It begins again after a fault. What it had logged stays logged."""
        settings, heartbeat = self._settings, self._heartbeat
        with sole_watcher(settings.db), heartbeat.shown_beside(settings.db):
            refuse_to_start_afresh(settings.db)
            heartbeat.beat("preparing the network", _ENGINE_BUILD_SECONDS)
            with open_detector(settings) as detector:
                try:
                    self._outlast_log_faults(detector, progress)
                    return
                except BackendError as error:
                    if settings.backend != Backend.AUTO or detector.runner.name == Backend.CPU:
                        raise
                    heartbeat.fault("gpu", f"{error} Until then, the CPU does the counting.")
            with open_runner(detector.model, Backend.CPU) as runner:
                self._outlast_log_faults(Detector(detector.model, runner), progress)

    def _outlast_log_faults(self, detector: Detector, progress: Progress) -> None:
        log, heartbeat = self._settings.db, self._heartbeat
        while not self._stop.is_set():
            heartbeat.beat("opening the log", _ENGINE_BUILD_SECONDS)
            # The log stays open during the wait, so that its readers need no room for new files.
            with ExitStack() as opened:
                try:
                    with explained(log):
                        db = opened.enter_context(editing(log, create=True, is_watcher=True))
                        parts = self._settings, self._camera, self._stop, heartbeat
                        watcher = Watcher(db, detector, *parts)
                        heartbeat.ready(detector.runner.name)
                        watcher.run(progress)
                        return
                except PassingLogError as error:
                    if not heartbeat.state.follows:
                        raise
                    heartbeat.ready(detector.runner.name)
                    heartbeat.fault("log", f"{error} The frames wait in the camera's folder.")
                self._wait()

    def _wait(self) -> None:
        until = time.monotonic() + _RETRY_SECONDS
        while time.monotonic() < until and not self._stop.is_set():
            self._heartbeat.beat("waiting to write the log")
            time.sleep(0.2)
