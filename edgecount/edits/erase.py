"""Removes an embryo from the log, and keeps its files from bringing it back."""

from sqlite_utils import Database

from edgecount.camera.formats.video import split_page
from edgecount.ingest.refresh import Solver
from edgecount.ingest.time_zero import is_held, names_that_reach
from edgecount.log import embryos, erased, observations, queries, starts


def erase(db: Database, solver: Solver, name: str) -> None:
    embryo = embryos.with_id(db, queries.embryo(db, name)["id"])
    first = embryos.first_of(db, embryo)
    # Each embryo of the recording takes its own pictures, so that none moves up into the gap.
    if sequels := embryos.sequels(db, first):
        paths, history = solver.paths(first), observations.history(db, first.id)
        for each in sequels:
            own = [row.id for row in history if row.path in paths.get(each.id, ())]
            observations.give(db, own, each.id)
            embryos.detach(db, each)
    for folder, file, stamp, digest in observations.identities(db, embryo.id):
        by_stamp = erased.mark_of(folder, split_page(file)[0], stamp)
        erased.add(db, [by_stamp, erased.mark_of(folder, file, digest)])
    before = queries.inseminations(db)
    embryos.remove(db, embryo)
    erased.retire_id(db, embryo.id)
    after = queries.inseminations(db)
    for start in starts.named(db, names_that_reach(name)):
        if is_held(start, {name: before[name]}):
            # The next embryo in its well must not inherit it, so each holder keeps its own.
            starts.remove(db, start)
            for other, time in after.items():
                if is_held(start, {other: time}):
                    starts.add(db, start._replace(name=other))
