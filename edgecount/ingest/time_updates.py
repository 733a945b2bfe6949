"""Applies settings and time files to logged recordings, with no recounting."""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import PurePosixPath

from sqlite_utils import Database

from edgecount.camera.formats.video import is_video
from edgecount.camera.listing import Root
from edgecount.camera.times.time_files import TimeFiles, names_slide
from edgecount.domain.pictures import File, Stamp
from edgecount.domain.recordings import RecordingSettings
from edgecount.domain.times import TimeSource
from edgecount.ingest.refresh import Solver
from edgecount.ingest.time_file_owners import TimeFileOwners
from edgecount.log import embryos, observations, time_files, timelines
from edgecount.log.embryos import Embryo

logger = logging.getLogger(__name__)


class TimeUpdates:
    def __init__(
        self,
        db: Database,
        root: Root,
        rules: RecordingSettings,
        confirmed: Collection[str],
        solver: Solver,
    ) -> None:
        self._db = db
        self._root = root
        self._rules = rules
        self._solver = solver
        self._claims = TimeFileOwners(db, root, rules, confirmed)
        self._folders: Collection[str] = ()
        self._settled: object = None  # what the last whole update was made from
        self._applied: dict[int, object] = {}  # likewise for each recording

    def update(
        self, folders: Collection[str], found: Sequence[File], stopped: Callable[[], bool]
    ) -> None:
        """Takes the folders of pictures, and the time files, that a whole scan saw."""
        revisions = embryos.revisions(self._db)
        if folders != self._folders:
            self._folders, self._applied = folders, {}
        elif (found, revisions) == self._settled:
            return
        self._settled, stamps = None, {file.stamp for file in found}
        finished, own_stamps = True, time_files.latest_stamps(self._db)
        for first, files, earlier, superseded in self._offers(found):
            basis = files, revisions.get(first.id), own_stamps.get(first.id) in stamps
            if self._applied.get(first.id) == basis:
                continue
            if stopped():
                return
            if self._apply(first, files, earlier, None if superseded else stamps):
                self._applied[first.id] = basis
            else:
                finished = False
        self._settled = (found, revisions) if finished else None

    def _offers(
        self, found: Sequence[File]
    ) -> Iterator[tuple[Embryo, list[File], list[Embryo], bool]]:
        """Each site's latest recording, the time files that match it, its well's earlier
        recordings, and whether its folder has gone on to another slide."""
        firsts = embryos.under(self._db, self._root.name)
        root_name = PurePosixPath(self._root.name).name
        index = TimeFiles(found, (each.site.folder for each in firsts), root_name)
        neighbours = defaultdict(list)
        for each in firsts:
            neighbours[each.site.folder].append(each)
        for recordings in neighbours.values():
            wells = defaultdict(list)
            for each in recordings:
                wells[each.site.well.lower()].append(each)
            for first in sorted({each.site: each for each in recordings}.values()):
                earlier = [each for each in wells[first.site.well.lower()] if each.id < first.id]
                files = index.of(first.site) if found else []
                if superseded := _is_superseded(first, recordings[-1]):
                    files = [file for file in files if names_slide(file)]
                yield first, files, earlier, superseded

    def _apply(
        self,
        first: Embryo,
        files: list[File],
        earlier: list[Embryo],
        stamps: set[Stamp] | None,
    ) -> bool:
        """False if a file could not be read. `stamps` are those of all time files, where the
        recording may have lost its own."""
        with self._db.atomic():
            if not embryos.exists(self._db, first):  # A person has just erased it.
                return True
            changed = self._apply_rules(first, self._folders)
            was_read = True
            try:
                changed |= bool(files) and self._claims.attach(first, files, earlier)
            except OSError:
                was_read = False
            if not files and stamps is not None:
                changed |= self._claims.let_go(first, stamps)
            if changed:
                self._solve(embryos.with_id(self._db, first.id))
        return was_read

    def _solve(self, first: Embryo) -> None:
        before = timelines.time_source(self._db, first.id)
        self._solver.solve(first)
        now = timelines.time_source(self._db, first.id)
        if before and now and now != before and TimeSource.INTERVAL in (before, now):
            logger.warning("Hours of %s now come from the %s, not the %s.", first.name, now, before)

    def _apply_rules(self, first: Embryo, folders: Collection[str]) -> bool:
        """To a recording that is still in its folder. An embryo that left keeps its interval."""
        members = embryos.members(self._db, first)
        rules = self._rules._replace(pattern=first.rules.pattern)
        if all(each.rules == rules for each in members):
            return False
        if observations.last_path(self._db, first.id)[0] not in folders:
            return False
        present = [each for each in members if self._claims.is_present(each)]
        changed = False
        for each in members if present else ():
            given = (rules if each in present else each.rules).interval_minutes
            if given and each.interval_minutes not in (None, given):
                logger.warning(
                    "The hours of %s have changed: its interval was %g minutes, and is now %g.",
                    *(each.name, each.interval_minutes, given),
                )
            if (own := rules._replace(interval_minutes=given)) != each.rules:
                embryos.save(self._db, each._replace(rules=own))
                changed = True
        return changed


def _is_superseded(embryo: Embryo, newest_in_folder: Embryo) -> bool:
    """Whether its folder has gone on to another slide."""
    slide, newest = embryo.site.slide, newest_in_folder.site.slide
    return slide != newest and not (is_video(slide) or is_video(newest))
