"""Each version of each picture, with its detections."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from edgecount.domain.pictures import Circle, Content, Detection, File, Picture, Stamp, Status
from edgecount.log import Database

Origin = tuple[str | None, str | None]  # the model, and the back end that ran it

_SCORE = np.dtype("<f4")
_STATUSES = {each.value: each for each in Status}
_VERSIONS = """SELECT file, pictures.id, recording_id, size, modified_ns, digest, status
FROM pictures CROSS JOIN recordings ON recording_id = recordings.id
WHERE pictures.folder = ? AND root = ? AND NOT retired"""


class Version(NamedTuple):
    id: int
    recording_id: int
    stamp: Stamp
    digest: str | None
    status: str


def latest_versions(db: Database, root: str, folder: str) -> dict[str, Version]:
    """What each of the folder's files last held, for any of its recordings."""
    rows = db.execute(f"{_VERSIONS} ORDER BY pictures.id", [folder, root])
    return {file: _version(*row) for file, *row in rows}


def versions(db: Database, root: str, file: File) -> list[Version]:
    """What this file has held, for any of its folder's recordings, oldest first."""
    query = f"{_VERSIONS} AND file = ? ORDER BY pictures.id"
    return [_version(*row) for _, *row in db.execute(query, [file.folder, root, file.name])]


def _version(
    row_id: int, recording_id: int, size: int, modified_ns: int, digest: str | None, status: str
) -> Version:
    return Version(row_id, recording_id, Stamp(size, modified_ns), digest, status)


def history(db: Database, recording_id: int) -> list[Picture]:
    """In the order logged, with pictures that were later overwritten."""
    rows = db.execute(
        """SELECT id, folder, file, first_modified_ns / 1e9, model, after_clearing, status, reason,
        digest, taken, x, y, r, scores, sketch FROM pictures LEFT JOIN detections ON picture_id = id
        WHERE recording_id = ? ORDER BY id, number""",
        [recording_id],
    )
    found: list[Picture] = []
    for row in rows:
        row_id, folder, file, written, model, cleared, status, reason, digest, taken = row[:10]
        if not found or found[-1].id != row_id:
            content = Content(_STATUSES[status], reason, digest, (), taken)
            found.append(Picture(row_id, folder, file, written, content, model, bool(cleared)))
        x, y, r, scores, sketch = row[10:]
        if scores:
            detection = Detection(Circle(x, y, r), np.frombuffer(scores, _SCORE), sketch)
            content.detections += (detection,)
    return found


def add(
    db: Database, recording_id: int, file: File, content: Content, origin: Origin, cleared: bool
) -> None:
    """`cleared` says that it is the first since the recording's frames left the folder."""
    cursor = db.execute(
        "INSERT INTO pictures VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            *(recording_id, file.folder, file.name, *file.stamp, file.stamp.modified_ns),
            *(content.digest, content.taken, cleared, content.status, content.reason, *origin),
        ],
    )
    _add_detections(db, cursor.lastrowid, content)


def revise(db: Database, picture_id: int, content: Content, origin: Origin) -> None:
    """With what another model saw in the same picture."""
    db.execute(
        "UPDATE pictures SET status = ?, reason = ?, model = ?, backend = ? WHERE id = ?",
        [content.status, content.reason, *origin, picture_id],
    )
    for table in ("detections", "thumbnails"):
        db.execute(f"DELETE FROM {table} WHERE picture_id = ?", [picture_id])
    _add_detections(db, picture_id, content)


def _add_detections(db: Database, picture_id: int | None, content: Content) -> None:
    for number, (circle, scores, sketch, _) in enumerate(content.detections):
        rounded = (round(value, 1) for value in circle)
        db.execute(
            "INSERT INTO detections VALUES (?, ?, ?, ?, ?, ?, ?)",
            [picture_id, number, *rounded, scores.astype(_SCORE).tobytes(), sketch],
        )
    for number, jpeg in enumerate([x.thumbnail for x in content.detections] or [content.thumbnail]):
        if jpeg:
            db.execute("INSERT INTO thumbnails VALUES (?, ?, ?)", [picture_id, number, jpeg])


def restamp(db: Database, picture_id: int, stamp: Stamp) -> None:
    db.execute("UPDATE pictures SET size = ?, modified_ns = ? WHERE id = ?", [*stamp, picture_id])


def rename(db: Database, files_by_id: Mapping[int, str]) -> None:
    changes = ((file, picture_id) for picture_id, file in files_by_id.items())
    db.executemany("UPDATE pictures SET file = ? WHERE id = ?", changes)


def delete(db: Database, picture_id: int) -> None:
    db.execute("DELETE FROM pictures WHERE id = ?", [picture_id])


def move_from(db: Database, first_id: int, recording_id: int, next_recording_id: int) -> None:
    """Gives this picture, and those logged after it, to the next recording."""
    db.execute(
        "UPDATE pictures SET recording_id = ? WHERE recording_id = ? AND id >= ?",
        [next_recording_id, recording_id, first_id],
    )


def identities(db: Database, recording_id: int) -> list[tuple[str, str, Stamp, str | None]]:
    """The folder, name, stamp and digest of each version of each picture."""
    query = "SELECT folder, file, digest, size, modified_ns FROM pictures WHERE recording_id = ?"
    rows = db.execute(query, [recording_id])
    return [(folder, file, Stamp(*stamp), digest) for folder, file, digest, *stamp in rows]


def paths(db: Database, recording_id: int) -> set[tuple[str, str]]:
    return {(folder, file) for folder, file, _, _ in identities(db, recording_id)}


def last_path(db: Database, recording_id: int) -> tuple[str, str]:
    query = "SELECT folder, file, max(id) FROM pictures WHERE recording_id = ?"
    folder, file, _ = db.execute(query, [recording_id]).fetchone()
    return folder, file


def last_written_ns(db: Database, recording_id: int) -> int:
    query = "SELECT max(first_modified_ns) FROM pictures WHERE recording_id = ?"
    return int(db.execute(query, [recording_id]).fetchone()[0])


def folders_with_unreadable(db: Database) -> set[str]:
    query = "SELECT DISTINCT folder FROM pictures WHERE status = 'unreadable'"
    return {folder for (folder,) in db.execute(query)}
