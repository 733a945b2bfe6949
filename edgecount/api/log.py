"""A log, to read and to edit. Both work while a watcher runs."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import IO, TYPE_CHECKING

from edgecount.camera.names.parse import as_text
from edgecount.domain.results import EmbryoResult, Recounted
from edgecount.domain.times import Start
from edgecount.errors import EditError, LogError
from edgecount.log import Database, backups, embryos, kept_erasures, starts
from edgecount.log.connection import editing, reading, scrub, writing
from edgecount.report.export import export
from edgecount.report.view import View, anonymous_recount, view_of
from edgecount.settings import Settings, without

if TYPE_CHECKING:
    from edgecount.edits.correct import Corrector
    from edgecount.service.health.assess import Health

logger = logging.getLogger(__name__)

_LONGEST_TEXT = 500
_Why = str | None
_Path = str | os.PathLike[str]


def open_log(
    path: _Path | None = None,
    *,
    settings: Settings | None = None,
    create: bool = False,
    **options: object,
) -> "Log":
    """Keyword arguments are settings, such as `anonymous=True`."""
    settings = (settings or Settings()).changed(**options).changed(db=path)
    log = Log(replace(settings, db=settings.db.absolute()))
    with log._editing(create=True) if create else reading(log.settings.db, upgraded=False):
        return log


class Log(AbstractContextManager["Log"]):
    """Each call is one transaction, and holds nothing open afterwards. Threads may share it."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def __exit__(self, *exception: object) -> None:
        pass

    def embryos(self, *names: str, frames: bool = False) -> list[EmbryoResult]:
        """All of them, or those with these names, with these labels, or in these dishes."""
        with self._viewing(*names) as view:
            return view.with_frames() if frames else view.embryos

    def embryo(self, name: str) -> EmbryoResult:
        """The one with this name or label, with its frames."""
        with self._viewing(name) as view:
            embryos.named(view.db, _stored(name))
            return view.with_frames()[0]

    def export(
        self, out: _Path | IO[bytes], *names: str, table: str = "timings", format: str = ""
    ) -> None:
        """As csv, json, xlsx, html or pdf: by default a file's ending, or else csv."""
        with self._viewing(*names) as view:
            target = Path(out).expanduser() if isinstance(out, str | os.PathLike) else out
            export(view, target, table, format, self.settings)

    def health(self) -> "Health":
        from edgecount.service.health.assess import assess

        return assess(self.settings)

    def waiting_starts(self) -> list[Start]:
        """Those that no embryo counts from yet."""
        with reading(self.settings.db) as db:
            return starts.waiting(db)

    def catch_up(self, folder: _Path, **options: object) -> None:
        """Logs what is new in a camera's folder. No watcher may be running."""
        from edgecount.ingest.camera import camera_of, check_destinations
        from edgecount.ingest.sync import log_folder

        settings = self.settings.changed(**without(options, "db", "reports"), folder=folder)
        check_destinations(settings, (camera := camera_of(settings)).root)
        backups.refuse_to_start_afresh(settings.db)
        with writing(settings.db) as db:
            log_folder(db, camera, settings)

    def correct(
        self, embryo: str, event: str, *, frame: int, by: str, why: _Why = None
    ) -> EmbryoResult:
        """Says that this is the first frame to show the event."""
        return self._correct(embryo, by, why, lambda each: each.move(event, frame))

    def confirm(
        self, embryo: str, event: str = "all", *, by: str, why: _Why = None
    ) -> EmbryoResult:
        """Says that an event's frame is right. `all` also answers every reason for review."""
        return self._correct(embryo, by, why, lambda each: each.confirm(event))

    def did_not_happen(self, embryo: str, event: str, *, by: str, why: _Why = None) -> EmbryoResult:
        return self._correct(embryo, by, why, lambda each: each.deny(event))

    def undo(self, embryo: str, event: str, *, by: str) -> EmbryoResult:
        """Takes back the latest correction of an event, or with `all` every one."""
        return self._correct(embryo, by, None, lambda each: each.undo(event))

    def dismiss(self, embryo: str, flag: str, *, by: str, why: _Why = None) -> EmbryoResult:
        """Says that a flag is mistaken. Give its name, such as `arrest`, or its code."""
        shown = Log(replace(self.settings, anonymous=False)).embryo(embryo).flags
        return self._correct(embryo, by, why, lambda each: each.dismiss(flag, shown))

    def undo_dismissal(self, embryo: str, flag: str, *, by: str) -> EmbryoResult:
        return self._correct(embryo, by, None, lambda each: each.undo_dismissal(flag))

    def split(self, embryo: str, *, frame: int, by: str, why: _Why = None) -> list[EmbryoResult]:
        """Says that another embryo begins at this frame. Returns both."""
        from edgecount.edits.identity import split

        with self._editing() as db:
            return self._shown(db, split(db, _stored(embryo), frame, *_signed(by, why)))

    def merge(self, embryo: str, other: str, *, by: str, why: _Why = None) -> EmbryoResult:
        """Says that one of these carries on from the other. The older keeps its name."""
        from edgecount.edits.identity import merge

        with self._editing() as db:
            names = _stored(embryo), _stored(other)
            return self._shown(db, merge(db, names, *_signed(by, why)))[0]

    def undo_split(self, embryo: str, *, by: str) -> list[EmbryoResult]:
        """Takes back the latest that began or ended this embryo."""
        return self._undo_identity(embryo, by, is_merge=False)

    def undo_merge(self, embryo: str, *, by: str) -> list[EmbryoResult]:
        return self._undo_identity(embryo, by, is_merge=True)

    def set_start(
        self, name: str, *others: str, at: str | datetime, first_frame: str | datetime | None = None
    ) -> list[EmbryoResult]:
        """Records insemination for embryos or dishes. Returns those that now count from it."""
        from edgecount.edits.set_start import read_time, set_start

        time = read_time(str(at), self.settings.timezone)
        first = read_time(str(first_frame), self.settings.timezone) if first_frame else None
        with self._editing(create=True) as db:
            own = [embryos.own_name(db, _stored(each)) for each in (name, *others)]
            entered = [Start(each, time, first) for each in own]
            given = [x for each in entered for x in set_start(db, each, self.settings.timezone)]
            return self._shown(db, given)

    def clear_start(self, name: str, *others: str) -> None:
        from edgecount.edits.set_start import clear_start

        with self._editing() as db:
            for each in (name, *others):
                clear_start(db, embryos.own_name(db, _stored(each)))

    def label(self, embryo: str, text: str) -> EmbryoResult:
        """Empty text removes the label."""
        with self._editing() as db:
            found = embryos.named(db, _stored(embryo))
            embryos.set_label(db, found, _stored(text).strip())
            return self._shown(db, [found.name])[0]

    def erase(self, embryo: str) -> None:
        """For good. The camera's files, exports and backups are not touched."""
        from edgecount.edits.erase import erase

        with editing(self.settings.db) as db:
            with db.atomic():
                erase(db, embryos.named(db, _stored(embryo)))
            try:
                kept_erasures.save(db, self.settings.db)
            except (OSError, LogError) as why:
                logger.warning("A lost log's backup would bring it back, because of this: %s", why)
            if not scrub(db):
                logger.warning("Another program is reading the log. Traces remain until it ends.")
            if reports := self.settings.reports:
                from edgecount.report.publisher import Publisher

                (publisher := Publisher(reports, self.settings)).refresh(db)
                if error := publisher.failure:
                    logger.warning("Its page remains in %s: %s.", reports, error.strerror)

    def recount(
        self,
        *names: str,
        dry_run: bool = False,
        folder: _Path | None = None,
        on_picture: Callable[[], None] = lambda: None,
    ) -> list[Recounted]:
        """Gives these embryos to the model in the settings, or else all that another counted.
        Those in view with one go too. `folder` is where the watched folder's files are now."""
        from edgecount.edits.recount import recount
        from edgecount.vision.detector import open_detector

        with editing(self.settings.db) as db, open_detector(self.settings) as detector:
            own, moved = list(map(_stored, names)), Path(folder) if folder else None
            found = list(recount(db, detector, own, moved, dry_run, on_picture))
        return list(map(anonymous_recount, found)) if self.settings.anonymous else found

    def backup(self, destination: _Path | None = None, keep: int = 7) -> Path:
        """Writes a checked copy to a file, or to a folder that keeps the last few."""
        return backups.take(self.settings, Path(destination) if destination else None, keep)

    def restore(self, backup: _Path | None = None, *, discard_later: bool = False) -> None:
        """Puts a backup in the log's place, by default the newest beside it. What people have
        entered since is carried over, unless it is to be discarded. Erasures always hold."""
        from edgecount.edits.restore import restore

        restore(Path(backup) if backup else None, self.settings.db, discard_later)

    def _correct(
        self, embryo: str, by: str, why: _Why, edit: Callable[["Corrector"], None]
    ) -> EmbryoResult:
        from edgecount.edits.correct import Corrector

        with self._editing() as db:
            corrector = Corrector(db, _stored(embryo), *_signed(by, why))
            edit(corrector)
            return self._shown(db, [corrector.embryo.name])[0]

    def _undo_identity(self, embryo: str, by: str, is_merge: bool) -> list[EmbryoResult]:
        from edgecount.edits.identity import undo

        with self._editing() as db:
            return self._shown(db, undo(db, _stored(embryo), is_merge, _signed(by, None)[0]))

    def _shown(self, db: Database, names: list[str]) -> list[EmbryoResult]:
        return view_of(db, names, self.settings).embryos if names else []

    @contextmanager
    def _viewing(self, *names: str) -> Iterator[View]:
        with reading(self.settings.db) as db:
            yield view_of(db, list(map(as_text, names)), self.settings)

    @contextmanager
    def _editing(self, create: bool = False) -> Iterator[Database]:
        backups.refuse_to_start_afresh(self.settings.db)
        with editing(self.settings.db, create) as db, db.atomic():
            yield db


def _signed(by: str, why: _Why) -> tuple[str, _Why]:
    if not by.strip():
        raise EditError("A correction needs its author. Give --by a name.")
    return _stored(by).strip(), _stored(why or "") or None


def _stored(text: str) -> str:
    """As a file's name is, so that a name can be typed whatever bytes it holds."""
    if len(text) > _LONGEST_TEXT:
        raise EditError(f"{text[:20]!r}… is too long. Give at most {_LONGEST_TEXT} characters.")
    return as_text(text)
