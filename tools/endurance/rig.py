"""A simulated camera, and watchers in processes of their own."""

import json
import os
import random
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

import cv2

from edgecount.simulate.recording import SimulatedRecording

COMMAND = [sys.executable, "-m", "edgecount"]
INTERVAL_MINUTES = 5
_RECORDINGS = 2


class BrokenPromiseError(Exception):
    pass


class UnavailableError(Exception):
    """This machine cannot run the trial."""


def require(condition: object, failure: str) -> None:
    if not condition:
        raise BrokenPromiseError(failure)


@cache
def _pictures(seed: int, frames: int) -> list[bytes]:
    hours = frames * INTERVAL_MINUTES / 60
    divisions = tuple(min(hours, 72) * share for share in (0.35, 0.5, 0.55, 0.75))
    recording = SimulatedRecording(seed, INTERVAL_MINUTES, divisions, hours)
    return [cv2.imencode(".jpg", frame)[1].tobytes() for frame in recording.frames()][:frames]


def shots(wells: int, frames: int) -> Iterator[tuple[str, bytes]]:
    """Each well in turn. Wells share recordings, but no two files are the same."""
    films = [_pictures(8 + each, frames) for each in range(min(wells, _RECORDINGS))]
    for frame in range(frames):
        for well in range(wells):
            unique = made_unique(films[well % len(films)][frame], well)
            yield f"dish{well // 16 + 1}/well{well % 16 + 1}/frame{frame + 1}.jpg", unique


def made_unique(picture: bytes, mark: int) -> bytes:
    """Decoders ignore what follows a picture's end."""
    return picture + b"%d" % mark


def wait_until(condition: Callable[[], object], seconds: float, failure: str) -> float:
    """Returns how long it took."""
    began = time.monotonic()
    while not condition():
        require(time.monotonic() - began < seconds, failure)
        time.sleep(0.05)
    return time.monotonic() - began


class Rig:
    def __init__(self, folder: Path, short: bool, seed: int) -> None:
        self.folder, self.short, self.random = folder, short, random.Random(seed)
        self.root, self.log = folder / "frames", folder / "log.db"
        self.root.mkdir()
        self._messages = folder / "messages.txt"
        (folder / "none.toml").touch()
        own = {key: value for key, value in os.environ.items() if not key.startswith("EDGECOUNT_")}
        self.environment = own | {"EDGECOUNT_CONFIG": str(folder / "none.toml")}

    def save(self, name: str, picture: bytes, root: Path | None = None) -> None:
        path = (root or self.root) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(picture)

    def run(self, *arguments: object, log: Path | None = None) -> str:
        command = [*COMMAND, *map(str, arguments), "--db", str(log or self.log)]
        done = subprocess.run(command, capture_output=True, text=True, env=self.environment)
        require(done.returncode in (0, 3), done.stderr)
        return done.stdout

    @contextmanager
    def watcher(self, *options: object, wait: bool = True) -> Iterator[subprocess.Popen[bytes]]:
        """Run as systemd runs it. If `wait`, it is ready. It is killed at the end."""
        address = f"edgecount-endure-{os.urandom(8).hex()}"
        arguments = ["watch", self.root, "--db", self.log, "--interval", INTERVAL_MINUTES, *options]
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.bind(f"\0{address}")
            systemd.settimeout(1800)
            with self._messages.open("w") as messages:
                process = subprocess.Popen(
                    [*COMMAND, *map(str, arguments)],
                    stderr=messages,
                    env=self.environment | {"NOTIFY_SOCKET": f"@{address}"},
                )
            try:
                while wait and (told := systemd.recv(4096)) != b"READY=1":
                    require(told != b"STOPPING=1", "the watcher did not start")
                yield process
            finally:
                ended = process.poll()
                process.kill()
                process.wait()
                require(ended in (None, 0, -signal.SIGKILL), f"the watcher failed: {self.said}")

    @property
    def said(self) -> str:
        return self._messages.read_text()

    def problems(self) -> list[str]:
        health = json.loads(self.run("status", "--health", "--json"))["health"]
        return [each["check"] for each in health["problems"]]

    def ask(self, query: str, log: Path | None = None) -> object:
        mode = "rw" if log else "ro"  # A copy may have a journal to roll back.
        with closing(sqlite3.connect(f"{(log or self.log).as_uri()}?mode={mode}", uri=True)) as db:
            return db.execute(query).fetchone()[0]

    def logged(self, log: Path | None = None) -> int:
        with suppress(sqlite3.OperationalError):  # There is no log yet.
            return int(str(self.ask("SELECT coalesce(sum(frames), 0) FROM embryos", log)))
        return 0

    def until_logged(self, frames: int, seconds: float = 300) -> float:
        failure = f"{frames} frames were not logged within {seconds} s"
        return wait_until(lambda: self.logged() == frames, seconds, failure)

    def require_sound(self, log: Path | None = None) -> None:
        verdict = self.ask("PRAGMA integrity_check", log)
        require(verdict == "ok", f"the log is damaged: {verdict}")

    def require_as_undisturbed(self) -> None:
        """After catching up."""
        other = self.folder / "undisturbed.db"
        outcomes = []
        for log in (self.log, other):
            self.run("watch", self.root, "--once", "--interval", INTERVAL_MINUTES, log=log)
            tables = [self.run("export", "--table", x, log=log) for x in ("timings", "frames")]
            rows = [self.ask(f"SELECT count(*) FROM {x}", log) for x in ("pictures", "thumbnails")]
            outcomes.append((tables, rows))
        self.require_sound()
        require(outcomes[0] == outcomes[1], "the log differs from that of an undisturbed run")
