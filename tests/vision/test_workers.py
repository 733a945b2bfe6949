import multiprocessing
import os
import signal
import subprocess
from multiprocessing.connection import Connection
from pathlib import Path

import pytest
from commands import COMMAND, wait_until

from edgecount.camera.formats.still import load
from edgecount.model import load_model
from edgecount.vision import workers
from edgecount.vision.backends.cpu import CpuRunner
from edgecount.vision.detector import Detector

pytestmark = pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="it needs two cores")


def plain(seen):
    scores = None if seen.scores is None else seen.scores.tolist()
    return seen.status, seen.reason, seen.digest, seen.circle, scores, seen.sketch


@pytest.mark.parametrize("killed", [False, True])
def test_helpers_change_no_answer_even_if_they_are_killed(dish, killed, monkeypatch):
    paths = [str(path) for path in sorted(dish.rglob("*.jpg"))]
    sources = [*paths, load(paths[0]), load("missing.jpg"), "missing.jpg"]
    model, sent = load_model(), []
    send = Connection.send
    monkeypatch.setattr(Connection, "send", lambda *call: sent.append(call) or send(*call))

    def backlog():
        while len(sent) < 40:
            yield from sources
        for helper in multiprocessing.active_children() if killed else ():
            helper.kill()
        yield from sources

    with CpuRunner(model) as runner:
        detector = Detector(model, runner)
        alone = list(map(plain, detector.detect(sources)))
        shared = list(map(plain, workers.detect(detector, backlog())))
    assert len(shared) > len(alone) and shared == alone * (len(shared) // len(alone))
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_helpers_end_with_the_watcher(dish, lab, ending):
    for copy in range(100):
        (lab.root / f"copy{copy}").symlink_to(dish / "well2")
    command = [*COMMAND, "watch", str(lab.root), "--db", str(lab.db)]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as run:
        children = Path(f"/proc/{run.pid}/task/{run.pid}/children")
        wait_until(lambda: len(children.read_text().split()) > 1)
        # A terminal and systemd signal them all.
        (os.kill if ending == signal.SIGKILL else os.killpg)(run.pid, ending)
        messages = run.communicate(timeout=60)[1]  # It ends when the last helper has.
    assert run.returncode == (-ending if ending == signal.SIGKILL else 0)
    assert "Traceback" not in messages or ending == signal.SIGKILL
