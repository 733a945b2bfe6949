"""Marks that keep an erased embryo's files from being logged again. They are one-way hashes."""

import hashlib

from edgecount.domain.pictures import File
from edgecount.log import Database


def _mark(folder: str, file: str, version: object) -> str:
    """`version` is the file's digest, or its stamp."""
    return hashlib.sha256(f"{folder}/{file}/{version}".encode()).hexdigest()[:24]


def add(db: Database, folder: str, file: str, version: object) -> None:
    db.execute("INSERT OR IGNORE INTO erased VALUES (?)", [_mark(folder, file, version)])


def has(db: Database, file: File, version: object) -> bool:
    mark = _mark(file.folder, file.name, version)
    return bool(version and db.execute("SELECT 1 FROM erased WHERE mark = ?", [mark]).fetchone())


def retire_id(db: Database, embryo_id: int) -> None:
    """Anonymous reports name embryos by their ids, so the next must not get this one."""
    db.execute("INSERT OR IGNORE INTO last_erased VALUES (?)", [embryo_id])


def highest_id(db: Database) -> int:
    """That any embryo has had, or that a new recording keeps for its first."""
    (highest,) = db.execute(
        """SELECT max(coalesce((SELECT max(id) FROM embryos), 0),
        coalesce((SELECT max(id) FROM recordings), 0),
        coalesce((SELECT max(embryo_id) FROM last_erased), 0))"""
    ).fetchone()
    return int(highest)
