"""Annotated recordings. They are logged as `watch` would, so that is what is measured."""

import hashlib
import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from edgecount.analysis.identity.naming import stem_of
from edgecount.camera.formats import is_container
from edgecount.camera.formats.container import length_of
from edgecount.camera.names.parse import natural_order
from edgecount.camera.names.sites import parse_path
from edgecount.domain.events import beginning_of, number_of
from edgecount.domain.pictures import Content
from edgecount.domain.recordings import Site
from edgecount.domain.results import EmbryoResult, FrameResult
from edgecount.errors import LabelsError
from edgecount.evaluation.dataset import Dataset, Progress
from edgecount.evaluation.labelled import LabelledEmbryo, LabelledFrame
from edgecount.ingest.camera import camera_of
from edgecount.ingest.sync import FolderSync
from edgecount.labels.annotation import Annotation, Labels, named
from edgecount.labels.counts import Signs
from edgecount.labels.matching import Names
from edgecount.labels.truth import MisfitError, frames_of, frames_reached, has_pronuclei, spans
from edgecount.log import Database, embryos, pictures, recordings, results
from edgecount.log.connection import reading, writing
from edgecount.model import Model
from edgecount.settings import Settings
from edgecount.vision.detector import open_detector


class RecordingDataset(Dataset):
    def __init__(self, settings: Settings, labels: Labels, progress: Progress) -> None:
        super().__init__(settings, labels, progress)
        self._root = camera_of(settings).root
        self._annotations = {each.name: each for each in labels.annotations}
        self._folders: dict[str, set[str]] = {}  # where each label's pictures may be
        self._pictures: Counter[str] = Counter()  # by folder
        self._listing = hashlib.sha256()
        self._find_folders()

    def count(self, model: Model, names: Collection[str], work: Path) -> Iterator[LabelledEmbryo]:
        # A log would take a picture that has changed for the next embryo's.
        log = work / f"{model.digest[:16]}-{self._listing.hexdigest()[:16]}.db"
        folders = {folder for name in names for folder in self._folders[name]}
        settings = replace(self._settings, db=log, model=model.folder)
        total = sum(self._pictures[folder] for folder in folders)
        with (
            open_detector(settings) as detector,
            writing(log) as db,
            self.progress("Counting", total) as on_picture,
        ):
            FolderSync(db, camera_of(settings), detector).catch_up(on_picture, folders)
        with reading(log) as db:
            logged = {each.name: each for each in results.embryos(db)}
            rivals = (label for label, own in self._folders.items() if own & folders)
            matched, problems = Names(logged, self._root.path).match(rivals)
            for name in names:
                try:
                    if name in problems:
                        raise MisfitError(problems[name])
                    yield self._embryo(db, logged[matched[name]], self._annotations[name])
                except MisfitError as error:
                    self.leave_out(name, error)
                    continue
                if (second := f"{matched[name]}#2") in logged and second not in matched.values():
                    self.note(f"{name}'s well seems to hold a second embryo, {second}, unlabelled.")

    def _find_folders(self) -> None:
        """By names alone, so that recordings with no labels are never counted."""
        sites = self._sites()
        by_name: dict[str, set[Site]] = defaultdict(set)
        for site in sites:
            for with_well in (False, True):
                by_name[stem_of(self._root.name, site, with_well)].add(site)
        names, unmatched, used = Names(by_name, self._root.path), [], set()
        for label, annotation in self._annotations.items():
            fitting = names.fitting(label) or names.fitting(re.sub("[#@][#@0-9]+$", "", label))
            if own := {site for name in fitting for site in by_name[name]}:
                self._folders[label] = {folder for site in own for folder in sites[site]}
                self.sizes[label] = sum(sites[site].total() for site in own)
                self.patients[label] = annotation.patient
                used |= own
            else:
                unmatched.append(label)
        spare = {stem_of(self._root.name, site, True) for site in sites.keys() - used}
        found = named(sorted(spare, key=natural_order))
        if not self.sizes:
            raise LabelsError(
                f"The labels name {named(unmatched)}, and {self._root.path} holds "
                f"{found or 'no pictures'}. Name each embryo as its folder is named."
            )
        if unmatched:
            self.note(f"Labels with no recording are left out: {named(unmatched)}.")
        if spare:
            self.note(f"Recordings with no labels are left out: {found}.")

    def _sites(self) -> dict[Site, Counter[str]]:
        """The number of pictures that each site has in each folder."""
        sites: dict[Site, Counter[str]] = defaultdict(Counter)
        for listing in self._root.scan(lambda path, error: self.leave_out(path, error.strerror)):
            self._listing.update(f"{listing.folder}/{listing.digest}".encode())
            for file in listing.pictures:
                site = parse_path(file.folder, file.name, self._settings.pattern).site
                count = length_of(file.path) if is_container(file.name) else 1
                sites[site][file.folder] += count
                self._pictures[file.folder] += count
        return sites

    def _embryo(self, db: Database, embryo: EmbryoResult, annotation: Annotation) -> LabelledEmbryo:
        frames = {each.frame: each for each in results.frames(db, embryo) if each.frame is not None}
        if not frames:
            raise MisfitError("its pictures have no frame numbers; `watch --dry-run` says why")
        recording_id = embryos.named(db, embryo.name).recording_id
        linked = recordings.linked(db, recording_id)
        history = {x.id: x.content for each in linked for x in pictures.history(db, each.id)}
        numbers, ids = list(frames), [each.picture_id for each in frames.values()]
        own = ids if len(embryos.of_linked(db, recording_id)) > 1 else history
        digests = {history[each].digest or "" for each in own} - {""}
        if annotation.picture and annotation.picture not in digests:
            raise MisfitError("the labels' log has other pictures under that name")
        hours = {number: each.hours for number, each in frames.items() if each.hours is not None}
        reached = frames_reached(annotation, numbers, hours, embryo.time_zero)
        pronuclear = frames_of(annotation.pronuclear, annotation, hours, embryo.time_zero)
        beyond = (cells for cells, frame in reached.items() if frame > numbers[-1])
        if cells := next((c for c in beyond if math.isfinite(annotation.reached[c].value)), None):
            event = beginning_of(cells)
            self.note(f"{annotation.name} ends at frame {numbers[-1]}, before its {event}.")
        return LabelledEmbryo(
            name=annotation.name,
            patient=annotation.patient,
            frames=[
                LabelledFrame(
                    number=number,
                    path=self._root.path_of(str(each.folder), str(each.file)),
                    content=_own_share(history[each.picture_id], each),
                    raw_stage=number_of(each.raw_stage) if each.raw_stage else 0,
                    stage=number_of(each.stage) if each.stage else 0,
                    signs=Signs(pronuclei=has_pronuclei(pronuclear, reached, number)),
                )
                for number, each in frames.items()
            ],
            spans=spans(reached, numbers, annotation.last_frame, pronuclear.values()),
            digests=digests,
            thumbnail=lambda index: results.thumbnails(db, embryo.id, [ids[index]]).get(ids[index]),
            is_recording=True,
            hours=hours,
            true_events=pronuclear | {beginning_of(n): frame for n, frame in reached.items()},
            found_events={x.name: x.frame for x in embryo.events.values() if x.frame is not None},
            flagged=embryo.needs_review,
            labelled_in_hours=any(time.in_hours for time in annotation.reached.values()),
        )


def _own_share(content: Content, frame: FrameResult) -> Content:
    """Less the other embryos in the picture."""
    own = (each for each in content.detections if each.circle[:2] == (frame.x, frame.y))
    return replace(content, detections=tuple(own))
