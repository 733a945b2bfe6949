"""How a folder would be understood, from names and headers. It is logged in a scratch log."""

from collections.abc import Iterator
from typing import NamedTuple

from edgecount.analysis.recording import EmbryoAnalysis
from edgecount.camera.formats import FORMATS, listed, split_name
from edgecount.camera.names.sites import compiled, joined
from edgecount.domain.times import as_utc, utc_text
from edgecount.ingest.camera import camera_of
from edgecount.ingest.refresh import refresh
from edgecount.ingest.sync import FolderSync
from edgecount.log import recordings
from edgecount.log.connection import scratch
from edgecount.settings import Settings

NO_PICTURES = f"No {listed(FORMATS)} files were found yet."
NO_HOURS = (
    "Embryos with no capture times, and so frame numbers only: {}. For hours, give --interval "
    "MINUTES, or put EMBRYO_timeElapsed.csv (frame_index,time in hours) beside each one's folder."
)


class Understood(NamedTuple):
    file: str
    embryo: str
    frame: int | None = None
    plane: int | None = None
    hours: float | None = None
    captured: str | None = None
    source: str | None = None


def understand(settings: Settings) -> tuple[list[Understood], list[str]]:
    """A row for each picture, and what a person should know about them."""
    camera, rows = camera_of(settings), list[Understood]()
    with scratch() as db:
        errors = FolderSync(db, camera, detector=None).catch_up()
        notes = [f"Cannot read the folder {path}: {why.strerror}." for path, why in errors.items()]
        for recording in recordings.under(db, camera.root.name):
            for each in refresh(db, recording.id):
                rows += _rows(each)
                flags = each.timeline.flags if each.timeline else ()
                notes += (f"{each.embryo.name}: {flag}" for flag in flags)
    if pattern := settings.pattern and compiled(settings.pattern):
        files = dict.fromkeys(split_name(row.file)[0] for row in rows)
        if others := [file for file in files if not pattern.read(file)]:
            notes.append(f"Files that the pattern does not match: {len(others)}, as {others[0]}.")
    if untimed := {row.embryo for row in rows} - {row.embryo for row in rows if row.source}:
        notes.append(NO_HOURS.format(len(untimed)))
    return rows, notes if rows else [*notes, NO_PICTURES]


def _rows(analysis: EmbryoAnalysis) -> Iterator[Understood]:
    name, series, times = analysis.embryo.name, analysis.track.series, analysis.times
    hours = {number: round(each, 4) for number, each in times.hours().items()}
    has_planes = any(any(plane) for planes in series.frames.values() for plane in planes)
    for number, planes in series.frames.items():
        for plane, picture in sorted(planes.items()):
            yield Understood(
                *(joined(picture.folder, picture.file), name, number),
                *(plane.depth if has_planes else None, hours.get(number)),
                utc_text(as_utc(times.utc(number))),
                times.source.value if times.source and number in hours else None,
            )
    for picture, _ in series.left_out:
        yield Understood(joined(picture.folder, picture.file), name)
