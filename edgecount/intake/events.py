"""File events, as hints of where to look. Scans find whatever the events miss."""

import logging
import os
import queue
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer

logger = logging.getLogger(__name__)

# Not creation or modification of a file: most likely it is still being written.
_WANTED = [
    events.FileClosedEvent,
    events.FileMovedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
]


class Hints(events.FileSystemEventHandler):
    def __init__(self) -> None:
        self._folders: queue.SimpleQueue[Path] = queue.SimpleQueue()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        path = Path(os.fsdecode(event.dest_path or event.src_path))
        self._folders.put(path if event.is_directory else path.parent)

    def wait(self, seconds: float) -> set[Path]:
        """The folders that have changed, as soon as there is one."""
        folders = set()
        with suppress(queue.Empty):
            folders.add(self._folders.get(timeout=seconds))
            for _ in range(self._folders.qsize()):
                folders.add(self._folders.get_nowait())
        return folders


@contextmanager
def listen(root: Path) -> Iterator[Hints]:
    hints, observer = Hints(), Observer()
    try:
        observer.schedule(hints, str(root), recursive=True, event_filter=_WANTED)
        observer.start()
    except OSError as error:
        logger.warning("No file events (%s), so new frames wait for the next scan.", error)
    try:
        yield hints
    finally:
        if observer.is_alive():
            observer.stop()
            observer.join()
