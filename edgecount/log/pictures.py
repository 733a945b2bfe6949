"""Each version of each picture, with its detections."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from edgecount.domain.pictures import Circle, Content, Detection, File, Picture, Stamp, Status
from edgecount.domain.reasons import Reason
from edgecount.log import Database
from edgecount.log.recordings import LINKED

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
    return _select(db, "recording_id = ?", recording_id)


def with_ids(db: Database, ids: Sequence[int]) -> dict[int, Picture]:
    found = _select(db, "id IN (SELECT value FROM json_each(?))", json.dumps(ids))
    return {each.id: each for each in found}


def _select(db: Database, condition: str, value: object) -> list[Picture]:
    rows = db.execute(
        f"""SELECT id, folder, file, first_modified_ns / 1e9, model, after_clearing, recording_id,
        status, reason, digest, taken, x, y, r, scores, sketch, pixels, number, pronuclei,
        fragmentation, noise FROM pictures LEFT JOIN detections ON detections.picture_id = id
        LEFT JOIN appearances ON appearances.picture_id = id AND detection = number
        WHERE {condition} ORDER BY id, number""",
        [value],
    )
    found: list[Picture] = []
    for row in rows:
        if not found or found[-1].id != row[0]:
            content = Content(_STATUSES[row[7]], row[8], row[9], (), row[10])
            found.append(Picture._make((*row[:4], content, row[4], bool(row[5]), row[6])))
        x, y, r, scores, sketch, pixels, *others = row[11:]
        if scores:
            scores = np.frombuffer(scores, _SCORE)
            seen = Detection(Circle(x, y, r), scores, sketch, None, pixels or b"", *others)
            content.detections += (seen,)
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
    for table in ("detections", "appearances", "thumbnails"):
        db.execute(f"DELETE FROM {table} WHERE picture_id = ?", [picture_id])
    _add_detections(db, picture_id, content)


def _add_detections(db: Database, picture_id: int | None, content: Content) -> None:
    for number, (circle, scores, sketch, _, appearance, _, *signs) in enumerate(content.detections):
        rounded = (round(value, 1) for value in circle)
        db.execute(
            "INSERT INTO detections VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [picture_id, number, *rounded, scores.astype(_SCORE).tobytes(), sketch, *signs],
        )
        if appearance:
            db.execute("INSERT INTO appearances VALUES (?, ?, ?)", [picture_id, number, appearance])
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


def delete_detections(db: Database, picture_id: int, numbers: Sequence[int]) -> None:
    """The others keep their numbers. Nothing of these is left in the file."""
    db.execute("PRAGMA secure_delete = ON")
    for table in ("detections", "appearances", "thumbnails"):
        column = "number" if table == "detections" else "detection"
        query = f"DELETE FROM {table} WHERE picture_id = ? AND {column} = ?"
        db.executemany(query, [(picture_id, each) for each in numbers])
    db.execute(
        """UPDATE pictures SET status = ?, reason = ? WHERE id = ?
        AND NOT EXISTS (SELECT 1 FROM detections WHERE picture_id = id)""",
        [Status.NO_EMBRYO, Reason.UNSEEN, picture_id],
    )


def delete_thumbnails(db: Database, picture_id: int) -> None:
    db.execute("PRAGMA secure_delete = ON")
    db.execute("DELETE FROM thumbnails WHERE picture_id = ?", [picture_id])


def stamps(db: Database, recording_id: int) -> dict[int, Stamp]:
    """Of each version of each picture, by its id."""
    query = "SELECT id, size, modified_ns FROM pictures WHERE recording_id = ?"
    return {each: Stamp(*stamp) for each, *stamp in db.execute(query, [recording_id])}


def digests(db: Database, recording_id: int) -> dict[int, tuple[str, str, str | None]]:
    """The folder, name and digest of each version of each picture, by its id, oldest first."""
    query = "SELECT id, folder, file, digest FROM pictures WHERE recording_id = ? ORDER BY id"
    return {row[0]: row[1:] for row in db.execute(query, [recording_id])}


def paths(db: Database, recording_id: int) -> set[tuple[str, str]]:
    return {(folder, file) for folder, file, _ in digests(db, recording_id).values()}


def frame_paths(db: Database, recording_id: int) -> list[tuple[str, str]]:
    """The folder and file of each picture that stands for a frame, the latest first."""
    return db.execute(
        f"""SELECT folder, file FROM pictures WHERE recording_id = :id AND EXISTS (
            SELECT 1 FROM frames WHERE frames.picture_id = pictures.id AND frame NOT NULL
            AND embryo_id IN (SELECT id FROM embryos WHERE recording_id IN ({LINKED}))
        ) ORDER BY id DESC""",
        {"id": recording_id},
    ).fetchall()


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
