"""The camera's folder, the log, the disk, the clock and the watcher."""

import os
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from edgecount.camera.listing import Root
from edgecount.domain.pictures import File
from edgecount.errors import DamagedLogError, EdgecountError
from edgecount.log import backups, embryos
from edgecount.log.connection import explained, reading
from edgecount.service.doctor import Result
from edgecount.service.health.assess import assess
from edgecount.settings import Settings

_ANSWER_SECONDS = 10
_CLOCK_TOLERANCE_SECONDS = 600
_REMOTE = ("nfs", "cifs", "smb", "fuse.sshfs", "9p")
_SET_THE_CLOCK = "Run `sudo timedatectl set-ntp true`, or set it with `timedatectl set-time`."


def check_surroundings(settings: Settings) -> Iterator[Result]:
    health = assess(settings)
    newest = None
    if folder := settings.folder or next(map(Path, health.watched_folders), None):
        visit = _Visit(folder)
        yield visit.result()
        newest = visit.newest
    else:
        yield Result("folder", "note", "None is set. Give one to check it.")
    yield _log(settings.db)
    if "disk" not in health.problems:
        yield Result("disk", "ok", f"{health.free_bytes / 1e9:.1f} GB are free beside the log.")
    yield _clock(newest)
    if "service" not in health.problems:
        state = "is running" if health.watching else "is not running"
        yield Result("service", "ok" if health.watching else "note", f"A watcher {state}.")
    for check, message in health.problems.items():
        if health.readable or check != "log":
            yield Result(check, "fail", message)


class _Visit:
    """Lists the folder on a thread of its own, because a share may never answer."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files = 0
        self._fault: str | None = None
        self._progress_at = time.monotonic()
        self.newest: File | None = None

    def result(self) -> Result:
        (thread := threading.Thread(target=self._visit, daemon=True)).start()
        while thread.is_alive():
            if time.monotonic() - self._progress_at > _ANSWER_SECONDS:
                self._fault = f"{self._folder} does not answer. Check its server and the network."
                break
            time.sleep(0.02)
        if self._fault:
            return Result("folder", "fail", self._fault)
        holding = f"{self._folder} holds {self._files:,} pictures and videos."
        return Result("folder", "ok" if self._files else "note", holding)

    def _visit(self) -> None:
        for listing in Root(self._folder).scan(self._cannot_list):
            self._progress_at = time.monotonic()
            self._files += len(listing.entries)
            newest = sorted(listing.entries, key=lambda entry: entry[2])[-1:]
            for file in listing.as_files(newest):
                if not self.newest or file.stamp.modified_ns > self.newest.stamp.modified_ns:
                    self.newest = file
        if self.newest and not os.access(self.newest.path, os.R_OK):
            self._fault = f"Cannot read {self.newest.path}. Let this user read the camera's files."

    def _cannot_list(self, folder: Path, error: OSError) -> None:
        self._fault = (
            f"Cannot read the folder {folder}: {error.strerror}. Mount its share, and let this "
            "user read it."
        )


def _log(path: Path) -> Result:
    nearest = next(filter(os.path.exists, (path.resolve(), *path.resolve().parents)))
    if (kind := _file_system(nearest)).startswith(_REMOTE):
        return Result("log", "fail", f"{path} is on a share ({kind}). Move it to a local disk.")
    if not os.access(nearest, os.R_OK | os.W_OK):
        remedy = "Join the group that owns it, or give --db another file."
        return Result("log", "fail", f"This user cannot use {nearest}. {remedy}")
    if not path.exists():
        return Result("log", "note", f"{path} will be made by the first `watch`.")
    try:
        with reading(path) as db, explained(path):
            if damage := backups.find_damage(db):
                raise DamagedLogError(path, damage)
            count = len(embryos.inseminations(db))
    except EdgecountError as error:
        return Result("log", "fail", str(error))
    return Result("log", "ok", f"{path} is sound, and holds {count:,} embryos.")


def _file_system(path: Path) -> str:
    device = path.stat().st_dev
    for line in Path("/proc/self/mountinfo").read_text(errors="replace").splitlines():
        if line.split()[2] == f"{os.major(device)}:{os.minor(device)}":
            return line.partition(" - ")[2].split()[0]
    return ""


def _clock(newest: File | None) -> Result:
    now = f"It is {time.strftime('%Y-%m-%d %H:%M %Z')} here"
    # A Jetson with no battery starts in the past.
    if time.time() < Path(__file__).stat().st_mtime - 24 * 3600:
        return Result("clock", "fail", f"{now}, before edgecount was installed. {_SET_THE_CLOCK}")
    ahead = newest.stamp.modified_ns / 1e9 - time.time() if newest else 0
    if newest and ahead > _CLOCK_TOLERANCE_SECONDS:
        cause = f"{now}, and {newest.path} is dated {ahead / 60:,.0f} minutes later."
        remedy = f"Set the camera's clock, or this one. {_SET_THE_CLOCK}"
        return Result("clock", "fail", f"{cause} {remedy}")
    with suppress(OSError, subprocess.TimeoutExpired):
        asked = ["timedatectl", "show", "--property=NTPSynchronized", "--value"]
        if subprocess.run(asked, capture_output=True, timeout=5).stdout.strip() == b"no":
            return Result("clock", "note", f"{now}, with no time server. {_SET_THE_CLOCK}")
    return Result("clock", "ok", f"{now}.")
