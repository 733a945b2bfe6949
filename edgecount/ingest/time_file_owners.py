"""Which recording a time file belongs to, and how far it can be trusted."""

import logging
from collections.abc import Collection

from edgecount.camera.listing import Root
from edgecount.camera.names.numbering import FEWEST_IN_A_SERIES
from edgecount.camera.times.time_files import names_slide, read_text
from edgecount.domain.pictures import File, Stamp, Status
from edgecount.domain.recordings import Embryo, Recording
from edgecount.domain.times import TimeFile, TimeSource, Trust
from edgecount.log import Database, embryos, pictures, queries, time_files

logger = logging.getLogger(__name__)

_HEAD_START_NS = 6 * 3600 * 10**9  # the most by which a time file precedes its first frames


class TimeFileOwners:
    def __init__(self, db: Database, root: Root, confirmed: Collection[str]) -> None:
        self._db = db
        self._root = root
        self._confirmed = confirmed
        self._mentioned: set[tuple[int, str]] = set()

    def is_present(self, embryo_id: int) -> bool:
        """Whether the folder holds this embryo, and not just the next one's first pictures."""
        frames = queries.frame_files(self._db, embryo_id)
        paths = self._root.holds(path for path, _ in frames)
        for folder in {folder for folder, _ in paths}:
            logged = pictures.latest_versions(self._db, self._root.name, folder).items()
            paths -= {(folder, name) for name, each in logged if each.status == Status.UNREADABLE}
        here = [(path, counted) for path, counted in frames if path in paths]
        enough = sum(counted for _, counted in here) >= FEWEST_IN_A_SERIES
        return bool(here) and (enough or here[0] == frames[0])

    def attach(self, recording_id: int, files: list[File], earlier: list[Recording]) -> bool:
        """`files` match equally well, and `earlier` are the well's earlier recordings."""
        db, file, own = self._db, files[0], embryos.seen_in(self._db, recording_id)
        sizes, times = zip(*(each.stamp for each in files), strict=True)
        stamp, old = Stamp(sum(sizes), max(times)), time_files.latest(db, recording_id)
        confirmed = any(each.name in self._confirmed for each in own)
        unchanged = old and (old.name, old.stamp) == (file.name, stamp)
        if old and unchanged and (old.trust is Trust.CONFIRMED or not confirmed):
            return False
        if not unchanged and not confirmed and self._was_left_behind(file.name, stamp):
            return False
        text, *others = map(read_text, files)
        carried = old if old and text.startswith(old.text.rstrip()) else None
        # Once its pictures have gone, other times in its file are more likely the next dish's.
        in_use = queries.time_source(db, own[0].id) == TimeSource.TIME_FILE
        if old and in_use and not (carried or confirmed or self.is_present(own[-1].id)):
            self._mention(own[0], file)
            return False
        if confirmed or (carried and carried.trust is Trust.CONFIRMED and carried.text.strip()):
            trust = Trust.CONFIRMED
        elif set(others) - {text} or (not names_slide(file) and self._may_own(earlier, text)):
            trust = Trust.CONTESTED
        else:
            trust = Trust.GROWING if carried and _has_grown(carried, text) else Trust.NONE
        if carried:
            time_files.drop_latest(db, recording_id)
        time_files.add(db, recording_id, TimeFile(file.name, stamp, text, trust))
        return True

    def _was_left_behind(self, name: str, stamp: Stamp) -> bool:
        """By an embryo whose folder was renamed, so it is not for the next under that name."""
        return bool(time_files.moved_from(self._db, name, stamp))

    def _mention(self, embryo: Embryo, file: File) -> None:
        if (embryo.id, file.name) not in self._mentioned:
            self._mentioned.add((embryo.id, file.name))
            logger.warning(
                "%s has changed since the pictures of %s left, so it is not applied to them. If it "
                "should be, give --confirm-times and that embryo's name.",
                *(file.name, embryo.name),
            )

    def let_go(self, recording_id: int, stamps: set[Stamp]) -> bool:
        """Of a file that was refused and has gone, or that was renamed for another embryo."""
        if not (old := time_files.latest(self._db, recording_id)):
            return False
        if recording_id in time_files.moved_from(self._db, old.name, old.stamp):
            return False
        first = embryos.seen_in(self._db, recording_id)[0]
        refused = queries.time_source(self._db, first.id) is None
        if gone := (refused or old.stamp in stamps) and self.is_present(first.id):
            time_files.drop_latest(self._db, recording_id)
        return gone

    def _may_own(self, earlier: list[Recording], text: str) -> bool:
        """Whether the text may be left from one of these recordings."""
        for each in earlier:
            if own := time_files.latest(self._db, each.id):
                if own.text.strip().count("\n") and text.startswith(own.text.rstrip()):
                    return True
            elif each.site.slide and self.is_present(embryos.seen_in(self._db, each.id)[0].id):
                return True
        return False


def give_up_newer_time_file(db: Database, earlier_id: int, next_file: File) -> bool:
    """Takes from a recording a time file that came with the next one's first picture."""
    if not (time_file := time_files.latest(db, earlier_id)):
        return False
    written = time_file.stamp.modified_ns
    since_last = abs(written - pictures.last_written_ns(db, earlier_id))
    if newer := next_file.stamp.modified_ns - written < min(since_last, _HEAD_START_NS):
        time_files.drop_latest(db, earlier_id)
    return newer


def _has_grown(old: TimeFile, text: str) -> bool:
    """By a few rows, as a camera adds them. A file that is being copied grows by many."""
    added = text.strip().count("\n") - old.text.strip().count("\n")
    return old.trust is Trust.GROWING or (0 < added <= 100 and "\n" in old.text.strip())
