"""Tells people, systemd and `status` how the watcher is getting on."""

import logging
import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from edgecount.errors import EdgecountError
from edgecount.service.health import state as watcher_state
from edgecount.service.health.assess import describe_stall
from edgecount.service.health.state import STALL_SECONDS, WatcherState

logger = logging.getLogger(__name__)

_TICK_SECONDS = 1
_STUCK_STOP_SECONDS = 10
_CLOCK_JUMP_SECONDS = 60


class Heartbeat:
    def __init__(self, follows: bool = False, systemd: str | None = None) -> None:
        self.state = WatcherState(follows=follows, service_since=time.time() if systemd else None)
        self._socket = systemd
        self._fed_at = 0.0
        self._log: Path | None = None
        self._saving = threading.Lock()

    def beat(self, doing: str | None = None, patience_seconds: float = STALL_SECONDS) -> None:
        """Only the thread that does the work may call it, so that a beat means progress."""
        state, now = self.state, time.monotonic()
        state.progress_at, state.patience_seconds = now, patience_seconds
        state.doing = doing or state.doing
        if patience_seconds > STALL_SECONDS:
            self._notify(f"EXTEND_TIMEOUT_USEC={patience_seconds * 1e6:.0f}")
        elif now - self._fed_at >= _TICK_SECONDS:
            self._fed_at = now
            # Any user can read this, so it names no folder.
            trouble = f"Trouble with the {', '.join(state.faults)}: see `edgecount status`"
            work = f"Counting {state.waiting:,} files" if state.waiting else "Watching"
            self._notify(f"WATCHDOG=1\nSTATUS={trouble if state.faults else work}")

    def ready(self, backend: str) -> None:
        self.state.backend = backend
        self.beat("reading the camera's folder")
        self._save(durably=self.state.follows)
        self._notify("READY=1")

    def _notify(self, message: str) -> None:
        if address := self._socket:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                address = f"\0{address[1:]}" if address.startswith("@") else address
                channel.sendto(message.encode(), socket.MSG_DONTWAIT, address)

    def fault(self, check: str, message: str) -> None:
        """It is said once, however long it lasts."""
        if self.state.faults.get(check) != message:
            logger.warning("%s", message)
            self.state.faults = self.state.faults | {check: message}
            self._save()

    def recovered(self, check: str, message: str) -> None:
        if check in (faults := self.state.faults):
            logger.info("%s", message)
            self.state.faults = {each: text for each, text in faults.items() if each != check}
            self._save()

    @contextmanager
    def shown_beside(self, log: Path) -> Iterator[None]:
        """For the process that holds the log's lock."""
        with suppress(OSError):
            earlier = watcher_state.read(log)
            self.state.service_since = earlier.service_since or self.state.service_since
        self._log = log
        self._save()
        try:
            yield
        except BaseException as error:
            known = isinstance(error, EdgecountError | OSError)
            self.state.failure = str(error) if known else "See its messages, and report the fault."
            raise
        finally:
            self._end()

    def keep_watch(self, stop: threading.Event) -> None:
        """Runs on a thread of its own, and so notices when the working one is stuck."""
        stuck, offset = False, _clock_offset()
        while not self.state.ended:
            self._save()
            if (stalled := self.state.stalled_seconds) and not stuck:
                logger.warning("%s", describe_stall(stalled, self.state.doing))
            elif stuck and not stalled:
                logger.info("The watcher is moving again.")
            stuck = bool(stalled)
            if stop.is_set() and time.monotonic() - self.state.progress_at > _STUCK_STOP_SECONDS:
                logger.warning("Stopped while %s. The next run carries on.", self.state.doing)
                self._end()
                os._exit(0)  # A transaction that is cut short leaves no trace.
            before, offset = offset, _clock_offset()
            if abs(offset - before) > _CLOCK_JUMP_SECONDS:
                logger.warning(
                    "This machine's clock has jumped by %+.0f minutes. If it dates the pictures, "
                    "check the times of the embryos that are being filmed.",
                    (offset - before) / 60,
                )
            time.sleep(_TICK_SECONDS)

    def _end(self) -> None:
        self._notify("STOPPING=1")
        self.state.ended = True
        self._save(durably=True)
        self._log = None

    def _save(self, durably: bool = False) -> None:
        with self._saving, suppress(OSError):  # It is no reason to stop counting.
            if log := self._log:
                watcher_state.write(log, self.state, durably)


def _clock_offset() -> float:
    return time.time() - time.clock_gettime(time.CLOCK_BOOTTIME)
