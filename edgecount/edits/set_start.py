"""Records an insemination time for an embryo or a dish, before or after its frames arrive."""

import logging

from sqlite_utils import Database

from edgecount.camera.times.dates import CLOCK_WAS_SET, find_time, settle
from edgecount.camera.times.summer_time import unambiguous_utc
from edgecount.errors import EditError
from edgecount.ingest.refresh import Solver
from edgecount.ingest.time_zero import OWN_HOURS, SHARED_HOURS, is_held, names_that_reach
from edgecount.log import embryos, queries, starts, timelines
from edgecount.log.queries import Row
from edgecount.log.starts import Start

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


def set_start(db: Database, solver: Solver, start: Start) -> list[str]:
    """Returns the embryos that now count from it."""
    if start.first_frame is not None:
        path = timelines.first_timed_path(db, queries.embryo(db, start.name)["id"])
        start = start._replace(first_path=path)
    before = queries.inseminations(db)
    starts.add(db, start)
    reached = _solve_reached(db, solver, start.name)
    given = [row["name"] for row in reached if row["insemination"] == start.insemination]
    others = [row for row in reached if row["name"] not in given]
    faults = {row["name"]: fault for row in others if (fault := _fault(db, row, start))}
    if faults and not given:
        name, fault = faults.popitem()
        raise EditError(f"{name} cannot count from that time: {fault}.")
    for name, fault in faults.items():
        logger.warning("%s does not count from that time: %s.", name, fault)
    for row in reached:
        if (old := before[row["name"]]) and old != row["insemination"]:
            hours = (start.insemination - old) / 3600
            logger.warning("The start of %s has moved by %+.4g hours.", row["name"], hours)
    if given:
        # One that this replaces must not be left for the next embryo in the well.
        after = queries.inseminations(db)
        for each in starts.everything(db):
            displaced = is_held(each, before) and not is_held(each, after)
            if displaced or _was_passed_over(each, start, after):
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
    return given


def _was_passed_over(old: Start, new: Start, embryos: dict[str, float | None]) -> bool:
    return old.name == new.name and not is_held(old, embryos)


def clear_start(db: Database, solver: Solver, name: str) -> None:
    if not (own := starts.named(db, [name])):
        raise EditError(f"No start was set for {name!r}. Give the name that it was set for.")
    for each in own:
        starts.remove(db, each)
    _solve_reached(db, solver, name)


def _solve_reached(db: Database, solver: Solver, name: str) -> list[Row]:
    def reached() -> list[Row]:
        rows = sorted(queries.embryos(db), key=lambda row: row["id"])
        return [row for row in rows if name in names_that_reach(row["name"])]

    for first_id in sorted({row["follows"] or row["id"] for row in reached()}):
        solver.solve(embryos.with_id(db, first_id))
    return reached()


def _fault(db: Database, row: Row, start: Start) -> str | None:
    """None for an embryo that had left the well by then."""
    if not row["time_source"]:
        return "it has no capture times. Give `watch` --interval or a time file first"
    first, last = timelines.captured_span(db, row["id"])
    if start.first_frame is not None:
        first = last = start.first_frame
    if first is None or last is None:
        return "its frames have no dates. Name it alone, and give --first-frame too"
    if start.insemination > last and start.first_frame is None:
        return None
    if (hours := (first - start.insemination) / 3600) < 0:
        return f"its first frame is {-hours:.3g} hours earlier. Check the time and `timezone`"
    limit = OWN_HOURS if row["name"] == start.name else SHARED_HOURS
    if hours > limit:
        return (
            f"its first frame is {hours:.0f} hours later, and the limit is {limit}. Check the date"
        )
    return "embryos that were loaded earlier have it. Name this one alone"
