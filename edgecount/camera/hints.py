"""File events, as hints of where to look. Scans find whatever the events miss."""

import logging
import os
import select
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer

logger = logging.getLogger(__name__)

# Not creation or modification of a file: most likely it is still being written.
_FILE_EVENTS = [events.FileClosedEvent, events.FileMovedEvent]
_WANTED = [*_FILE_EVENTS, events.DirCreatedEvent, events.DirMovedEvent]


class Hints(events.FileSystemEventHandler):
    def __init__(self) -> None:
        self._folders: set[Path] = set()
        # Before Python 3.11, a queue's timeout follows the wall clock, which may be set back.
        self.bell = os.eventfd(0, os.EFD_CLOEXEC)

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        path = Path(os.fsdecode(event.dest_path or event.src_path))
        self._folders.add(path if event.is_directory else path.parent)
        os.eventfd_write(self.bell, 1)

    def wait(self, seconds: float) -> set[Path]:
        """The folders that have changed, as soon as there is one."""
        if select.select([self.bell], [], [], seconds)[0]:
            os.eventfd_read(self.bell)
        return {self._folders.pop() for _ in range(len(self._folders))}


@contextmanager
def listen(root: Path | None) -> Iterator[Hints]:
    """With no folder, there are no hints."""
    hints, observer = Hints(), Observer()
    try:
        if root:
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
        os.close(hints.bell)
