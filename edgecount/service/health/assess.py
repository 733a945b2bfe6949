"""The checks that monitoring sees. None touches the camera's folder, which may hang."""

import shutil
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from edgecount.errors import LogError
from edgecount.log import Database, backups, queries, recordings, results
from edgecount.log.connection import is_being_written, reading
from edgecount.service.health import state as watcher_state
from edgecount.service.health.state import WatcherState
from edgecount.settings import Settings

CHECKS = ("service", "log", "folder", "camera", "backlog", "disk", "gpu", "reports", "backup")
_MISSED_FRAMES, _SCAN_DELAY_SECONDS = 3, 10
_ASSUMED_INTERVAL_MINUTES = 20
_BACKLOG_FILES, _BACKLOG_SECONDS = 1000, 120
_SPOILT_PICTURES = 5
_OLDEST_BACKUP_HOURS = 72


@dataclass
class Health:
    watching: bool | None  # None where this user may not ask
    free_bytes: int
    backend: str | None = None
    waiting: int | None = None
    quiet_seconds: float | None = None
    backup_age_seconds: float | None = None
    problems: dict[str, str] = field(default_factory=dict)  # by check: the cause and the remedy
    readable: bool = True  # the log
    watched_folders: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, object]:
        figures = "backend", "waiting", "quiet_seconds", "free_bytes", "backup_age_seconds"
        problems = [{"check": check, "message": text} for check, text in self.problems.items()]
        return {"ok": not problems, "problems": problems} | {x: getattr(self, x) for x in figures}


def assess(settings: Settings) -> Health:
    log = settings.db
    # Twice, because a watcher may start or end in between.
    watching, state = is_being_written(log), watcher_state.read(log)
    disk = shutil.disk_usage(next(filter(Path.exists, log.resolve().parents)))
    health = Health(watching or is_being_written(log), disk.free)
    is_running = health.watching is not False and not state.ended
    problems, quiet_limit, spoilt = dict[str, str](), _quiet_limit(settings, None), False
    try:
        with reading(log) as db:
            quiet_limit = _quiet_limit(settings, queries.latest_interval_minutes(db))
            problems |= _of_frozen(db, quiet_limit, is_running and state.follows)
            spoilt = queries.latest_are_unreadable(db, _SPOILT_PICTURES)
            health.watched_folders = recordings.roots(db)
    except LogError as error:
        problems["log"], health.readable = str(error), False
    if is_running:
        health.backend, health.waiting = state.backend, state.waiting
        health.quiet_seconds = state.quiet_seconds
        if spoilt and state.follows:
            problems["camera"] = (
                f"The last {_SPOILT_PICTURES} pictures cannot be read. Check the camera's disk, "
                "and its files' permissions."
            )
        problems |= _of_running(state, quiet_limit) | state.faults
    elif death := _cause_of_death(state):
        problems["service"] = death
    if health.free_bytes < settings.low_disk_gb * 1e9:
        problems["disk"] = (
            f"The log's disk has {health.free_bytes / 1e9:.2f} GB left. Free some space, as by "
            "moving backups elsewhere."
        )
    with suppress(OSError, IndexError):
        newest = backups.series(backups.usual_folder(log), log)[-1]
        health.backup_age_seconds = round(time.time() - newest.stat().st_mtime)
    if state.service_since:
        age = health.backup_age_seconds
        hours = (time.time() - state.service_since if age is None else age) / 3600
        if hours > _OLDEST_BACKUP_HOURS:
            problems["backup"] = (
                f"There has been no backup for {hours:.0f} h. Run `edgecount backup`."
            )
    health.problems = {check: problems[check] for check in CHECKS if check in problems}
    return health


def _of_frozen(db: Database, quiet_limit: float, is_followed: bool) -> dict[str, str]:
    """Only embryos that are still being filmed count. While a watcher follows the camera, its
    newest picture is the present, whatever its clock says."""
    written = queries.latest_file_times(db)
    now = max(written.values(), default=0) if is_followed else time.time()
    filmed = [each for each, at in written.items() if abs(now - at) <= quiet_limit]
    frozen = [each for each in filmed if queries.latest_are_repeated(db, each, _MISSED_FRAMES)]
    if not frozen:
        return {}
    name, others = results.embryos(db, frozen[:1])[0].name, len(frozen) - 1
    return {
        "camera": f"The camera seems frozen: it keeps saving the same picture of {name}"
        f"{f' and {others} more' * bool(others)}. Restart it, or the program that saves them."
    }


def _cause_of_death(state: WatcherState) -> str | None:
    had_started = state.follows and state.backend
    if not state.service_since and not (had_started and (state.failure or not state.ended)):
        return None
    if state.failure:
        return f"The watcher has failed: {state.failure}"
    how = "has been stopped" if state.ended else "was killed, crashed or lost power"
    remedy = "Run `sudo systemctl start edgecount`" if state.service_since else "Start it again"
    return f"The watcher {how}. {remedy}."


def _of_running(state: WatcherState, quiet_limit: float) -> dict[str, str]:
    problems = {}
    if stalled := state.stalled_seconds:
        problems["service"] = describe_stall(stalled, state.doing)
    busy = time.monotonic() - state.busy_since if state.busy_since else 0
    if state.waiting > _BACKLOG_FILES or (state.waiting and busy > _BACKLOG_SECONDS):
        problems["backlog"] = (
            f"About {state.waiting:,} files wait to be counted, so times may be old. If that does "
            "not fall, run `edgecount doctor`."
        )
    if state.follows and (quiet := state.quiet_seconds or 0) > quiet_limit:
        problems["camera"] = (
            f"The camera has saved no picture for {_duration(quiet)}. If it should be filming, "
            "check it, and that its share is mounted."
        )
    return problems


def describe_stall(seconds: float, doing: str) -> str:
    return (
        f"The watcher has been stuck for {_duration(seconds)} while {doing}. Check that any share "
        "that it uses answers; it carries on when that does."
    )


def _quiet_limit(settings: Settings, logged_interval: float | None) -> float:
    if settings.quiet_minutes:
        return settings.quiet_minutes * 60
    minutes = settings.interval or logged_interval or _ASSUMED_INTERVAL_MINUTES
    return _MISSED_FRAMES * minutes * 60 + _SCAN_DELAY_SECONDS


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.0f} h"
