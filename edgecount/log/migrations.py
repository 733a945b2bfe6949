"""The log's schema. A released migration never changes: add another after it."""

from sqlite_utils import Database, Migrations

migrations = Migrations("edgecount")

_FIRST_SCHEMA = """
CREATE TABLE models (
    label TEXT PRIMARY KEY,
    classes TEXT NOT NULL -- JSON list
);
CREATE TABLE embryos (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    root TEXT NOT NULL, -- the watched folder
    folder TEXT NOT NULL, -- under the root
    interval_minutes REAL,
    frames INTEGER NOT NULL DEFAULT 0,
    latest_frame INTEGER,
    first_cells TEXT,
    cells TEXT,
    doubts TEXT NOT NULL DEFAULT '[]' -- JSON list
);
CREATE INDEX embryos_by_folder ON embryos (folder, root);
CREATE TABLE observations (
    id INTEGER PRIMARY KEY, -- in the order logged. A file has a row for each version.
    embryo_id INTEGER NOT NULL REFERENCES embryos (id),
    file TEXT NOT NULL,
    size INTEGER NOT NULL,
    modified_ns INTEGER NOT NULL,
    digest TEXT,
    status TEXT NOT NULL,
    reason TEXT,
    x REAL,
    y REAL,
    r REAL,
    scores BLOB, -- log-probabilities, little-endian float32
    sketch BLOB, -- a square of unsigned bytes, row by row
    model TEXT NOT NULL REFERENCES models (label),
    backend TEXT NOT NULL
);
CREATE INDEX observations_by_file ON observations (embryo_id, file);
CREATE INDEX observations_by_digest ON observations (embryo_id, digest);
CREATE TABLE counts (
    embryo_id INTEGER NOT NULL REFERENCES embryos (id),
    observation_id INTEGER NOT NULL,
    status TEXT NOT NULL,
    reason TEXT,
    frame INTEGER,
    hours REAL,
    raw_cells TEXT,
    cells TEXT,
    confidence REAL,
    PRIMARY KEY (embryo_id, observation_id)
) WITHOUT ROWID;
CREATE TABLE divisions (
    embryo_id INTEGER NOT NULL REFERENCES embryos (id),
    cells INTEGER NOT NULL,
    frame INTEGER NOT NULL,
    frame_low INTEGER NOT NULL,
    frame_high INTEGER NOT NULL,
    hours REAL,
    hours_low REAL,
    hours_high REAL,
    PRIMARY KEY (embryo_id, cells)
) WITHOUT ROWID
"""


@migrations()
def m001_first_schema(db: Database) -> None:
    for statement in _FIRST_SCHEMA.split(";"):
        db.execute(statement)


@migrations()
def m002_after_clearing(db: Database) -> None:
    """Marks the first picture to come after its embryo's other frames had left the folder."""
    db.execute("ALTER TABLE observations ADD COLUMN after_clearing INTEGER NOT NULL DEFAULT 0")
