"""Records an insemination time for an embryo or a dish, before or after its frames arrive."""

import logging
from datetime import datetime, timezone
from itertools import dropwhile
from zoneinfo import ZoneInfo

from edgecount.camera.times.dates import CLOCK_WAS_SET, find_time, settle
from edgecount.camera.times.summer_time import unambiguous_utc
from edgecount.domain.pictures import Status
from edgecount.domain.recordings import Embryo
from edgecount.domain.times import Start
from edgecount.errors import EditError
from edgecount.ingest.refresh import refresh
from edgecount.log import Database, embryos, results, starts

logger = logging.getLogger(__name__)


def read_time(text: str, zone: str | None) -> float:
    remedy = "Give it as in '2026-03-02 14:30', with an offset such as +01:00 if need be."
    tidy = text.strip().lower()
    written = find_time(tidy)
    if not written or written.span != (0, len(tidy)):
        raise EditError(f"{text!r} is not a date and time. {remedy}")
    ((seconds, kind),) = settle([written])
    if kind == "undated":
        raise EditError(f"The day and month in {text!r} could be either way round. {remedy}")
    if kind == "local":
        if (utc := unambiguous_utc(seconds, zone)) is None:
            raise EditError(f"Summer time repeats or skips {text!r}. {remedy}")
        seconds = utc
    if seconds < CLOCK_WAS_SET:
        raise EditError(f"{text!r} is before the year 2000. {remedy}")
    return seconds


def set_start(db: Database, start: Start, zone: str | None) -> list[str]:
    """Returns the embryos that now count from it. Times are echoed in the zone."""
    if start.first_frame is not None:
        (own,) = results.embryos(db, [embryos.named(db, start.name).id])
        timed = (f"{x.folder}/{x.file}" for x in results.frames(db, own) if x.hours is not None)
        start = start._replace(first_path=next(timed, None))
    before = embryos.inseminations(db)
    starts.add(db, start)
    reached = _refresh_reached(db, start)
    after = embryos.inseminations(db)
    given = [each.name for each in reached if after[each.name] == start.insemination]
    others = [each for each in reached if each.name not in given]
    faults = {each.name: fault for each in others if (fault := _fault(db, each, start))}
    if faults and not given:
        name, fault = faults.popitem()
        raise EditError(f"{name} cannot count from that time: {fault}.")
    logger.info("Insemination of %s: %s.", start.name, _in_words(start.insemination, zone))
    if start.first_frame is not None:
        taken = _in_words(start.first_frame, zone)
        logger.info("Its first picture, %s, was taken on %s.", start.first_path, taken)
    for name, fault in faults.items():
        logger.warning("%s does not count from that time: %s.", name, fault)
    for name in (each.name for each in reached):
        if (old := before.get(name)) and old != after[name]:
            _say_replaced(name, old, start, zone)
    if given:
        # One that this replaces must not be left for the next embryo in the well.
        for each in starts.everything(db):
            if (each.name == start.name or each.is_held(before)) and not each.is_held(after):
                starts.remove(db, each)
    elif reached:
        logger.warning(
            "Nothing has changed: that time is after the last frame of %s. It will wait for the "
            "next embryo there; if it is a mistake, set the right one.",
            start.name,
        )
    else:
        logger.warning("No embryo or dish is named %s yet. The time will wait for one.", start.name)
        for each in starts.named(db, [start.name])[1:]:
            if each.insemination != start.insemination:
                starts.remove(db, each)
                _say_replaced(start.name, each.insemination, start, zone)
    return given


def _say_replaced(name: str, old: float, start: Start, zone: str | None) -> None:
    logger.warning(
        "The start of %s has moved by %+.4g hours: this replaces %s.",
        *(name, (start.insemination - old) / 3600, _in_words(old, zone)),
    )


def _in_words(seconds: float, zone: str | None) -> str:
    """With the weekday, by which a person notices a slip of a day."""
    time = datetime.fromtimestamp(seconds, timezone.utc).astimezone(
        ZoneInfo(zone) if zone else None
    )
    return f"{time:%A} {time.day} {time:%B %Y at %H:%M %Z}"


def clear_start(db: Database, name: str) -> None:
    if not (own := starts.named(db, [name])):
        raise EditError(f"No start was set for {name!r}. Give the name that it was set for.")
    for each in own:
        starts.remove(db, each)
    _refresh_reached(db, own[0])


def _refresh_reached(db: Database, start: Start) -> list[Embryo]:
    reached = [each for each in embryos.beginning_with(db, start.name) if start.reaches(each.name)]
    recording_ids = sorted({each.recording_id for each in reached})
    refreshed = [each.embryo for one in recording_ids for each in refresh(db, one)]
    return [each for each in refreshed if start.reaches(each.name)]


def _fault(db: Database, embryo: Embryo, start: Start) -> str | None:
    """None for an embryo that had left the well by then."""
    (saved,) = results.embryos(db, [embryo.id])
    if any(flag.code == "missing-model" for flag in saved.flags):
        return "the log has no copy of its model. Recount it first"
    if not saved.time_source:
        return "it has no capture times. Give `watch` --interval or a time file first"
    frames = results.frames(db, saved)
    loaded = list(dropwhile(lambda each: each.status == Status.NO_EMBRYO, frames)) or frames
    times = [each.captured.timestamp() for each in loaded if each.captured]
    if start.first_frame is not None:
        times = [start.first_frame]
    elif not times:
        return "its frames have no dates. Name it alone, and give --first-frame too"
    elif start.insemination > max(times):
        return None
    if (hours := (min(times) - start.insemination) / 3600) < 0:
        return f"its first frame is {-hours:.3g} hours earlier. Check the time and `timezone`"
    if hours > (limit := start.longest_lead_hours(embryo.name)):
        return f"its first frame is {hours:.0f} hours later; the limit is {limit}. Check the date"
    return "embryos that were loaded earlier have it. Name this one alone"
