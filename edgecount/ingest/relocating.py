"""Records that recordings have moved. Their embryos take the new names, and their starts follow."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from edgecount.analysis.identity.naming import first_name, free_name, stem_of
from edgecount.camera.formats import name_within, split_name
from edgecount.camera.listing import Root
from edgecount.camera.names.sites import parse_path
from edgecount.domain.recordings import Embryo, Recording, Site
from edgecount.domain.times import Start, names_that_reach
from edgecount.log import Database, embryos, erased, listings, moves, pictures, recordings, starts

logger = logging.getLogger(__name__)

_Path = tuple[str, str]  # a folder and a file


class Move(NamedTuple):
    recording: Recording  # as it was
    root: str
    examples: Mapping[_Path, _Path]  # where some of its files were, and are now

    def follow(self, folder: str, file: str) -> _Path:
        """Where another of its pictures is now. A folder with no example changes as they did."""
        name, number = split_name(file)
        if number and (new := self.examples.get((folder, name))):
            return new[0], name_within(new[1], number)
        folders = {old: new for (old, _), (new, _) in self.examples.items()}
        if folder in folders:
            return folders[folder], file
        old, now = _differing_beginnings(*next(iter(folders.items())))
        return (now + folder[len(old) :] if folder.startswith(old) else folder), file


def _differing_beginnings(old: str, new: str) -> tuple[str, str]:
    while old and old[-1:] == new[-1:]:
        old, new = old[:-1], new[:-1]
    return old, new


def relocate(db: Database, found: Sequence[Move]) -> set[str]:
    """All at once, as two may have changed places. Returns the folders that they left. Their
    recordings then need refreshing."""
    all_moves = {x.recording.id: x for move in found for x in _carried_along(db, move)}
    all_moves |= {each.recording.id: each for each in found}
    left, moved = set[str](), list[tuple[Move, Recording]]()
    for _, move in sorted(all_moves.items()):
        old = move.recording
        paths = {key: each[:2] for key, each in pictures.digests(db, old.id).items()}
        left |= (folders := {folder for folder, _ in paths.values()})
        for folder in folders:
            listings.unsettle(db, old.root, folder)
        moves.refile(db, old.id, {key: move.follow(*path) for key, path in paths.items()})
        moved.append((move, old._replace(root=move.root, site=_new_site(move, paths[min(paths)]))))
    erased.move_places(db, [(move.recording, new) for move, new in moved])
    for _, new in moved:
        # What was filmed there before must not be given this one's frames.
        for other in recordings.at_site(db, new.site):
            if other.root == new.root and other.id not in all_moves:
                recordings.retire(db, other.id)
        recordings.save(db, new)
    # Under another watched folder, the same folder keeps its name.
    _rename(db, [(move, new) for move, new in moved if new.site != move.recording.site])
    return left


def _new_site(move: Move, any_path: _Path) -> Site:
    old = move.recording
    site = parse_path(*move.follow(*any_path), old.settings.pattern).site
    return site if split_name(any_path[1])[1] else old.site._replace(folder=site.folder)


def _carried_along(db: Database, move: Move) -> Iterator[Move]:
    """Those that it overwrote, and those of its well or linked to it that have no file left."""
    own, root = move.recording, Root(Path(move.recording.root))
    in_folder = recordings.in_folder(db, own.root, own.site.folder)
    earlier = [x for x in in_folder if x.id < own.id and x.site.well == own.site.well]
    linked = [x for x in recordings.linked(db, own.id) if x.root == own.root and x.id != own.id]
    for each in earlier + linked:
        last = pictures.last_path(db, each.id)
        would_move = (move.root, move.follow(*last)) != (each.root, last)
        was_overwritten = each in earlier and each.site == own.site
        if would_move and (was_overwritten or not root.holds(pictures.paths(db, each.id))):
            yield move._replace(recording=each)


def _rename(db: Database, moved: Sequence[tuple[Move, Recording]]) -> None:
    renamed = [(x, move, new) for move, new in moved for x in embryos.of_recording(db, new.id)]
    if not renamed:
        return
    before = embryos.inseminations(db)
    for embryo, *_ in renamed:  # No folder gives such a name, so each real one is free.
        embryos.save(db, embryo._replace(name=f"/{embryo.id}"))
    firsts, names = dict[str, str](), dict[Embryo, tuple[str, Move]]()
    for embryo, move, new in sorted(renamed, key=lambda each: each[0].id):
        stem, first = stem_of(new.root, new.site, new.named_by_well), first_name(embryo.name)
        if first not in firsts:
            firsts[first] = free_name(stem, set(map(first_name, embryos.names_from(db, stem))))
        name = firsts[first] + embryo.name.removeprefix(first)
        embryos.save(db, embryo._replace(name=name))
        names[embryo] = name, move
        if name != embryo.name:
            logger.warning("Its files have moved, so %s is now %s.", embryo.name, name)
    _move_starts(db, names, before)


def _move_starts(
    db: Database, names: Mapping[Embryo, tuple[str, Move]], before: Mapping[str, float | None]
) -> None:
    """`before` has each embryo's insemination, by its old name."""
    old_names = {each.name for each in names}
    staying = {name: time for name, time in before.items() if name not in old_names}
    left, given = set[Start](), list[Start]()
    for embryo, (name, move) in names.items():
        for start in reversed(starts.named(db, names_that_reach(embryo.name))):
            if not start.is_held({embryo.name: before[embryo.name]}):
                continue
            if not start.is_held(staying):
                left.add(start)
            folder, _, file = (start.first_path or "").rpartition("/")
            path = start.first_path and "/".join(move.follow(folder, file))
            own = _start_name(start, embryo.name, name, staying)
            given.append(start._replace(name=own, first_path=path))
    for start in left:
        starts.remove(db, start)
    for start in given:
        if start not in starts.named(db, [start.name]):
            starts.add(db, start)


def _start_name(start: Start, old: str, new: str, staying: Mapping[str, object]) -> str:
    """A dish's start goes to the renamed dish, unless it would reach other embryos there."""
    if start.reaches(new) and start.name != old:
        return start.name
    within = re.escape(old.removeprefix(start.name))
    dish = start._replace(name=re.sub(f"{within}$", "", new))
    return dish.name if dish.reaches(new) and not any(map(dish.reaches, staying)) else new
