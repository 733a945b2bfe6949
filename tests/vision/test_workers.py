import os
import signal
import subprocess
import sys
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


def children(pid):
    listed = Path(f"/proc/{pid}/task/{pid}/children").read_text()
    return {int(child) for child in listed.split()}


def is_working(pid):
    """A worker starts its second thread once it has loaded its libraries."""
    return len(list(Path(f"/proc/{pid}/task").iterdir())) > 1


def plain(seen):
    found = [(x.circle, x.scores.tolist(), x.sketch, x.thumbnail) for x in seen.detections]
    return seen.status, seen.reason, seen.digest, found


@pytest.mark.parametrize("killed", [False, True])
def test_workers_change_no_answer_even_if_they_are_killed(dish, killed, monkeypatch):
    paths = [str(path) for path in sorted(dish.rglob("*.jpg"))]
    sources = [*paths, load(paths[0]), load("missing.jpg"), "missing.jpg"]
    model, sent = load_model(), []
    others = children(os.getpid())
    send = Connection.send
    monkeypatch.setattr(Connection, "send", lambda *call: sent.append(call) or send(*call))

    def backlog():
        while len(sent) < 40:
            yield from sources
        started = children(os.getpid()) - others
        assert started
        for worker in started if killed else ():
            os.kill(worker, signal.SIGKILL)
        yield from sources

    with CpuRunner(model) as runner:
        detector = Detector(model, runner)
        alone = list(map(plain, detector.detect(sources)))
        shared = list(map(plain, workers.detect(detector, backlog())))
    assert len(shared) > len(alone) and shared == alone * (len(shared) // len(alone))
    assert children(os.getpid()) == others


@pytest.mark.parametrize("working", [False, True])
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_workers_end_with_the_watcher(dish, lab, ending, working):
    for copy in range(100):
        (lab.root / f"copy{copy}").symlink_to(dish / "well2")
    command = [*COMMAND, "watch", str(lab.root), "--db", str(lab.db)]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as run:
        wait_until(lambda: any(is_working(pid) or not working for pid in children(run.pid)))
        # A terminal and systemd signal them all.
        (os.kill if ending == signal.SIGKILL else os.killpg)(run.pid, ending)
        messages = run.communicate(timeout=60)[1]  # It ends when the last worker has.
    assert run.returncode == (-ending if ending == signal.SIGKILL else 0)
    assert "Traceback" not in messages


UNGUARDED = """
import os, pathlib, signal, sys
from edgecount.model import load_model
from edgecount.vision import workers
from edgecount.vision.backends.cpu import CpuRunner
from edgecount.vision.detector import Detector

print("began", flush=True)
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
model = load_model()
detector, counted_here = Detector(model, CpuRunner(model)), []
here = detector.detect_here
detector.detect_here = lambda sources: counted_here.extend(sources) or here(sources)

results = workers.detect(detector, iter(lambda: sys.argv[1], None), is_backlog=True)
for count, _ in enumerate(results, 1):
    if count > len(counted_here):
        print("a worker answered")
        break
results.close()
print("children:", *pathlib.Path(f"/proc/self/task/{os.getpid()}/children").read_text().split())
print("blocked:", *(each.name for each in signal.pthread_sigmask(signal.SIG_BLOCK, [])))
"""


@pytest.mark.parametrize(
    "start", [["script.py"], ["-m", "script"], ["-"], ["-c", UNGUARDED]], ids=lambda start: start[0]
)
def test_a_program_needs_no_main_guard_and_is_left_as_it_was(dish, tmp_path, start):
    (tmp_path / "script.py").write_text(UNGUARDED)
    done = subprocess.run(
        [sys.executable, *start, dish / "well2" / "frame1.jpg"],
        input=UNGUARDED,
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == "began\na worker answered\nchildren:\nblocked: SIGTERM\n"


def test_a_worker_imports_nothing_from_the_working_folder(dish, tmp_path):
    (tmp_path / "script.py").write_text(UNGUARDED)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (elsewhere / "numpy.py").write_text("raise SystemExit('the wrong numpy')")
    command = [sys.executable, tmp_path / "script.py", dish / "well2" / "frame1.jpg"]
    done = subprocess.run(command, cwd=elsewhere, capture_output=True, text=True, timeout=120)
    assert done.stderr == "" and "a worker answered" in done.stdout
