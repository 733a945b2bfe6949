"""Removes an embryo from the log, and keeps its files from bringing it back."""

from edgecount.analysis.recording import track_of
from edgecount.camera.formats import split_name
from edgecount.domain.recordings import Embryo
from edgecount.domain.times import names_that_reach
from edgecount.log import Database, embryos, erased, pictures, recordings, starts
from edgecount.log.evidence import load_evidence


def erase(db: Database, embryo: Embryo) -> None:
    # Each embryo takes a recording of its own, so that none moves up into the gap.
    evidence = load_evidence(db, embryo.recording_id)
    for later in evidence.embryos[1:]:
        tracks, at = track_of(evidence, later)
        paths = {each.path for each in tracks[at].all_pictures}
        settings = evidence.recording.settings._replace(interval=later.interval)
        own = [each.id for each in evidence.parts[0].pictures if each.path in paths]
        recordings.split_off(db, evidence.recording._replace(settings=settings), later.id, own)
    for folder, file, stamp, digest in pictures.identities(db, embryo.id):
        erased.add(db, folder, split_name(file)[0], stamp)
        erased.add(db, folder, file, digest)
    others = embryos.inseminations(db)
    own_start = {embryo.name: others.pop(embryo.name)}
    recordings.remove(db, embryo.id)
    erased.retire_id(db, embryo.id)
    for start in starts.named(db, names_that_reach(embryo.name)):
        if start.is_held(own_start):
            # The next embryo in its well must not inherit it, so each holder keeps its own.
            starts.remove(db, start)
            for other, time in others.items():
                if start.is_held({other: time}):
                    starts.add(db, start._replace(name=other))
