-- Log format 6. Times are seconds since 1970, in UTC. Once a release has this file, it never
-- changes: a later format is another migration.

CREATE TABLE IF NOT EXISTS _sqlite_migrations (
    id INTEGER PRIMARY KEY,
    migration_set TEXT,
    name TEXT,
    applied_at TEXT
);

-- The evidence

CREATE TABLE models (
    id TEXT PRIMARY KEY,
    stages TEXT NOT NULL, -- a JSON list
    crf TEXT, -- JSON, or NULL for a model of which the log has never had a copy
    sees_pronuclei INTEGER NOT NULL
);
CREATE TABLE model_files (
    model TEXT NOT NULL REFERENCES models (id),
    name TEXT NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (model, name)
);

CREATE TABLE recordings (
    id INTEGER PRIMARY KEY, -- the same as its first embryo's
    root TEXT NOT NULL, -- the watched folder
    folder TEXT NOT NULL, -- under the root, less any focal plane
    well TEXT NOT NULL COLLATE NOCASE,
    slide TEXT NOT NULL,
    interval_minutes REAL,
    interval_is_current INTEGER NOT NULL,
    timezone TEXT,
    timezone_is_given INTEGER NOT NULL, -- or else it was the watcher's machine's
    gap_hours REAL NOT NULL,
    pattern TEXT,
    species TEXT, -- NULL if none was given
    named_by_well INTEGER NOT NULL,
    retired INTEGER NOT NULL DEFAULT 0, -- It takes no more pictures.
    -- Recordings with the same value are analysed together, as an embryo may carry on across them.
    link INTEGER,
    began REAL, -- These four are derived: the first and last of its capture times,
    ended REAL,
    first_frame INTEGER, -- and of the camera's own frame numbers.
    last_frame INTEGER,
    -- It began as a copy of another, which takes its place if the original files go.
    is_copy INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX recordings_by_link ON recordings (link) WHERE link IS NOT NULL;
CREATE INDEX recordings_by_end ON recordings (ended);
CREATE INDEX recordings_by_beginning ON recordings (began);
CREATE INDEX recordings_by_folder ON recordings (folder, root);

CREATE TABLE pictures (
    id INTEGER PRIMARY KEY, -- in the order logged. A file has a row for each version.
    recording_id INTEGER NOT NULL REFERENCES recordings (id) ON DELETE CASCADE,
    folder TEXT NOT NULL,
    file TEXT NOT NULL,
    size INTEGER NOT NULL,
    modified_ns INTEGER NOT NULL,
    first_modified_ns INTEGER NOT NULL,
    digest TEXT,
    taken TEXT, -- the time in its EXIF, as written
    after_clearing INTEGER NOT NULL,
    status TEXT NOT NULL,
    reason TEXT,
    model TEXT REFERENCES models (id), -- which gave its status and its detections
    backend TEXT
);
CREATE INDEX pictures_by_recording ON pictures (recording_id, digest);
CREATE INDEX pictures_by_path ON pictures (folder, file);
CREATE INDEX counted_pictures ON pictures (digest) WHERE status = 'counted';
CREATE INDEX unreadable_pictures ON pictures (folder) WHERE status = 'unreadable';

CREATE TABLE detections (
    picture_id INTEGER NOT NULL REFERENCES pictures (id) ON DELETE CASCADE,
    number INTEGER NOT NULL, -- from 0, the nearest to the middle
    x REAL NOT NULL,
    y REAL NOT NULL,
    r REAL NOT NULL,
    scores BLOB NOT NULL, -- each stage's log-probability, as little-endian float32
    sketch BLOB NOT NULL, -- a square of unsigned bytes, row by row
    pronuclei REAL, -- the log-odds that one shows
    fragmentation INTEGER, -- its grade, from 0
    noise BLOB NOT NULL, -- a square of unsigned bytes, or empty
    PRIMARY KEY (picture_id, number)
) WITHOUT ROWID;

CREATE TABLE appearances (
    picture_id INTEGER NOT NULL REFERENCES pictures (id) ON DELETE CASCADE,
    detection INTEGER NOT NULL, -- its number
    pixels BLOB NOT NULL, -- a square of unsigned bytes, row by row
    PRIMARY KEY (picture_id, detection)
);

CREATE TABLE thumbnails (
    picture_id INTEGER NOT NULL REFERENCES pictures (id) ON DELETE CASCADE,
    detection INTEGER NOT NULL, -- its number. With none, 0 shows the whole picture.
    jpeg BLOB NOT NULL,
    PRIMARY KEY (picture_id, detection)
);

CREATE TABLE time_files (
    id INTEGER PRIMARY KEY,
    recording_id INTEGER NOT NULL REFERENCES recordings (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    size INTEGER NOT NULL,
    modified_ns INTEGER NOT NULL,
    text TEXT NOT NULL,
    trust TEXT NOT NULL,
    has_moved INTEGER NOT NULL DEFAULT 0 -- The recording has, and the file may have stayed behind.
);
CREATE INDEX moved_time_files ON time_files (name) WHERE has_moved;
CREATE INDEX time_files_by_recording ON time_files (recording_id);

-- What people have said

CREATE TABLE corrections (
    id INTEGER PRIMARY KEY,
    picture_id INTEGER NOT NULL REFERENCES pictures (id) ON DELETE CASCADE,
    event TEXT, -- NULL for the whole embryo. For a dismissal, the flag's subject.
    verdict TEXT NOT NULL,
    author TEXT NOT NULL,
    made REAL NOT NULL,
    why TEXT,
    answered TEXT NOT NULL DEFAULT '[]', -- a JSON list of flags, each [code, details]
    undone_by TEXT,
    undone REAL,
    x REAL, -- the embryo's place in the picture, or NULL for the picture's first
    y REAL
);
CREATE INDEX corrections_by_picture ON corrections (picture_id);

CREATE TABLE identity_corrections (
    id INTEGER PRIMARY KEY,
    picture_id INTEGER NOT NULL REFERENCES pictures (id) ON DELETE CASCADE,
    x REAL NOT NULL, -- with the picture, where the later embryo is first seen
    y REAL NOT NULL,
    earlier_picture_id INTEGER NOT NULL REFERENCES pictures (id) ON DELETE CASCADE,
    earlier_x REAL NOT NULL, -- and where the earlier one is last seen
    earlier_y REAL NOT NULL,
    is_same INTEGER NOT NULL, -- a merge, or else a split
    label TEXT, -- that a merge took from the newer embryo, to give back if it is undone
    author TEXT NOT NULL,
    made REAL NOT NULL,
    why TEXT,
    undone_by TEXT,
    undone REAL
);
CREATE INDEX identity_corrections_by_picture ON identity_corrections (picture_id);
CREATE INDEX identity_corrections_by_earlier ON identity_corrections (earlier_picture_id);

CREATE TABLE starts (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL, -- of an embryo or a dish
    insemination REAL NOT NULL,
    first_frame REAL, -- where a person had to give it
    first_path TEXT -- the picture that was then the first
);
CREATE INDEX starts_by_name ON starts (name);

-- What is kept of erased embryos. Marks, places and digests are one-way hashes.

CREATE TABLE erased (mark TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE erasures (
    id TEXT PRIMARY KEY,
    highest_id INTEGER NOT NULL, -- Any recording with a higher one began afterwards.
    ending TEXT, -- JSON: its last times, number, circle and counts, if filming may go on
    place TEXT, -- where it was last seen
    changed REAL NOT NULL
);
CREATE TABLE erased_pictures (
    digest TEXT NOT NULL,
    erasure TEXT NOT NULL,
    x REAL, -- These are NULL unless other embryos share the picture.
    y REAL,
    r REAL,
    cells REAL, -- NULL if it is not to be followed into later frames
    PRIMARY KEY (digest, erasure)
) WITHOUT ROWID;
CREATE TABLE erased_places (
    place TEXT PRIMARY KEY, -- a site at which filming may go on
    erasure TEXT NOT NULL,
    days TEXT, -- that site less the day, if its folder names one
    day TEXT
) WITHOUT ROWID;
-- It keeps ids from being used again.
CREATE TABLE last_erased (embryo_id INTEGER PRIMARY KEY);

-- What is derived, apart from an embryo's first seven columns

CREATE TABLE embryos (
    id INTEGER PRIMARY KEY,
    recording_id INTEGER NOT NULL REFERENCES recordings (id) ON DELETE CASCADE,
    name TEXT NOT NULL UNIQUE,
    interval_minutes REAL,
    interval_is_current INTEGER NOT NULL,
    model TEXT REFERENCES models (id),
    label TEXT,
    frames INTEGER NOT NULL DEFAULT 0,
    latest_frame INTEGER,
    first_stage TEXT,
    stage TEXT,
    time_source TEXT,
    time_zero TEXT NOT NULL DEFAULT 'first frame',
    insemination REAL,
    began REAL, -- the time of its first frame, if it has a start
    revision TEXT NOT NULL DEFAULT '', -- It changes whenever the timeline is saved.
    picture_id INTEGER, -- where it is first seen, by which the next analysis knows it
    x REAL,
    y REAL,
    fragmentation TEXT,
    states TEXT NOT NULL DEFAULT '{}' -- JSON: of events with no frame, where its stages do not say
);
CREATE INDEX embryos_by_recording ON embryos (recording_id);
CREATE INDEX embryos_by_insemination ON embryos (insemination) WHERE insemination IS NOT NULL;

CREATE TABLE frames (
    embryo_id INTEGER NOT NULL REFERENCES embryos (id) ON DELETE CASCADE,
    picture_id INTEGER NOT NULL, -- the one that stands for it
    detection INTEGER NOT NULL, -- the embryo's number in that picture; -1 if only others are seen
    frame INTEGER, -- NULL for a picture that is left out
    status TEXT NOT NULL,
    reason TEXT,
    planes INTEGER NOT NULL,
    hours REAL,
    captured REAL,
    stage TEXT,
    confidence REAL,
    raw_stage TEXT,
    raw_confidence REAL,
    fragmentation TEXT,
    PRIMARY KEY (embryo_id, picture_id)
) WITHOUT ROWID;

CREATE TABLE events (
    embryo_id INTEGER NOT NULL REFERENCES embryos (id) ON DELETE CASCADE,
    event TEXT NOT NULL,
    frame INTEGER NOT NULL,
    frame_low INTEGER NOT NULL,
    frame_high INTEGER NOT NULL,
    hours REAL,
    hours_low REAL,
    hours_high REAL,
    provisional INTEGER NOT NULL,
    PRIMARY KEY (embryo_id, event)
) WITHOUT ROWID;

CREATE TABLE flags (
    embryo_id INTEGER NOT NULL REFERENCES embryos (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    code TEXT NOT NULL,
    details TEXT NOT NULL, -- a JSON object
    PRIMARY KEY (embryo_id, position)
) WITHOUT ROWID;

CREATE TABLE applied_corrections (
    embryo_id INTEGER NOT NULL REFERENCES embryos (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    event TEXT,
    verdict TEXT NOT NULL,
    frame INTEGER,
    auto_frame INTEGER,
    auto_hours REAL,
    author TEXT NOT NULL,
    made REAL NOT NULL,
    why TEXT,
    PRIMARY KEY (embryo_id, position)
) WITHOUT ROWID;

-- It only saves time, and any of its rows may be deleted.
CREATE TABLE listings (
    place TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    files INTEGER NOT NULL
) WITHOUT ROWID
