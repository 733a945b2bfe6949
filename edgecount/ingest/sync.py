"""Brings a log in step with the camera's folder, for the watcher, the API and the dry run."""

from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from itertools import tee
from pathlib import Path
from typing import TypeVar

from edgecount.camera.formats.container import pictures_in
from edgecount.camera.listing import Listing
from edgecount.camera.scanner import Folder, Scanner
from edgecount.domain.pictures import Content
from edgecount.errors import FolderError
from edgecount.ingest.camera import Camera
from edgecount.ingest.filing import Filing, batches
from edgecount.ingest.headers import assume_embryo, assume_pictures_in
from edgecount.ingest.moves import Moves
from edgecount.ingest.new_pictures import NewPicture, ReadPicture
from edgecount.ingest.pending import Pending
from edgecount.ingest.recounting import Recounter
from edgecount.ingest.refiling import apply_pattern
from edgecount.ingest.refresher import Refresher
from edgecount.ingest.time_updates import TimeUpdates
from edgecount.log import Database, models, pictures, queries
from edgecount.settings import Settings
from edgecount.vision import workers
from edgecount.vision.detector import Detector, open_detector

_Item = TypeVar("_Item")


class FolderSync:
    def __init__(
        self,
        db: Database,
        camera: Camera,
        detector: Detector | None,
        should_stop: Callable[[], bool] = lambda: False,
    ) -> None:
        """With no detector, only headers are read. `should_stop` is asked between small steps."""
        self._db = db
        self._camera = camera
        self._should_stop = should_stop
        self._detector = detector
        if detector:
            models.register(db, detector.model)
        recounter = Recounter(db, detector, should_stop) if detector else None
        self._refresh = Refresher(db, camera.root, recounter)
        origin = detector.origin if detector else (None, None)
        self.filing = Filing(db, camera, self._refresh, origin)
        self.scanner = Scanner(camera.root)
        self._pending = Pending(db, camera, self.filing)
        self._moves = Moves(db, camera, self._refresh, should_stop)
        self._time_updates = TimeUpdates(db, camera, self._refresh)

    def catch_up(
        self, on_picture: Callable[[], None] = lambda: None, only: Container[str] | None = None
    ) -> dict[Path, OSError]:
        """Returns the folders that could not be listed. `only` limits it to the pictures of these
        folders, as the log names them."""
        folders, errors = self.look(whole=True)
        wanted = [each for each in folders if only is None or each.name in only]
        self.log(wanted, live=False, retry_unreadable=True, on_picture=on_picture)
        self.apply_times(folders)
        return errors

    def look(self, whole: bool) -> tuple[list[Folder], dict[Path, OSError]]:
        with self._db.atomic():
            apply_pattern(self._db, self._camera, self._refresh)
        errors: dict[Path, OSError] = {}
        return list(self._stepping(self.scanner.look(errors.__setitem__, whole))), errors

    def look_at(self, path: Path) -> list[Folder]:
        return list(self._stepping(self.scanner.look_at(path)))

    def log(
        self,
        folders: list[Folder],
        live: bool,
        retry_unreadable: bool = False,
        on_picture: Callable[[], None] = lambda: None,
        on_waiting: Callable[[int], None] = lambda _: None,
    ) -> None:
        """Their files that are new or have changed. `on_waiting` is told roughly how many wait."""
        retried = pictures.folders_with_unreadable(self._db) if retry_unreadable else set()
        waiting = {
            folder.path: count
            for folder in folders
            if (count := self._pending.estimate_unlogged(folder) or folder.name in retried)
        }
        if not waiting:
            return
        self._follow_moves([each for each in folders if each.path in waiting])
        self.filing.logged_before = queries.last_picture_id(self._db)
        left = unlisted = sum(waiting.values())
        on_waiting(left)

        def listings() -> Iterator[Listing]:
            nonlocal left, unlisted
            for path, count in self._stepping(waiting.items()):
                with suppress(OSError):  # The next scan says so.
                    yield self.scanner.listing(path)
                on_waiting(left := (unlisted := unlisted - count))

        def finished() -> Iterator[ReadPicture]:
            nonlocal left
            for new, content in self._read(self._pending.unlogged(listings(), retried), left):
                if not self._pending.puts_off(new.file, content, live):
                    on_waiting(left := max(left - 1, 0))
                    on_picture()
                    yield new, content

        self._refresh.is_live = live
        for batch in batches(finished()):
            with self._db.atomic():
                self._pending.unsettle(batch[0][0].file.folder)
                self.filing.file(batch)
        if not self._should_stop():
            self._pending.settle()

    def apply_times(self, folders: list[Folder]) -> None:
        """Takes a whole look. Only once its files are logged is it known what a folder holds."""
        self._unsettle(self._moves.follow_copies(folders))
        found = self._camera.root.time_files_outside(self._camera.times_folder)
        found += (file for folder in folders for file in folder.time_files)
        pictured = {folder.name for folder in folders if folder.files}
        self._time_updates.update(pictured, found, self._should_stop)

    def _follow_moves(self, waiting: list[Folder]) -> None:
        arrived = self._moves.may_have_arrived(waiting)
        if any(map(self._moves.is_replaced, arrived)):
            # What was there may have moved to a folder of which no event has told yet.
            everywhere = self._stepping(self.scanner.look(lambda *_: None, whole=False))
            changed = [each for each in everywhere if self._pending.estimate_unlogged(each)]
            arrived = self._moves.may_have_arrived(changed)

        def listings() -> Iterator[Listing]:
            for folder in self._stepping(arrived):
                with suppress(OSError):
                    yield self._camera.root.listing(folder.path)

        self._unsettle(self._moves.follow(listings()))

    def _unsettle(self, folders: set[str]) -> None:
        for folder in folders:
            with self._db.atomic():
                self._pending.unsettle(folder)

    def _read(self, files: Iterable[NewPicture], expected: int) -> Iterator[ReadPicture]:
        unpack = pictures_in if self._detector else assume_pictures_in
        found, ahead = tee(self._stepping(self._pending.unpacked(files, unpack)))
        sources = (each.decoded or each.file.path for each in ahead)
        contents: Iterable[Content] = map(assume_embryo, sources)
        if self._detector:
            contents = workers.detect(self._detector, sources, expected > 2 * workers.BACKLOG)
        return zip((each._replace(decoded=None) for each in found), contents, strict=True)

    def _stepping(self, items: Iterable[_Item]) -> Iterator[_Item]:
        for item in items:
            if self._should_stop():
                return
            yield item


def log_folder(db: Database, camera: Camera, settings: Settings) -> None:
    """Catches up once, and fails if part of the folder could not be listed."""
    with open_detector(settings) as detector:
        for path, error in FolderSync(db, camera, detector).catch_up().items():
            raise FolderError(f"Cannot read {path}: {error.strerror}. Check its permissions.")
