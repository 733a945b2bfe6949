"""Gives a restored backup what people have entered since, with the pictures that it is about."""

from collections.abc import Sequence

from edgecount.analysis.identity.track import locate
from edgecount.camera.formats import split_name
from edgecount.domain.pictures import Spot
from edgecount.domain.recordings import Recording
from edgecount.ingest.links import link_afresh
from edgecount.ingest.refresh import refresh
from edgecount.ingest.relocating import Move, relocate
from edgecount.log import Database, embryos, later_work, moves, pictures, recordings, starts
from edgecount.log.later_work import Entry


class CarryOver:
    def __init__(self, old: Database, db: Database, highest_id: int) -> None:
        """Recordings and embryos with ids above `highest_id` began after the backup."""
        self._old, self._db = old, db
        self._highest_id = highest_id
        self._backed_up = {each.id: each for each in recordings.everything(db)}

    def moves(self) -> None:
        """Of folders, so that both logs call an embryo by one name."""
        found = []
        for now in recordings.everything(self._old):
            was = self._backed_up.get(now.id)
            if was and was[:3] != now[:3] and (examples := self._same_files(now.id)):
                found.append(Move(was, now.root, examples))
        relocate(self._db, found)
        for each in found:
            refresh(self._db, each.recording.id)

    def starts(self) -> None:
        db, added = self._db, later_work.new_starts(self._old, self._db)
        for replaced in later_work.new_starts(db, self._old):
            if any(each.name == replaced.name for each in added):
                starts.remove(db, replaced)
        for start in added:
            starts.add(db, start)
        reached = (x for start in added for x in embryos.beginning_with(db, start.name))
        for recording_id in sorted({each.recording_id for each in reached}):
            refresh(db, recording_id)

    def intervals(self) -> None:
        for name, interval in later_work.changed_intervals(self._old, self._db):
            embryo = embryos.named(self._db, name)
            embryos.save(self._db, embryo._replace(interval=interval))
            refresh(self._db, embryo.recording_id)

    def entries(self, entries: Sequence[Entry]) -> list[Entry]:
        """Takes those of one set of linked recordings, and returns any that found no embryo."""
        db, own_ids, picture_ids = self._db, dict[int, int](), dict[int, int]()
        for recording in recordings.linked(self._old, entries[0].recording_id):
            own_ids[recording.id] = self._counterpart(recording)
            picture_ids |= self._pictures(recording.id, own_ids[recording.id])
            recordings.link(db, first := min(own_ids.values()), own_ids[recording.id])
        self._embryos(own_ids, picture_ids)
        lost = []
        for each in (x for x in entries if x.table != "embryos"):
            if each.row.get("earlier_picture_id", each.row["picture_id"]) in picture_ids:
                later_work.copy_correction(db, each, picture_ids)
            elif each.row["undone"]:  # A merge, whose recordings are no longer linked.
                later_work.copy_undoing(db, each)
            else:
                lost.append(each)
        link_afresh(db, first)
        labels = (each for each in entries if each.table == "embryos")
        return lost + [each for each in labels if not self._label(each, own_ids, picture_ids)]

    def _same_files(self, recording_id: int) -> dict[tuple[str, str], tuple[str, str]]:
        """Where each of the backup's files is in the old log."""
        before, after = (
            {
                digest: (folder, split_name(file)[0])
                for (folder, file), digests in moves.counted_digests(log, recording_id).items()
                for digest in digests
            }
            for log in (self._db, self._old)
        )
        return {path: after[digest] for digest, path in before.items() if digest in after}

    def _counterpart(self, recording: Recording) -> int:
        """The backup's recording that has the same pictures in the same place, or a new one."""
        own = set(pictures.digests(self._old, recording.id).values())
        here = recordings.everything(self._db, recording.root, recording.site.folder)
        shares = {x.id: len(own & set(pictures.digests(self._db, x.id).values())) for x in here}
        if recording.id in shares and (shares[recording.id] or self._same_files(recording.id)):
            return recording.id
        # A log that was counted afresh has other ids. A stray picture makes no counterpart.
        best = max(shares, key=shares.__getitem__, default=None)
        if best and 2 * shares[best] > min(len(own), len(pictures.stamps(self._db, best))):
            return best
        own_id = recording.id if recording.id > self._highest_id else recordings.next_id(self._db)
        later_work.copy_recording(self._old, self._db, recording.id, own_id)
        return own_id

    def _pictures(self, old_id: int, own_id: int) -> dict[int, int]:
        """The backup's id for each of the old log's. Those that it lacks are copied."""
        theirs, own = pictures.digests(self._old, old_id), pictures.digests(self._db, own_id)
        by_path, ids = {each: picture_id for picture_id, each in own.items()}, {}
        renamed = {each[2]: by_path[each] for each in by_path.keys() - theirs.values() if each[2]}
        for picture_id, each in theirs.items():
            if each in by_path:
                ids[picture_id] = by_path[each]
            elif each[2] in renamed:
                ids[picture_id] = renamed.pop(each[2])
                pictures.rename(self._db, {ids[picture_id]: each[1]})
            else:
                ids[picture_id] = later_work.copy_picture(self._old, self._db, picture_id, own_id)
        later_work.copy_time_files(self._old, self._db, old_id, own_id)
        return ids

    def _embryos(self, own_ids: dict[int, int], picture_ids: dict[int, int]) -> None:
        """Those that began after the backup keep their names and anonymous names."""
        for embryo in embryos.of_linked(self._old, min(own_ids)):
            is_free = embryo.name not in embryos.names_from(self._db, embryo.name)
            if embryo.id > self._highest_id and is_free:
                later_work.copy_model(self._old, self._db, embryo.model)
                spot = embryo.spot and embryo.spot._replace(picture_id=picture_ids[embryo.spot[0]])
                own = embryo._replace(recording_id=own_ids[embryo.recording_id], spot=spot)
                embryos.save(self._db, own)

    def _label(self, entry: Entry, own_ids: dict[int, int], picture_ids: dict[int, int]) -> bool:
        row, analysis = entry.row, refresh(self._db, own_ids[entry.recording_id])
        found = [each.embryo for each in analysis if each.embryo.name == row["name"]]
        if row["picture_id"]:
            spot = Spot(picture_ids[row["picture_id"]], row["x"], row["y"])
            place = locate([each.track for each in analysis], spot)
            found = [analysis[place[0]].embryo] if place else []
        for embryo in found:
            later_work.copy_label(self._db, embryo.id, row["label"])
        return bool(found)
