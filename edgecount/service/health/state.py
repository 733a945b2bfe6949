"""What a watcher says of itself, in a small file beside the log."""

import fcntl
import json
import os
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

STALL_SECONDS = 30
# It is rewritten in place, which still works on a full disk.
_FILE_BYTES = 8192


@dataclass
class WatcherState:
    """Instants are monotonic unless marked, so that a change of the clock means nothing."""

    follows: bool = False  # it was not asked to stop after catching up
    service_since: float | None = None  # by the clock; systemd runs it, so one is expected
    ended: bool = False
    failure: str | None = None  # why it ended
    backend: str | None = None
    doing: str = "starting"
    progress_at: float = field(default_factory=time.monotonic)
    patience_seconds: float = STALL_SECONDS
    waiting: int = 0  # files, roughly
    busy_since: float | None = None
    quiet_seconds: float | None = None  # since the camera's last picture, at the last look
    faults: dict[str, str] = field(default_factory=dict)  # by check

    @property
    def stalled_seconds(self) -> float:
        """0 unless it is overdue."""
        idle = time.monotonic() - self.progress_at
        return idle * (idle > self.patience_seconds)


def path_of(log: Path) -> Path:
    return Path(f"{log.resolve()}.health")


def read(log: Path) -> WatcherState:
    """With no sound file, it is as if a watcher had ended."""
    with suppress(FileNotFoundError, ValueError, TypeError), path_of(log).open("rb") as file:
        fcntl.flock(file, fcntl.LOCK_SH)
        return WatcherState(**json.load(file))
    return WatcherState(ended=True)


def write(log: Path, state: WatcherState, durably: bool) -> None:
    text = json.dumps(asdict(state)).encode()
    with os.fdopen(os.open(path_of(log), os.O_WRONLY | os.O_CREAT, 0o666), "wb") as file:
        fcntl.flock(file, fcntl.LOCK_EX | (0 if durably else fcntl.LOCK_NB))
        file.write(text.ljust(max(_FILE_BYTES, os.fstat(file.fileno()).st_size)))
        file.flush()
        if durably:
            os.fsync(file.fileno())
