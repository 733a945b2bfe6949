-- Fills format 6 from format 5's tables, whose names now begin with old_. Ids stay as they were,
-- and timelines are copied as they are, so that no time changes.

INSERT INTO models SELECT label, classes, crf, 0 FROM old_models;
INSERT INTO model_files SELECT * FROM old_model_files;
INSERT INTO starts SELECT * FROM old_starts;
INSERT INTO erased SELECT * FROM old_erased;
INSERT INTO last_erased SELECT * FROM old_last_erased;
INSERT INTO listings SELECT * FROM old_listings;
INSERT INTO time_files SELECT *, 0 FROM old_time_files;

-- An embryo that followed no other held its recording's pictures and settings.
INSERT INTO recordings
SELECT first.id, first.root, first.folder, first.well, first.slide, last.interval_minutes,
    last.interval_given AND last.interval_minutes IS NOT NULL,
    coalesce(first.timezone, machine_zone()), first.timezone IS NOT NULL, first.gap_hours,
    nullif(first.pattern, ''), NULL, is_named_by_well(first.name, first.folder, first.well),
    first.retired, NULL, NULL, NULL, NULL, NULL, 0
FROM old_embryos AS first JOIN old_embryos AS last
    ON last.id = coalesce((SELECT max(id) FROM old_embryos WHERE follows = first.id), first.id)
WHERE first.follows IS NULL;

INSERT INTO pictures
SELECT id, embryo_id, folder, file, size, modified_ns, first_modified_ns, digest, taken,
    after_clearing, status, CASE WHEN reason IS NOT NULL THEN reason_code(reason) END, model, backend
FROM old_observations;
INSERT INTO detections
SELECT id, 0, x, y, r, scores, sketch, NULL, NULL, x'' FROM old_observations WHERE scores IS NOT NULL;
DROP TABLE old_observations;
INSERT INTO thumbnails SELECT observation_id, 0, jpeg FROM old_crops;

INSERT INTO corrections
SELECT id, observation_id, 't' || cells, verdict, author, made, why, coded_flags(cleared),
    undone_by, undone, NULL, NULL
FROM old_corrections;

INSERT INTO embryos
SELECT id, coalesce(follows, id), name, interval_minutes,
    interval_given AND interval_minutes IS NOT NULL, model, label, frames, latest_frame,
    first_cells, cells, time_source, time_zero, insemination, began, revision, NULL, NULL, NULL,
    NULL, '{}'
FROM old_embryos;

INSERT INTO frames
SELECT embryo_id, observation_id, 0, frame, status,
    CASE WHEN reason IS NOT NULL THEN reason_code(reason) END, planes, hours, captured, cells,
    confidence, raw_cells, raw_confidence, NULL
FROM old_counts;

INSERT INTO events
SELECT embryo_id, 't' || old_divisions.cells, frame, frame_low, frame_high, hours, hours_low,
    hours_high, latest_frame - frame < 12
FROM old_divisions JOIN old_embryos ON old_embryos.id = embryo_id;

INSERT INTO flags
SELECT old_embryos.id, key, json_extract(value, '$[0]'), json_extract(value, '$[1]')
FROM old_embryos, json_each(coded_flags(doubts, findings));

-- The doubt that an embryo is the one before it is now found by analysing the two together.
UPDATE recordings SET link = (
    SELECT min(id) FROM recordings AS other
    WHERE (other.folder, other.well, other.root) = (recordings.folder, recordings.well, recordings.root)
)
WHERE NOT retired AND (folder, well, root) IN (
    SELECT folder, well, root FROM recordings JOIN flags ON embryo_id = recordings.id
    WHERE code = 'maybe-same'
);

-- The JSON is read in Python, because SQLite's own reader can change a number's last digit.
INSERT INTO applied_corrections
SELECT old_embryos.id, key, 't' || item(reviews, key, 0), item(reviews, key, 1),
    item(reviews, key, 2), item(reviews, key, 3), item(reviews, key, 4), item(reviews, key, 5),
    item(reviews, key, 6), item(reviews, key, 7)
FROM old_embryos, json_each(reviews)
