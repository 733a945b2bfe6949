"""Applies settings and time files to logged recordings, with no recounting."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePosixPath

from edgecount.camera.formats import is_container
from edgecount.camera.times.time_files import TimeFiles, names_slide
from edgecount.domain.pictures import File, Stamp
from edgecount.domain.recordings import Embryo, Recording
from edgecount.domain.times import TimeSource
from edgecount.ingest.camera import Camera
from edgecount.ingest.intervals import Intervals
from edgecount.ingest.refresher import Refresher
from edgecount.ingest.time_file_owners import TimeFileOwners
from edgecount.log import Database, embryos, pictures, queries, recordings, time_files

logger = logging.getLogger(__name__)


class TimeUpdates:
    def __init__(self, db: Database, camera: Camera, refresh: Refresher) -> None:
        self._db = db
        self._root, self._settings = camera.root, camera.settings
        self._refresh = refresh
        self._owners = TimeFileOwners(db, camera.root, camera.confirmed)
        self._intervals = Intervals(db, camera, refresh)
        self._folders: set[str] = set()
        self._settled: object = None  # what the last whole update was made from
        self._applied: dict[int, object] = {}  # likewise for each recording

    def update(self, folders: set[str], found: list[File], stopped: Callable[[], bool]) -> None:
        """Takes the folders of pictures, and the time files, that a whole scan saw."""
        self._intervals.change_named()
        revisions = recordings.revisions(self._db)
        if folders != self._folders:
            self._folders, self._applied = folders, {}
        elif (found, revisions) == self._settled:
            return
        self._settled, stamps = None, {file.stamp for file in found}
        finished, own_stamps = True, time_files.latest_stamps(self._db)
        for recording, files, earlier, superseded in self._offers(found):
            basis = files, revisions.get(recording.id), own_stamps.get(recording.id) in stamps
            if self._applied.get(recording.id) == basis:
                continue
            if stopped():
                return
            if self._apply(recording, files, earlier, None if superseded else stamps):
                self._applied[recording.id] = basis
            else:
                finished = False
        self._settled = (found, revisions) if finished else None
        self._intervals.mention_kept()

    def _offers(
        self, found: Sequence[File]
    ) -> Iterator[tuple[Recording, list[File], list[Recording], bool]]:
        """Each site's latest recording, the time files that match it, its well's earlier
        recordings, and whether its folder has gone on to another slide."""
        by_folder = defaultdict(list)
        for each in recordings.under(self._db, self._root.name):
            by_folder[each.site.folder].append(each)
        index = TimeFiles(found, by_folder, PurePosixPath(self._root.name).name)
        for neighbours in by_folder.values():
            wells = defaultdict(list)
            for each in neighbours:
                wells[each.site.well.lower()].append(each)
            for latest in sorted({each.site: each for each in neighbours}.values()):
                earlier = [each for each in wells[latest.site.well.lower()] if each.id < latest.id]
                files = index.of(latest.site) if found else []
                if superseded := _is_superseded(latest, neighbours[-1]):
                    files = [file for file in files if names_slide(file)]
                yield latest, files, earlier, superseded

    def _apply(
        self,
        recording: Recording,
        files: list[File],
        earlier: list[Recording],
        stamps: set[Stamp] | None,
    ) -> bool:
        """False if a file could not be read. `stamps` are those of all time files, where the
        recording may have lost its own."""
        with self._db.atomic():
            if not (own := embryos.seen_in(self._db, recording.id)):  # It was just erased.
                return True
            attached, was_read = False, True
            try:
                attached = bool(files) and self._owners.attach(recording.id, files, earlier)
            except OSError:
                was_read = False
            changed = self._apply_settings(recording, own, attached)
            if not files and stamps is not None:
                changed |= self._owners.let_go(recording.id, stamps)
            if changed or attached:
                self._refresh_and_compare(own[0])
        return was_read

    def _refresh_and_compare(self, first: Embryo) -> None:
        before = queries.time_source(self._db, first.id)
        self._refresh(first.recording_id)
        now = queries.time_source(self._db, first.id)
        if before and now and now != before and TimeSource.INTERVAL in (before, now):
            logger.warning("Hours of %s now come from the %s, not the %s.", first.name, now, before)

    def _apply_settings(self, recording: Recording, own: list[Embryo], has_new_times: bool) -> bool:
        def is_present(embryo: Embryo) -> bool:
            in_view = pictures.last_path(self._db, recording.id)[0] in self._folders
            return in_view and self._owners.is_present(embryo.id)

        old = recording.settings
        new = old._replace(timezone=self._settings.timezone, gap_hours=self._settings.gap_hours)
        new = new._replace(species=self._settings.species or old.species)
        if changed := new != old and any(map(is_present, own)):
            recordings.save(self._db, recording._replace(settings=new))
        return self._intervals.apply(own, is_present, has_new_times) or changed


def _is_superseded(recording: Recording, newest_in_folder: Recording) -> bool:
    """Whether its folder has gone on to another slide."""
    slide, newest = recording.site.slide, newest_in_folder.site.slide
    return slide != newest and not (is_container(slide) or is_container(newest))
