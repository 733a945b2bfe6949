"""What a person should know once a folder has been read."""

from collections.abc import Iterator

from sqlite_utils import Database

from edgecount.camera.formats import FORMATS, listed
from edgecount.log import embryos, queries
from edgecount.settings import Settings

NO_PICTURES = f"No {listed(FORMATS)} files were found yet."
NO_HOURS = (
    "Embryos with no capture times, and so frame numbers only: {}. For hours, give --interval "
    "MINUTES, or put EMBRYO_timeElapsed.csv (frame_index,time in hours) beside each one's folder."
)


def summary(db: Database, settings: Settings, model_id: str) -> Iterator[str]:
    for name in sorted(set(settings.confirm_times)):
        if name not in embryos.names_from(db, name):
            yield f"There is no embryo named {name!r} whose times to confirm."
    totals = queries.totals(db, model_id)
    if not totals.embryos:
        yield NO_PICTURES
        return
    yield f"{settings.db} holds embryos: {totals.embryos}, frames: {totals.frames}."
    if totals.needing_review:
        yield f"Embryos that need review: {totals.needing_review}. `edgecount status` says why."
    if totals.untimed:
        yield NO_HOURS.format(totals.untimed)
    if others := totals.with_other_model:
        yield f"Embryos that keep another model: {others}. `edgecount recount` changes it."
