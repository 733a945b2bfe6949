"""Loads all that one recording's analysis depends on."""

from edgecount.analysis.evidence import Evidence, Predecessor, StartHolder
from edgecount.analysis.identity.naming import stem_of
from edgecount.domain.pictures import History
from edgecount.domain.recordings import Recording
from edgecount.domain.times import Start, names_that_reach
from edgecount.log import (
    Database,
    corrections,
    embryos,
    models,
    pictures,
    recordings,
    starts,
    time_files,
)


def load_evidence(db: Database, recording_id: int, history: History = ()) -> Evidence:
    """`history` saves reading its pictures, for a caller that has just done so."""
    recording = recordings.with_id(db, recording_id)
    history = history or pictures.history(db, recording.id)
    own = embryos.of_recording(db, recording.id)
    stem = stem_of(recording.root, recording.site, recording.named_by_well)
    reaching = {each for name in (stem, *(x.name for x in own)) for each in names_that_reach(name)}
    entered = starts.named(db, sorted(reaching), or_numbered=stem)
    return Evidence(
        recording=recording,
        pictures=history,
        models=models.for_timing(db, {each.model for each in history}),
        next_id=recordings.next_id(db),
        embryos=own,
        time_files=time_files.versions(db, recording.id),
        corrections=corrections.of_recording(db, recording.id),
        starts=entered,
        names_taken=embryos.names_from(db, stem) - {each.name for each in own},
        start_holders=_start_holders(db, recording, entered),
        predecessor=_predecessor(db, recording),
        shared_file=_shared_file(db, recording),
    )


def _start_holders(db: Database, recording: Recording, entered: list[Start]) -> list[StartHolder]:
    rows = (
        row
        for time in {each.insemination for each in entered}
        for row in db.execute(
            """SELECT embryos.id, name, folder = ? AND well = ?, insemination, began
            FROM embryos CROSS JOIN recordings ON recording_id = recordings.id
            WHERE insemination = ? AND recording_id != ? AND NOT retired""",
            [recording.site.folder, recording.site.well, time, recording.id],
        )
    )
    return list(map(StartHolder._make, rows))


def _predecessor(db: Database, recording: Recording) -> Predecessor | None:
    row = db.execute(
        """SELECT slide = ?, stage FROM recordings JOIN embryos ON recording_id = recordings.id
        WHERE folder = ? AND well = ? AND root = ? AND recordings.id < ? AND stage IS NOT NULL
        AND NOT retired ORDER BY embryos.id DESC""",
        [recording.site.slide, *recording.site[:2], recording.root, recording.id],
    ).fetchone()
    return Predecessor(bool(row[0]), row[1]) if row else None


def _shared_file(db: Database, recording: Recording) -> str | None:
    row = db.execute(
        """SELECT own.file FROM recordings AS later
        CROSS JOIN recordings AS earlier USING (folder, well, root)
        CROSS JOIN pictures AS own ON own.recording_id = later.id
        CROSS JOIN pictures AS other ON other.recording_id = earlier.id
        WHERE later.id = ? AND earlier.id < later.id AND NOT earlier.retired
        AND own.status = 'counted' AND other.digest = own.digest ORDER BY own.id LIMIT 1""",
        [recording.id],
    ).fetchone()
    return str(row[0]) if row else None
