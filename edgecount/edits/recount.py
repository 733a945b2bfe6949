"""Gives embryos to another model, each whole or not at all."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from sqlite_utils import Database

from edgecount.analysis.identity.tracks import in_use, paths_of
from edgecount.camera.listing import Root
from edgecount.domain.pictures import Content, Picture
from edgecount.domain.recordings import Embryo
from edgecount.domain.results import EmbryoResult, Recounted
from edgecount.errors import EditError
from edgecount.ingest.recounting import Recounter, look_again
from edgecount.ingest.refresh import refresh
from edgecount.log import embryos, models, pictures
from edgecount.log.evidence import load_evidence
from edgecount.report.view import View
from edgecount.settings import Settings
from edgecount.vision.detector import Detector, open_detector


def recount(
    db: Database,
    names: Sequence[str],
    settings: Settings,
    folder: Path | None,
    dry_run: bool,
    on_picture: Callable[[], None],
) -> Iterator[Recounted]:
    """With no names, every embryo that another model counted."""
    with open_detector(settings) as detector:
        chosen = View(db, names).embryos
        if not names:
            others = models.counted_by_others(db, detector.model.id)
            chosen = [each for each in chosen if each.id in others]
        for before in chosen:
            try:
                counted = _Recount(db, detector, before, folder, on_picture)
                with suppress(_OnlyAskedError), db.atomic():
                    counted.write()
                    result = Recounted(before, View(db, [before.name]).embryos[0])
                    if dry_run:
                        raise _OnlyAskedError
            except EditError as error:
                result = Recounted(before, refusal=str(error))
            yield result


class _OnlyAskedError(Exception):
    """Rolls a dry run back."""


class _Recount:
    """Counts at once, and writes later, so that a watcher is not kept waiting."""

    def __init__(
        self,
        db: Database,
        detector: Detector,
        embryo: EmbryoResult,
        folder: Path | None,
        on_picture: Callable[[], None],
    ) -> None:
        self._db, self._detector, self._name, self._id = db, detector, embryo.name, embryo.id
        self._recounter = Recounter(db, detector, on_picture)
        _, root, own = self._load()
        wanted = [each for each in own if each.model != detector.model.id]
        self._root = Root(folder or Path(root))
        self._found: dict[tuple[int, str | None], Content] = {}
        for picture, content in look_again(detector, self._root, wanted, with_workers=True):
            self._found[_key(picture)] = content
            on_picture()
        if lost := [x for x in wanted if x.content.detections and _key(x) not in self._found]:
            raise EditError(
                f"{embryo.name} was not counted again: {len(lost)} of its pictures, such as "
                f"{lost[0].file}, are no longer in {self._root.path}. Put them back, or give "
                "--folder."
            )

    def write(self) -> None:
        db, detector = self._db, self._detector
        models.register(db, detector.model)
        embryo, _, own = self._load()
        for picture in own:
            if content := self._found.get(_key(picture)):
                pictures.revise(db, picture.id, content, detector.origin)
        embryos.save(db, embryo._replace(model=detector.model.id))
        self._recounter.settle(self._root, refresh(db, embryo.recording_id))

    def _load(self) -> tuple[Embryo, str, list[Picture]]:
        """The embryo as it is now, its watched folder, and its pictures."""
        with self._db.atomic():
            found = embryos.known_as(self._db, self._name)
            if [each.id for each in found] != [self._id]:
                raise EditError(f"{self._name} has just been erased or renamed.")
            evidence = load_evidence(self._db, found[0].recording_id)
        paths = paths_of(evidence, found[0])
        own = [each for each in in_use(evidence.pictures) if each.path in paths]
        return found[0], evidence.recording.root, own


def _key(picture: Picture) -> tuple[int, str | None]:
    return picture.id, picture.content.digest
