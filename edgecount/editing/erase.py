"""Removes an embryo from the log, and keeps its files from bringing it back."""

from sqlite_utils import Database

from edgecount.intake.video import split_page
from edgecount.log import embryos, erased, observations, queries, starts
from edgecount.solving import Solver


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
    embryos.remove(db, embryo)
    starts.remove(db, name)
