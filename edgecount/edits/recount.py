"""Gives embryos to another model, each whole or not at all."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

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
    """With no names, every embryo that another model counted."""

    def recounted(before: EmbryoResult) -> EmbryoResult:
        # It counts first and writes later, so that a watcher is not kept waiting.
        _, logged_root, own = _load(db, before)
        root, found = Root(folder or logged_root), {}
        wanted = [each for each in own if each.model != detector.model.id]
        for picture, content in look_again(detector, root, wanted, with_workers=True):
            found[picture.id, content.digest] = content
            on_picture()
        counted = (each for each in wanted if each.content.detections)
        if lost := [each for each in counted if (each.id, each.content.digest) not in found]:
            raise EditError(
                f"{before.name} was not counted again: {len(lost)} of its pictures, such as "
                f"{lost[0].file}, are no longer in {root.path}. Put them back, or give --folder."
            )
        with suppress(_OnlyAskedError), db.atomic():
            models.register(db, detector.model)
            embryo, _, own = _load(db, before)
            for each in own:
                if (key := (each.id, each.content.digest)) in found:
                    pictures.revise(db, each.id, found[key], detector.origin)
            embryos.save(db, embryo._replace(model=detector.model.id))
            Recounter(db, detector, on_picture).settle(root, refresh(db, embryo.recording_id))
            (after,) = View(db, [before.name]).embryos
            if dry_run:
                raise _OnlyAskedError
        return after

    others = set() if names else models.counted_by_others(db, detector.model.id)
    for before in (each for each in View(db, names).embryos if names or each.id in others):
        try:
            yield Recounted(before, recounted(before))
        except EditError as error:
            yield Recounted(before, refusal=str(error))


def _load(db: Database, wanted: EmbryoResult) -> tuple[Embryo, Path, list[Picture]]:
    """The embryo as it is now, its watched folder, and its pictures."""
    with db.atomic():
        found = embryos.known_as(db, wanted.name)
        if [each.id for each in found] != [wanted.id]:
            raise EditError(f"{wanted.name} has just been erased or renamed.")
        evidence = load_evidence(db, found[0].recording_id)
    tracks, at = track_of(evidence, found[0])
    return found[0], Path(evidence.recording.root), tracks[at].all_pictures
