"""What a person should know once a folder has been read."""

from collections.abc import Iterator

from sqlite_utils import Database

from edgecount.camera.formats import FORMATS, listed
from edgecount.log import results
from edgecount.settings import Settings

NO_PICTURES = f"No {listed(FORMATS)} files were found yet."
NO_HOURS = (
    "Embryos with no capture times, and so frame numbers only: {}. For hours, give --interval "
    "MINUTES, or put EMBRYO_timeElapsed.csv (frame_index,time in hours) beside each one's folder."
)


def summary(db: Database, settings: Settings, model_id: str) -> Iterator[str]:
    logged = results.embryos(db)
    for name in sorted(set(settings.confirm_times) - {each.name for each in logged}):
        yield f"There is no embryo named {name!r} whose times to confirm."
    if not logged:
        yield NO_PICTURES
        return
    frames = sum(each.frame_count for each in logged)
    yield f"{settings.db} holds embryos: {len(logged)}, frames: {frames}."
    if doubtful := sum(each.needs_review for each in logged):
        yield f"Embryos that need review: {doubtful}. `edgecount status` says why."
    if untimed := sum(not each.time_source for each in logged):
        yield NO_HOURS.format(untimed)
    if others := sum(each.model != model_id for each in logged):
        yield f"Embryos that keep another model: {others}. `edgecount recount` changes it."
