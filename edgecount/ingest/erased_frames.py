"""Leaves out the pictures of an erased embryo, and those that carry on from them."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from edgecount.analysis.identity.erasure import Frame, follows_at_once, frames_of, judge
from edgecount.camera.formats import split_name
from edgecount.camera.names.days import days_between
from edgecount.domain.erasures import Ending, Erasure
from edgecount.domain.pictures import Picture, Stamp, Status
from edgecount.domain.recordings import Recording, Site
from edgecount.ingest.camera import Camera
from edgecount.ingest.new_pictures import ReadPicture
from edgecount.log import Database, adjoining, erased, moves, recordings

logger = logging.getLogger(__name__)

UNREAD = "unread"  # in place of the digest of a file that has none
ANY_FOLDER = ""
_MOST_DAYS = 2
_LEFT_OUT = "left out"  # in place of a digest, for a mark on any version of a file or frame
_FOLLOWED = "followed"  # likewise, for a site at which another embryo has begun


class Sifted(NamedTuple):
    kept: Sequence[ReadPicture]
    follow_erased: bool = False  # They are the first of the next embryo in an erased one's well.


def mark(db: Database, erasure_id: str | None, picture: Picture, stamp: Stamp) -> None:
    """By its stamp, which spares reading it; by its place; and by what it shows, wherever it is."""
    content = picture.content
    erased.add(db, picture.folder, split_name(picture.file)[0], stamp)
    erased.add(db, picture.folder, picture.file, content.digest or UNREAD)
    # Blank frames can be identical, so this mark counts only beside others.
    if not content.embryo_digest:
        erased.add(db, ANY_FOLDER, picture.file, content.digest or UNREAD)
    if erasure_id and content.digest and content.status in (Status.COUNTED, Status.BLURRED):
        erased.add_picture(db, erasure_id, content.digest)


def _in_new_folder(erasure: Erasure, ending: Ending) -> Erasure:
    """Its numbers may begin again there."""
    return erasure._replace(ending=ending._replace(last=ending.last._replace(number=None)))


class ErasedFrames:
    def __init__(self, db: Database, camera: Camera) -> None:
        self._db = db
        self._root, self._settings = camera.root, camera.settings
        self._mentioned: set[str] = set()

    def sift(self, batch: Sequence[ReadPicture]) -> Sifted:
        """A frame that may be the next embryo's first is neither kept nor marked, so it is read
        again when later ones come."""
        if erased.is_empty(db := self._db):
            return Sifted(batch)
        site = batch[0][0].site
        here = [each for each in recordings.at_site(db, site) if each.root == self._root.name]
        stamps = [new.file.stamp for new, _ in batch]
        pictures = [
            Picture(at, new.file.folder, new.file.name, stamps[at].modified_ns / 1e9, content)
            for at, (new, content) in enumerate(batch)
        ]
        unknown = [x for x in pictures if not self._is_known(x, stamps[x.id], site, here)]
        if len(unknown) < len(pictures):  # So its pictures with no embryo have come too.
            for each in [x for x in unknown if self._came_with_erased(x)]:
                unknown.remove(each)
                mark(db, None, each, stamps[each.id])
        frames = frames_of(unknown, self._settings.pattern)
        for frame in [each for each in frames if self._is_in_other_planes(each, site)]:
            frames.remove(frame)
            self._leave_out(None, frame, site, stamps)
        is_followed = False
        if (erasure := self._filmed_at(site, here, frames)) and erasure.ending:
            place, outlines = erased.place_of(self._root.name, site), [x.outline for x in frames]
            verdict = judge(erasure.ending, outlines, self._settings, erasure.place != place)
            for frame in frames[: verdict.own]:
                self._leave_out(erasure.id, frame, site, stamps)
            if any(each.cells for each in outlines[: verdict.own]):
                erasure = self._seen_at(erasure, site)
            erased.save(db, erasure._replace(ending=verdict.ending))
            frames = frames[verdict.own :] if (is_followed := verdict.is_followed) else []
            if is_followed:
                erased.add(db, erasure.id, str(site), _FOLLOWED)
        kept = sorted(picture.id for frame in frames for picture in frame.pictures)
        return Sifted([batch[at] for at in kept], is_followed)

    def _is_known(self, picture: Picture, stamp: Stamp, site: Site, here: list[Recording]) -> bool:
        """If so it was touched, copied or moved since, and it is marked as it is now."""
        db, content = self._db, picture.content
        erasure = erased.of_picture(db, content.digest, site, *(each.id for each in here))
        if not erased.has(db, picture.folder, picture.file, content.digest):
            if not erasure:
                return False
            if self._is_copy_of_another(picture):
                erased.spare(db, erasure.id, site)
                return False
        mark(db, None, picture, stamp)
        if erasure:
            self._seen_at(erasure, site, picture.file_time)
        return True

    def _came_with_erased(self, picture: Picture) -> bool:
        return erased.has(self._db, ANY_FOLDER, picture.file, picture.content.digest or UNREAD)

    def _is_copy_of_another(self, picture: Picture) -> bool:
        """A logged embryo has this picture too, and the erased one's is still where it was."""
        db, digest = self._db, picture.content.digest
        return bool(moves.holders(db, digest)) and any(
            erased.has(db, each.folder, picture.file, digest)
            and self._root.holds([(each.folder, picture.file)])
            for each in self._root.scan(lambda *_: None)
        )

    def _is_in_other_planes(self, frame: Frame, site: Site) -> bool:
        """Whether another focal plane's folder has shown that this frame is erased."""
        is_new = not any(erased.has(self._db, *x[1:3], _LEFT_OUT) for x in frame.pictures)
        return is_new and erased.has(self._db, str(site), frame.name, _LEFT_OUT)

    def _filmed_at(self, site: Site, here: list[Recording], frames: list[Frame]) -> Erasure | None:
        """The erased embryo that these frames may show."""
        if not frames:
            return None
        if erasure := erased.at_site(self._db, site):
            is_own_root = erasure.place == erased.place_of(self._root.name, site)
            if self._is_followed(erasure, site, here) or (here and not is_own_root):
                return None
            return erasure
        if here:
            return None
        for erasure, folder in erased.on_other_days(self._db, site):
            if 0 < (days_between(folder, site.folder) or 0) <= _MOST_DAYS and erasure.ending:
                if self._has_another_since(erasure, site._replace(folder=folder)):
                    return None
                return _in_new_folder(erasure, erasure.ending)
        first = next((each.outline for each in frames if each.outline.cells), None)
        for erasure in erased.unfinished(self._db) if first else ():
            if first and erasure.ending and follows_at_once(erasure.ending, first):
                return _in_new_folder(erasure, erasure.ending)
        return None

    def _is_followed(self, erasure: Erasure, site: Site, here: Sequence[Recording]) -> bool:
        """The mark outlasts a restored backup, which may lack the next embryo's recording."""
        is_marked = erased.has(self._db, erasure.id, str(site), _FOLLOWED)
        return is_marked or any(each.id > erasure.highest_id for each in here)

    def _has_another_since(self, erasure: Erasure, site: Site) -> bool:
        """In its well, on the day of this site or a later one."""
        in_well = adjoining.by_name(self._db, Recording(0, self._root.name, site, self._settings))
        days = [days_between(site.folder, each.site.folder) or 0 for each in in_well]
        here = [each for each in in_well if each.site == site]
        return self._is_followed(erasure, site, here) or any(each > 0 for each in days)

    def _leave_out(
        self, erasure_id: str | None, frame: Frame, site: Site, stamps: list[Stamp]
    ) -> None:
        if frame.outline.cells:
            erased.add(self._db, str(site), frame.name, _LEFT_OUT)
        for picture in frame.pictures:
            mark(self._db, erasure_id, picture, stamps[picture.id])
            erased.add(self._db, picture.folder, picture.file, _LEFT_OUT)

    def _seen_at(self, erasure: Erasure, site: Site, written: float = 0) -> Erasure:
        if erasure.id not in self._mentioned:
            self._mentioned.add(erasure.id)
            # With no name, because the journal is kept too.
            logger.info("Leaving out the frames of an erased embryo, until another follows it.")
        if ending := erasure.ending:
            # Moving may give its files new times, which are no sign of a gap.
            last = ending.last._replace(written=max(written, ending.last.written))
            place = erased.place_of(self._root.name, site)
            erasure = erasure._replace(ending=ending._replace(last=last), place=place)
            erased.save(self._db, erasure)
            erased.add_place(self._db, erasure.id, site)
        return erasure
