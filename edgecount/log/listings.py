"""Digests of folders whose files are all logged, so that a scan need not compare each file."""

import hashlib

from edgecount.log import Database

Digest = tuple[str, int]  # with the number of files


def logged(db: Database, root: str, folder: str) -> Digest:
    query = "SELECT digest, files FROM listings WHERE place = ?"
    digest, files = db.execute(query, [_place(root, folder)]).fetchone() or ("", 0)
    return digest, files


def settle(db: Database, root: str, folder: str, digest: Digest) -> None:
    db.execute("REPLACE INTO listings VALUES (?, ?, ?)", [_place(root, folder), *digest])


def unsettle(db: Database, root: str, folder: str) -> None:
    db.execute("DELETE FROM listings WHERE place = ?", [_place(root, folder)])


def forget(db: Database) -> None:
    """For when logged files may need logging again."""
    db.execute("DELETE FROM listings")


def _place(root: str, folder: str) -> str:
    """A hash, because the name of an erased embryo must not stay in the log."""
    return hashlib.sha256(f"{root}\0{folder}".encode()).hexdigest()[:24]
