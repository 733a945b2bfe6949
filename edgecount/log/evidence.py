"""Loads all that the analysis of one recording, and of any linked to it, depends on."""

from edgecount.analysis.evidence import Evidence, Part, StartHolder
from edgecount.analysis.identity.naming import first_name, stem_of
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
    parts = [
        Part(
            each,
            (history if each.id == recording_id else ()) or pictures.history(db, each.id),
            time_files.versions(db, each.id),
            _shared_file(db, each),
        )
        for each in recordings.linked(db, recording_id)
    ]
    own = embryos.of_linked(db, recording_id)
    stems = {stem_of(x.root, x.site, x.named_by_well) for x, *_ in parts}
    names = stems | {each.name for each in own}
    reaching = sorted({each for name in names for each in names_that_reach(name)})
    entered = starts.named(db, reaching, or_numbered=min(stems))
    taken = {
        x for stem in stems | set(map(first_name, names)) for x in embryos.names_from(db, stem)
    }
    return Evidence(
        parts=parts,
        models=models.for_timing(db, {each.model for part in parts for each in part.pictures}),
        next_id=recordings.next_id(db),
        embryos=own,
        corrections=corrections.of_linked(db, recording_id),
        identity_corrections=corrections.of_identity(db, recording_id),
        starts=entered,
        names_taken=taken - {each.name for each in own},
        start_holders=_start_holders(db, parts[0].recording, entered),
    )


def _start_holders(db: Database, recording: Recording, entered: list[Start]) -> list[StartHolder]:
    own = {"id": recording.id, "folder": recording.site.folder, "well": recording.site.well}
    rows = (
        row
        for time in {each.insemination for each in entered}
        for row in db.execute(
            f"""SELECT embryos.id, name, folder = :folder AND well = :well, insemination,
            embryos.began FROM embryos CROSS JOIN recordings ON recording_id = recordings.id
            WHERE insemination = :time AND recording_id NOT IN ({recordings.LINKED})
            AND NOT retired""",
            own | {"time": time},
        )
    )
    return list(map(StartHolder._make, rows))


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
