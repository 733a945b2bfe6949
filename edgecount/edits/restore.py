"""Puts a backup in the log's place, with the erasures and the work that have come since."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from edgecount.edits.carry_over import CarryOver
from edgecount.edits.remove_erased import remove_all_erased
from edgecount.errors import LogError, PassingLogError
from edgecount.log import Database, backups, erased, kept_erasures, later_work, recordings
from edgecount.log.connection import explained, reading
from edgecount.log.later_work import Entry

logger = logging.getLogger(__name__)

_IDS_SINCE_A_BACKUP = 10_000  # assumed where the log cannot say

_Result = TypeVar("_Result")
_Dropped = tuple[str, str]  # the name of an embryo or a dish, and what was entered for it


def restore(backup: Path | None, log: Path, discard_later: bool) -> None:
    """Until the last step, only a draft changes."""
    backup = backups.chosen(backup, log)
    with backups.restoring(backup, log) as db:
        highest_id = erased.highest_id(db)
        with db.atomic():
            _keep_erasures(db, backup, log, highest_id)
            gone = remove_all_erased(db)
        try:
            with reading(log) as old:
                dropped = list(_later_work(old, db, log, highest_id, discard_later))
        except PassingLogError:
            raise
        except LogError as error:
            logger.warning(
                "The log that this replaces %s, so corrections, splits, merges, labels and starts "
                "made since the backup cannot be carried over or listed. Enter them again.",
                f"cannot be read ({error.__cause__ or error})" if log.exists() else "is missing",
            )
        else:
            for name, words in sorted(dropped, key=lambda each: each[0]):
                logger.warning("Not carried over, for %s: %s.", name, words)
        if gone:
            logger.info("Embryos in the backup that were erased since, and stay so: %d.", gone)
    logger.info(
        "Restored %s. `watch` will log later frames that are still in the camera's folder.", backup
    )


def _keep_erasures(db: Database, backup: Path, log: Path, highest_id: int) -> None:
    """From every place that may know of one."""
    newest = (
        x for folder in (backup.parent, backups.usual_folder(log)) for x in _last(folder, log)
    )
    for source in (*newest, kept_erasures.path_for(log)):
        with suppress(LogError), reading(source) as other:
            erased.copy(other, db)
    # Anonymous reports name embryos by their ids, and later ones will be logged in another order.
    last_id = highest_id + _IDS_SINCE_A_BACKUP
    with suppress(LogError), reading(log) as old:
        erased.copy(old, db)
        last_id = erased.highest_id(old)
    erased.retire_id(db, last_id)


def _last(folder: Path, log: Path) -> list[Path]:
    return backups.series(folder, log)[-1:]


def _later_work(
    old: Database, db: Database, log: Path, highest_id: int, discard: bool
) -> Iterator[_Dropped]:
    """Carries it over, unless told to discard it. Gives what is dropped."""
    carry, entries = CarryOver(old, db, highest_id), later_work.entries(old, db)
    _attempt(db, log, carry.moves)
    lost, count = entries, 0
    if not discard:
        lost, count = [], len(entries) + len(later_work.new_starts(old, db))
        _attempt(db, log, carry.intervals)
        _attempt(db, log, carry.starts)
        for own in _by_link(old, entries):
            left = _attempt(db, log, partial(carry.entries, own))
            lost += own if left is None else left
    yield from (later_work.in_words(old, each) for each in lost)
    for start in (starts := later_work.new_starts(old, db)):
        yield start.name, f"the start of {start}"
    for start in later_work.new_starts(db, old):
        yield start.name, f"the removal of the start of {start}"
    for name, _ in later_work.changed_intervals(old, db):
        yield name, "the change of its interval"
    for name, label in later_work.removed_labels(old, db):
        yield name, f"the removal of the label {label!r}"
    if (count := count - len(lost) - len(starts)) > 0:
        logger.info("Corrections, splits, merges, labels and starts carried over: %d.", count)


def _by_link(old: Database, entries: Sequence[Entry]) -> list[list[Entry]]:
    found = defaultdict(list)
    for each in entries:
        found[recordings.linked(old, each.recording_id)[0].id].append(each)
    return [found[each] for each in sorted(found)]


def _attempt(db: Database, log: Path, step: Callable[[], _Result]) -> _Result | None:
    """Damage to one part of the old log need not cost the rest."""
    try:
        with explained(log), db.atomic():
            return step()
    except PassingLogError:
        raise
    except LogError as error:
        logger.warning("Part of %s cannot be read: %s.", log, error.__cause__)
        return None
