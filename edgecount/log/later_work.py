"""What people have entered in one log that another lacks, and copying it across."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from edgecount.domain.recordings import Interval
from edgecount.domain.times import Start
from edgecount.log import Database, starts

Row = dict[str, Any]

_EMBRYO_AT = """SELECT name, frame FROM embryos CROSS JOIN frames ON embryo_id = embryos.id
LEFT JOIN detections ON detections.picture_id = frames.picture_id AND number = detection
WHERE frames.picture_id = :picture_id
ORDER BY abs(detections.x - :x) + abs(detections.y - :y) NULLS LAST, detection != 0"""


class Entry(NamedTuple):
    """A correction, a split, a merge or a label."""

    table: str
    row: Row
    recording_id: int


def entries(old: Database, db: Database) -> list[Entry]:
    """Those that are new in the old log, or were undone there."""
    found = []
    for table in ("corrections", "identity_corrections"):
        known = {_key(each): each for each in _rows(db, f"SELECT * FROM {table}")}
        query = f"""SELECT own.*, recording_id FROM {table} AS own
        CROSS JOIN pictures ON pictures.id = picture_id ORDER BY own.id"""
        for row in _rows(old, query):
            if not (same := known.get(_key(row))) or _has_changed(same, row):
                found.append(Entry(table, row, row.pop("recording_id")))
    labels = set(db.execute("SELECT id, label FROM embryos WHERE label NOT NULL"))
    for row in _rows(old, "SELECT * FROM embryos WHERE label NOT NULL ORDER BY id"):
        if (row["id"], row["label"]) not in labels:
            found.append(Entry("embryos", row, row["recording_id"]))
    return found


def _key(row: Row) -> tuple[object, ...]:
    return row["made"], row["author"], row.get("event")


def _has_changed(was: Row, now: Row) -> bool:
    return not was["undone"] and (now["undone"] or was.get("answered") != now.get("answered"))


def in_words(old: Database, entry: Entry) -> tuple[str, str]:
    """Its embryo's name, and enough to enter it again."""
    row = entry.row
    if entry.table == "embryos":
        return row["name"], f"the label {row['label']!r}"
    first = "SELECT min(name), NULL FROM embryos WHERE recording_id = ?"
    name, frame = (
        old.execute(_EMBRYO_AT, row).fetchone()
        or old.execute(first, [entry.recording_id]).fetchone()
    )
    if entry.table == "identity_corrections":
        what = f"a {'merge' if row['is_same'] else 'split'} at frame {frame}"
    elif row["verdict"] == "absent":
        what = f"{row['event']} did not happen"
    elif row["verdict"] == "dismissed":
        what = f"{row['event']} was dismissed"
    else:
        what = f"{row['event']} {row['verdict']} at frame {frame}" if row["event"] else "confirmed"
    what += f", by {row['author']}" + (f" ({row['why']})" if row["why"] else "")
    return name, f"the undoing by {row['undone_by']} of: {what}" if row["undone"] else what


def new_starts(old: Database, db: Database) -> list[Start]:
    known = set(starts.everything(db))
    return [each for each in starts.everything(old) if each not in known]


def changed_intervals(old: Database, db: Database) -> list[tuple[str, Interval]]:
    """Each embryo's name, and its interval in the old log."""
    query = "SELECT id, name, interval_minutes, interval_is_current FROM embryos"
    own = {row[:2]: row[2:] for row in db.execute(query)}
    changed = (row for row in old.execute(query) if own.get(row[:2], row[2:]) != row[2:])
    return [(name, Interval(minutes, bool(is_current))) for _, name, minutes, is_current in changed]


def removed_labels(old: Database, db: Database) -> list[tuple[str, str]]:
    """Each name and label, where the old log has that embryo with none."""
    bare = set(old.execute("SELECT id, name FROM embryos WHERE label IS NULL"))
    rows = db.execute("SELECT id, name, label FROM embryos WHERE label NOT NULL")
    return [(name, label) for own, name, label in rows if (own, name) in bare]


def copy_correction(db: Database, entry: Entry, picture_ids: Mapping[int, int]) -> None:
    row = entry.row
    same = f"SELECT * FROM {entry.table} WHERE made = :made AND author = :author"
    own_id = next((each["id"] for each in _rows(db, same, row) if _key(each) == _key(row)), None)
    pictures = {name: picture_ids[row[name]] for name in row if name.endswith("picture_id")}
    _insert(db, entry.table, row | pictures | {"id": own_id}, "REPLACE")


def copy_undoing(db: Database, entry: Entry) -> None:
    query = f"UPDATE {entry.table} SET undone = :undone, undone_by = :undone_by"
    db.execute(f"{query} WHERE made = :made AND author = :author", entry.row)


def copy_label(db: Database, embryo_id: int, label: str) -> None:
    """It may have been another embryo's."""
    db.execute("UPDATE embryos SET label = NULL WHERE label = ?", [label])
    db.execute("UPDATE embryos SET label = ? WHERE id = ?", [label, embryo_id])


def copy_recording(old: Database, db: Database, old_id: int, new_id: int) -> None:
    """With its settings, and none of its pictures."""
    for row in _rows(old, "SELECT * FROM recordings WHERE id = ?", [old_id]):
        _insert(db, "recordings", row | {"id": new_id, "link": None})


def copy_time_files(old: Database, db: Database, old_id: int, new_id: int) -> None:
    query = "SELECT * FROM time_files WHERE recording_id = ? ORDER BY id"
    if rows := list(_rows(old, query, [old_id])):
        db.execute("DELETE FROM time_files WHERE recording_id = ?", [new_id])
    for row in rows:
        _insert(db, "time_files", row | {"id": None, "recording_id": new_id})


def copy_picture(old: Database, db: Database, picture_id: int, recording_id: int) -> int:
    """With what was seen in it, and the model that saw it. Returns its new id."""
    (row,) = _rows(old, "SELECT * FROM pictures WHERE id = ?", [picture_id])
    copy_model(old, db, row["model"])
    new_id = _insert(db, "pictures", row | {"id": None, "recording_id": recording_id})
    for table in ("detections", "appearances", "thumbnails"):
        for each in _rows(old, f"SELECT * FROM {table} WHERE picture_id = ?", [picture_id]):
            _insert(db, table, each | {"picture_id": new_id})
    return new_id


def copy_model(old: Database, db: Database, model_id: str | None) -> None:
    if not db.execute("SELECT 1 FROM models WHERE id = ?", [model_id]).fetchone():
        for table, column in (("models", "id"), ("model_files", "model")):
            for row in _rows(old, f"SELECT * FROM {table} WHERE {column} = ?", [model_id]):
                _insert(db, table, row)


def _rows(db: Database, query: str, values: Any = ()) -> Iterator[Row]:
    cursor = db.execute(query, values)
    names = [column[0] for column in cursor.description]
    return (dict(zip(names, row, strict=True)) for row in cursor.fetchall())


def _insert(db: Database, table: str, row: Row, verb: str = "INSERT") -> int:
    marks = ", ".join(f":{name}" for name in row)
    return (
        db.execute(f"{verb} INTO {table} ({', '.join(row)}) VALUES ({marks})", row).lastrowid or 0
    )
