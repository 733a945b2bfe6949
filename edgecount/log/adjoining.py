"""The recordings across which an embryo may carry on, and their pictures on each side."""

from edgecount.camera.names.days import day_folder
from edgecount.domain.pictures import Picture
from edgecount.domain.recordings import Recording
from edgecount.log import Database, pictures, recordings

_LONGEST_PAUSE_SECONDS = 3 * 3600


def by_name(db: Database, recording: Recording) -> list[Recording]:
    """Those of its well, in its folder or in one whose name may differ only in the day."""
    folder, well, _ = recording.site
    before, _, after = day_folder(folder) or (folder, "", None)
    rows = db.execute(
        """SELECT id FROM recordings WHERE folder BETWEEN :before AND :before || :any
        AND substr(folder, length(folder) + 1 - length(:after)) = :after
        AND root = :root AND well = :well AND NOT retired ORDER BY id""",
        {"before": before, "any": "" if after is None else "\U0010ffff", "after": after or ""}
        | {"root": recording.root, "well": well},
    )
    return [recordings.with_id(db, each) for (each,) in rows.fetchall()]


def by_time(db: Database, recording: Recording) -> list[tuple[int, int]]:
    """The ids of the earlier and the later, where it begins just as another ends or the reverse.
    Frame numbers stand in for times where there are none."""
    tests = (
        "later.began BETWEEN earlier.ended AND earlier.ended + :pause"
        " AND earlier.ended BETWEEN later.began - :pause AND later.began",
        "earlier.ended IS NULL AND later.began IS NULL AND later.first_frame > 2"
        " AND earlier.last_frame = later.first_frame - 1",
    )
    queries = (
        f"""SELECT earlier.id, later.id FROM recordings AS earlier, recordings AS later
        WHERE {side}.id = :id AND earlier.root = later.root AND earlier.id != later.id
        AND NOT earlier.retired AND NOT later.retired AND {test}"""
        for side in ("earlier", "later")
        for test in tests
    )
    values = {"id": recording.id, "pause": _LONGEST_PAUSE_SECONDS}
    return db.execute(" UNION ".join(queries), values).fetchall()


def were_side_by_side(db: Database, one_id: int, other_id: int) -> bool:
    """Whether these two, or any linked to them, share some time, or else some frame numbers."""
    others = recordings.LINKED.replace(":id", ":other")
    row = db.execute(
        f"""SELECT 1 FROM recordings AS one, recordings AS other
        WHERE one.id IN ({recordings.LINKED}) AND other.id IN ({others}) AND coalesce(
            one.began <= other.ended AND other.began <= one.ended,
            one.first_frame <= other.last_frame AND other.first_frame <= one.last_frame
            AND one.began IS other.began
        )""",
        {"id": one_id, "other": other_id},
    )
    return bool(row.fetchone())


def counted_pictures(db: Database, recording_id: int, count: int, last: bool) -> list[Picture]:
    """Of the first or last frames in which an embryo was counted, from that end."""
    order = "DESC" if last else "ASC"
    rows = db.execute(
        f"""SELECT DISTINCT pictures.id FROM embryos
        CROSS JOIN frames ON embryo_id = embryos.id
        CROSS JOIN pictures ON pictures.id = frames.picture_id
        WHERE embryos.recording_id IN ({recordings.LINKED}) AND pictures.recording_id = :id
        AND frames.stage NOT NULL ORDER BY embryos.id {order}, frame {order} LIMIT :count""",
        {"id": recording_id, "count": count},
    )
    ids = [each for (each,) in rows]
    return list(map(pictures.with_ids(db, ids).__getitem__, ids))
