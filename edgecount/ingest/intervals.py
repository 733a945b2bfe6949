"""Which embryos take a run's interval. The others keep the times that they have."""

import logging
from collections.abc import Callable

from edgecount.domain.recordings import Embryo, Interval
from edgecount.domain.times import TimeSource
from edgecount.ingest.camera import Camera
from edgecount.ingest.refresher import Refresher
from edgecount.log import Database, embryos, queries, recordings

logger = logging.getLogger(__name__)


class Intervals:
    def __init__(self, db: Database, camera: Camera, refresh: Refresher) -> None:
        self._db = db
        self._given, self._named = camera.settings.interval, list(camera.retimed)
        self._refresh = refresh
        self._logged_before = queries.last_picture_id(db)
        self._kept: list[str] | None = []  # None once they have been mentioned

    def change_named(self) -> None:
        """Once in a run, whether or not their pictures are still in the folder."""
        while self._named:
            with self._db.atomic():
                if not (named := embryos.known_as(self._db, self._named[0])):
                    logger.warning("No embryo or dish is named %s, to change.", self._named[0])
                changed = {each.recording_id for each in named if self._give(each, self._given)}
                for recording_id in sorted(changed):
                    self._refresh(recording_id)
            del self._named[0]

    def apply(
        self, own: list[Embryo], is_present: Callable[[Embryo], bool], has_new_times: bool
    ) -> bool:
        """Takes one recording's embryos, and says whether any changed. One takes the interval if
        it began in this run, or has no hours."""
        changed, logged_before = False, self._logged_before
        for each in own:
            first, last = queries.picture_span(self._db, each.id)
            source, minutes = queries.time_source(self._db, each.id), self._given.minutes
            if first > logged_before or (minutes and not source and is_present(each)):
                changed |= self._give(each, self._given)
            elif has_new_times and each.interval != self._given:
                changed |= self._give(each, Interval())
            elif minutes and (source, each.interval.minutes) != (TimeSource.INTERVAL, minutes):  # noqa: SIM102
                if self._kept is not None and is_present(each):
                    self._kept.append(each.name)
            # One that shares an earlier embryo's frames shares its interval.
            logged_before = max(logged_before, last)
        return changed

    def mention_kept(self) -> None:
        if self._kept:
            logger.warning(
                "Embryos that keep their own times, and not --interval %g: %d, as %s. To change "
                "one or its dish, add --change-interval and the name.",
                *(self._given.minutes, len(self._kept), self._kept[0]),
            )
        self._kept = None

    def _give(self, embryo: Embryo, interval: Interval) -> bool:
        """With no minutes, the camera's times come first, and the old interval stands in."""
        old = embryo.interval
        if (new := interval if interval.minutes else Interval(old.minutes)) == old:
            return False
        if old.minutes not in (None, new.minutes):
            logger.warning(
                "The hours of %s have changed: its interval was %g minutes, and is now %g.",
                *(embryo.name, old.minutes, new.minutes),
            )
        embryos.save(self._db, embryo._replace(interval=new))
        if embryos.of_recording(self._db, embryo.recording_id)[-1].id == embryo.id:
            recording = recordings.with_id(self._db, embryo.recording_id)
            settings = recording.settings._replace(interval=new)
            recordings.save(self._db, recording._replace(settings=settings))
        return True
