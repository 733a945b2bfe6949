"""The recordings. Each list is oldest first, and leaves out those that are retired."""

from collections.abc import Sequence
from typing import Any

from edgecount.domain.recordings import Interval, Recording, RecordingSettings, Site, Zone
from edgecount.log import Database, erased, listings

_COLUMNS = """id, root, folder, well, slide, interval_minutes, interval_is_current, timezone,
timezone_is_given, gap_hours, pattern, species, named_by_well"""
LINKED = """SELECT :id UNION SELECT id FROM recordings
WHERE link = (SELECT link FROM recordings WHERE id = :id)"""


def with_id(db: Database, recording_id: int) -> Recording:
    return _select(db, "id = ?", [recording_id])[0]


def linked(db: Database, recording_id: int) -> list[Recording]:
    """This one, and those that are analysed with it, retired or not."""
    return _select(db, f"id IN ({LINKED})", {"id": recording_id})


def link(db: Database, one_id: int, other_id: int) -> None:
    ids = [each.id for own in (one_id, other_id) for each in linked(db, own)]
    db.executemany("UPDATE recordings SET link = ? WHERE id = ?", [(min(ids), x) for x in ids])


def unlink(db: Database, recording_id: int) -> list[int]:
    """Returns the ids of all that were linked."""
    ids = [each.id for each in linked(db, recording_id)]
    db.executemany("UPDATE recordings SET link = NULL WHERE id = ?", zip(ids))
    return ids


def everything(db: Database, root: str | None = None, folder: str | None = None) -> list[Recording]:
    """Retired or not, and in one folder if that is given."""
    return _select(db, *(("root = ? AND folder = ?", [root, folder]) if root else ("true", [])))


def first_of_each_link(db: Database) -> list[int]:
    """The id of one from each set that is analysed together, retired or not."""
    query = "SELECT min(id) FROM recordings GROUP BY coalesce(link, id) ORDER BY 1"
    return [each for (each,) in db.execute(query)]


def under(db: Database, root: str) -> list[Recording]:
    return _select(db, "root = ? AND NOT retired", [root])


def in_folder(db: Database, root: str, folder: str) -> list[Recording]:
    return _select(db, "folder = ? AND root = ? AND NOT retired", [folder, root])


def at_site(db: Database, site: Site) -> list[Recording]:
    """Under any root."""
    return _select(db, "folder = ? AND well = ? AND slide = ? AND NOT retired", site)


def with_other_pattern(db: Database, root: str, pattern: str | None) -> list[Recording]:
    return _select(db, "root = ? AND pattern IS NOT ? AND NOT retired", [root, pattern])


def roots(db: Database) -> list[str]:
    """The watched folders, the latest first."""
    query = "SELECT root FROM recordings GROUP BY root ORDER BY max(id) DESC"
    return [root for (root,) in db.execute(query)]


def revisions(db: Database) -> dict[int, str]:
    """Each changes whenever one of the timelines of that recording, or a linked one, does."""
    rows = db.execute(
        """SELECT coalesce(link, recording_id), group_concat(revision)
        FROM embryos JOIN recordings ON recordings.id = recording_id GROUP BY 1"""
    )
    by_link = dict(rows.fetchall())
    links = db.execute("SELECT id, coalesce(link, id) FROM recordings")
    return {own: by_link[link] for own, link in links if link in by_link}


def next_id(db: Database) -> int:
    return erased.highest_id(db) + 1


def add(db: Database, recording: Recording) -> Recording:
    """Its id is ignored."""
    return save(db, recording._replace(id=next_id(db)))


def save(db: Database, recording: Recording) -> Recording:
    recording_id, root, site, (interval, zone, *settings), named_by_well = recording
    values = [recording_id, root, *site, *interval, *zone, *settings, named_by_well]
    marks = ", ".join("?" * len(values))
    db.execute(
        f"""INSERT INTO recordings ({_COLUMNS}) VALUES ({marks})
        ON CONFLICT (id) DO UPDATE SET ({_COLUMNS}) = ({marks})""",
        values * 2,
    )
    return recording


def release_names(db: Database, recording_id: int) -> None:
    """For one that is about to be removed. Its embryos go, and their ids are not used again."""
    erased.retire_id(db, erased.highest_id(db))
    db.execute("DELETE FROM embryos WHERE recording_id = ?", [recording_id])


def move_well(db: Database, recording: Recording, root: str) -> None:
    """Moves the recording, and those that its well held before it."""
    listings.forget(db)
    db.execute(
        "UPDATE recordings SET root = ? WHERE folder = ? AND well = ? AND root = ?",
        [root, recording.site.folder, recording.site.well, recording.root],
    )


def retire(db: Database, recording_id: int) -> None:
    """It stays in the log, and takes no more pictures."""
    listings.forget(db)
    db.execute("UPDATE recordings SET retired = 1 WHERE id = ?", [recording_id])


def remove(db: Database, recording_id: int) -> None:
    """With all that it owns."""
    listings.forget(db)
    db.execute("DELETE FROM recordings WHERE id = ?", [recording_id])


def _select(
    db: Database, condition: str, values: Sequence[Any] | dict[str, Any]
) -> list[Recording]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM recordings WHERE {condition} ORDER BY id", values)
    found = []
    for row_id, root, folder, well, slide, minutes, is_current, zone, given, *rest, by_well in rows:
        settings = RecordingSettings(Interval(minutes, bool(is_current)), Zone(zone, given), *rest)
        found.append(Recording(row_id, root, Site(folder, well, slide), settings, bool(by_well)))
    return found
