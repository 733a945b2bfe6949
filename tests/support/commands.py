"""Runs edgecount as a user does, in a process of its own."""

import json
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

COMMAND = [sys.executable, "-m", "edgecount"]


def run(*arguments, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options
    )


def succeed(*arguments, **options):
    result = run(*arguments, **options)
    assert result.returncode == 0, result.stderr
    assert "Traceback" not in result.stderr
    return result


def refusal(*arguments, **options):
    """The one line that explains a failure."""
    result = run(*arguments, **options)
    assert result.returncode != 0
    assert result.stdout == ""
    assert "Traceback" not in result.stderr
    *earlier, last = result.stderr.splitlines()
    assert all(line.startswith(("Using ", "Usage: ", "Try ")) for line in earlier if line)
    return last


def watch_once(folder, db, *options):
    return succeed("watch", folder, "--once", "--db", db, *(options or ("--interval", 15)))


def exported(db, table="timings"):
    return json.loads(succeed("export", "--db", db, "--format", "json", "--table", table).stdout)


def both_tables(db):
    return exported(db), exported(db, "frames")


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)


@contextmanager
def watching(folder, db, *options):
    """A live watcher that has caught up. It must end cleanly on SIGTERM."""
    arguments = ["watch", str(folder), "--interval", "15", "--db", str(db), *map(str, options)]
    with subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any(line.startswith("Watching") for line in process.stderr)
            yield process
            process.send_signal(signal.SIGTERM)
            assert process.wait(30) == 0, process.stderr.read()
        finally:
            process.kill()
