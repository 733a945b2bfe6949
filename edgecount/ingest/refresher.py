"""Refreshes recordings for the watcher, which has the pictures at hand and someone to tell."""

import logging

from edgecount.analysis.identity.naming import first_name
from edgecount.analysis.recording import EmbryoAnalysis
from edgecount.camera.listing import Root
from edgecount.domain.pictures import History
from edgecount.domain.results import EmbryoResult
from edgecount.domain.times import names_that_reach
from edgecount.ingest.links import link_adjoining
from edgecount.ingest.recounting import Recounter
from edgecount.ingest.refresh import refresh
from edgecount.log import Database, embryos, results

logger = logging.getLogger(__name__)


class Refresher:
    def __init__(self, db: Database, root: Root, recounter: Recounter | None) -> None:
        self._db = db
        self._root = root
        self._recounter = recounter
        self.is_live = False  # so each event is announced as it is found or moves

    def __call__(self, recording_id: int, history: History = ()) -> None:
        known = [each.id for each in embryos.of_linked(self._db, recording_id)]
        before = results.embryos(self._db, known) if self.is_live else []
        analysis = refresh(self._db, recording_id, history)
        while link_adjoining(self._db, recording_id):
            others = {each.id for each in embryos.of_linked(self._db, recording_id)}
            others -= {each.embryo.id for each in analysis}
            known += others
            before += results.embryos(self._db, others) if self.is_live else []
            analysis = refresh(self._db, recording_id, history)
        if self._recounter:
            analysis = self._recounter.settle(self._root, analysis)
        for name in (each.embryo.name for each in analysis if each.embryo.id not in known):
            if first_name(name) == name != (well := names_that_reach(name)[1]):
                logger.warning("Another embryo has begun under the name %s. It is %s.", well, name)
        for name, other in (
            (x.embryo.name, y.name) for x in analysis for y in x.absorbed if y.id in known
        ):
            logger.info("%s has proved to be %s, and is now part of it.", other, name)
        for each in analysis if self.is_live else ():
            _announce(each, before)


def _announce(analysis: EmbryoAnalysis, before: list[EmbryoResult]) -> None:
    embryo, _, _, timeline, _ = analysis
    if not timeline:
        return
    events = (event for each in before if each.id == embryo.id for event in each.events.values())
    was = {event.name: event.frame for event in events if event.frame is not None}
    for event, now in timeline.events.items():
        frame = was.pop(event, None)
        # An estimate that only wavers within its range is no news.
        if frame is None or not now.frame_low < frame <= now.frame_high:
            time = f"frame {now.frame}" + ("" if now.hours is None else f", {now.hours:.2f} h")
            recent = " It may still move." * now.provisional
            verb = "is at" if frame is None else "has moved to"
            logger.info("%s: %s %s %s.%s", embryo.name, event, verb, time, recent)
    for event in was:
        logger.info("%s: %s is withdrawn, in the light of later frames.", embryo.name, event)
