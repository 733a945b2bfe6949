"""Gives embryos to another model, each whole or not at all."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from edgecount.analysis.identity.naming import claims
from edgecount.analysis.recording import track_of
from edgecount.camera.listing import Root
from edgecount.domain.pictures import Picture
from edgecount.domain.recordings import Embryo
from edgecount.domain.results import EmbryoResult, Recounted
from edgecount.errors import EditError
from edgecount.ingest.recounting import Recounter, look_again
from edgecount.ingest.refresh import refresh
from edgecount.log import Database, embryos, models, pictures
from edgecount.log.evidence import load_evidence
from edgecount.report.view import View
from edgecount.vision.detector import Detector

logger = logging.getLogger(__name__)


class _OnlyAskedError(Exception):
    """Rolls a dry run back."""


def recount(
    db: Database,
    detector: Detector,
    names: Sequence[str],
    folder: Path | None,
    dry_run: bool,
    on_picture: Callable[[], None],
) -> Iterator[Recounted]:
    """With no names, every embryo that another model counted. A picture is counted whole, so
    those that are in view together are all taken."""

    def recounted(asked: EmbryoResult, before: list[EmbryoResult]) -> list[EmbryoResult]:
        # It counts first and writes later, so that a watcher is not kept waiting.
        found = {}
        for logged_root, own in _load(db, asked)[1].items():
            wanted = [each for each in own if each.model != detector.model.id]
            # What is not in the given folder may be under the one that it was logged from.
            for root in map(Root, filter(None, (folder, logged_root))):
                for picture, content in look_again(detector, root, wanted, with_workers=True):
                    found[picture.id, content.digest] = content
                    on_picture()
                wanted = [each for each in wanted if (each.id, each.content.digest) not in found]
            if lost := [each for each in wanted if each.content.detections]:
                raise EditError(
                    f"{asked.name} was not counted again: {len(lost)} of its pictures, such as "
                    f"{lost[0].file}, are no longer in {folder or logged_root}. Put them back, or "
                    "give --folder."
                )
        with suppress(_OnlyAskedError), db.atomic():
            models.register(db, detector.model)
            together, by_root = _load(db, asked)
            for each in chain(*by_root.values()):
                if (key := (each.id, each.content.digest)) in found:
                    pictures.revise(db, each.id, found[key], detector.origin)
            for embryo in together:
                embryos.save(db, embryo._replace(model=detector.model.id))
            # Pictures that came meanwhile are under the last root.
            root, analysis = Root(folder or [*by_root][-1]), refresh(db, together[0].recording_id)
            analysis = Recounter(db, detector, on_picture).settle(root, analysis)
            after = View(db, [each.embryo.name for each in analysis]).embryos
            # Its label and corrections would go with it.
            if lost_embryos := [x for x in before if x.id not in {each.id for each in after}]:
                raise EditError(
                    f"Nothing was changed for {_names(before)}, because this model does not tell "
                    f"{_names(lost_embryos)} from the rest."
                )
            if dry_run:
                raise _OnlyAskedError
        return after

    others, done = set() if names else models.counted_by_others(db, detector.model.id), set[int]()
    for asked in (each for each in View(db, names).embryos if names or each.id in others):
        if asked.id in done:
            continue
        before = [asked]
        try:
            before = View(db, [each.name for each in _load(db, asked)[0]]).embryos
            if len(before) > 1:
                logger.info("In view together, and so all taken: %s.", _names(before))
            after = {each.id: each for each in recounted(asked, before)}
            yield from (Recounted(each, after[each.id]) for each in before)
        except EditError as error:
            yield from (Recounted(each, refusal=str(error)) for each in before)
        done |= {each.id for each in before}


def _names(results: Sequence[EmbryoResult]) -> str:
    return ", ".join(each.name for each in results)


def _load(db: Database, wanted: EmbryoResult) -> tuple[list[Embryo], dict[Path, list[Picture]]]:
    """It and those that share its pictures, as they are now, and the pictures by their root."""
    with db.atomic():
        found = embryos.known_as(db, wanted.name)
        if [each.id for each in found] != [wanted.id]:
            raise EditError(f"{wanted.name} has just been erased or renamed.")
        evidence = load_evidence(db, found[0].recording_id)
    tracks, at = track_of(evidence, found[0])
    shown = [{each.id for each in track.all_pictures} for track in tracks]
    ids, more = set[int](), shown[at]
    while more != ids:
        ids, more = more, more.union(*(each for each in shown if each & more))
    claimed = zip(claims(evidence, tracks), shown, strict=True)
    together = [embryo for own, its in claimed if its & ids for embryo in own]
    by_root: dict[Path, list[Picture]] = defaultdict(list)
    for part in evidence.parts:
        by_root[Path(part.recording.root)] += [each for each in part.pictures if each.id in ids]
    return together, by_root
