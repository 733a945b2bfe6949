"""A live watcher whose waits are shortened, and that faults can be done to."""

import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress

from commands import run, wait_until

from edgecount.errors import LogError

_START = """
import os, time
import edgecount.service.health.state as state
state.STALL_SECONDS = {stall}
import edgecount.service.supervisor as supervisor, edgecount.service.heartbeat as heartbeat
import edgecount.service.watcher as watcher
watcher.SCAN_SECONDS = watcher._LONGEST_SCAN_SECONDS = supervisor._RETRY_SECONDS = 0.3
heartbeat._TICK_SECONDS, heartbeat._STUCK_STOP_SECONDS = 0.1, {stall}
{prelude}
from edgecount.cli.app import main
main()
"""


class Running:
    def __init__(self, lab, process, messages, systemd):
        self.lab, self.process, self._messages, self._systemd = lab, process, messages, systemd

    @property
    def said(self):
        return self._messages.read_text()

    def until_said(self, text):
        wait_until(lambda: text in self.said or self.process.poll() is not None)
        assert text in self.said

    def until_logged(self, frames):
        def logged():
            assert self.process.poll() is None, self.said
            with suppress(LogError):
                return len(self.lab.frames()) == frames

        wait_until(logged)

    def told_systemd(self):
        """Since it was last asked."""
        lines = []
        with suppress(BlockingIOError):
            while True:
                lines += self._systemd.recv(4096, socket.MSG_DONTWAIT).decode().split("\n")
        return lines

    def stop(self):
        self.process.terminate()
        assert self.process.wait(60) == 0, self.said
        assert "Traceback" not in self.said


@contextmanager
def running(lab, *options, service=False, prelude="", stall=30):
    messages, address = lab.db.with_name("messages.txt"), f"edgecount-test-{os.urandom(8).hex()}"
    command = [sys.executable, "-c", _START.format(stall=stall, prelude=prelude), "watch"]
    command += map(str, [lab.root, "--db", lab.db, "--backend", "cpu", *options])
    environment = os.environ | ({"NOTIFY_SOCKET": f"@{address}"} if service else {})
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd, messages.open("w") as file:
        systemd.bind(f"\0{address}")
        with subprocess.Popen(command, stderr=file, env=environment) as process:
            try:
                yield Running(lab, process, messages, systemd)
            finally:
                process.kill()


def problems(db, **settings):
    """By check. The exit code must agree."""
    named = {f"EDGECOUNT_{key.upper()}": str(value) for key, value in settings.items()}
    result = run("status", "--db", db, "--health", "--json", env=os.environ | named)
    found = json.loads(result.stdout)["health"]["problems"]
    assert result.returncode == (3 if found else 0), result.stderr
    return {each["check"]: each["message"] for each in found}
