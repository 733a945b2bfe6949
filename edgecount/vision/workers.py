"""Spreads a backlog over processes, because Python's lock keeps threads from using every core.

A pool, loky's included, will not do: it waits for ever if a worker is killed while it answers, and
its workers outlive a parent that is killed. multiprocessing would run the user's script again.
"""

import os
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from itertools import chain, islice
from multiprocessing.connection import Connection, Pipe
from queue import SimpleQueue

from edgecount.camera.formats.decoded import Decoded
from edgecount.domain.pictures import Content
from edgecount.errors import EdgecountError
from edgecount.model import Model
from edgecount.vision.backends.cpu import CpuRunner
from edgecount.vision.detector import Detector

BACKLOG = 100  # pictures; for fewer, a process would take longer to start than it saves
_MOST_WORKERS = 5  # each takes about 100 MB
_BATCH_SIZE = 16  # pictures
_BATCHES_IN_HAND = 3  # enough to keep a worker busy during a commit
# It takes the parent's import path, so that both run the same code.
_PROGRAM = f"import sys; sys.path = sys.argv[2:]; import {__name__} as w; w._work(int(sys.argv[1]))"


@dataclass
class _Batch:
    sources: list[str | Decoded]
    worker: "_Worker | None" = None  # until it has answered, or died
    seen: list[Content] | None = None


class _Worker:
    def __init__(self, model: Model) -> None:
        self._in_hand: deque[_Batch] = deque()
        self._ready = False
        self._pipe, its_end = Pipe()
        with its_end:
            self._process = _start(its_end.fileno())
        self._send(model)

    def offer(self, batch: _Batch) -> bool:
        self.listen(0)
        if taken := self._ready and len(self._in_hand) < _BATCHES_IN_HAND:
            batch.worker = self
            self._in_hand.append(batch)
            self._send(batch.sources)
        return taken

    def listen(self, seconds: float | None) -> None:
        try:
            while self._pipe.poll(seconds):
                if seen := self._pipe.recv():
                    batch = self._in_hand.popleft()
                    batch.worker, batch.seen = None, seen
                self._ready, seconds = True, 0
        except (EOFError, OSError):
            self._ready = False
            while self._in_hand:
                self._in_hand.pop().worker = None

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._pipe.close()

    def _send(self, message: object) -> None:
        with suppress(OSError):  # Listening will show that it has died.
            self._pipe.send(message)


def _start(descriptor: int) -> subprocess.Popen[bytes]:
    """A new Python, because a fork would inherit the log's lock and the locks of other threads."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [])
    try:
        # The worker inherits this, so Ctrl-C reaches only the process that knows how to stop.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        return subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, str(descriptor), *sys.path],
            stdin=subprocess.DEVNULL,
            pass_fds=[descriptor],
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # Each worker has one core.
        )
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def detect(
    detector: Detector, sources: Iterable[str | Decoded], is_backlog: bool = False
) -> Iterator[Content]:
    """As `detector.detect`. A GPU is not shared, because it belongs to one thread."""
    count = min(len(os.sched_getaffinity(0)) - 1, _MOST_WORKERS)
    rest = iter(sources)
    alone = not count or not isinstance(detector.runner, CpuRunner)
    if alone or not is_backlog:
        yield from detector.detect(rest if alone else islice(rest, BACKLOG))
    batches = map(_Batch, iter(lambda: list(islice(rest, _BATCH_SIZE)), []))
    if first := next(batches, None):
        with ExitStack() as stack:
            workers = [stack.enter_context(closing(_Worker(detector.model))) for _ in range(count)]
            yield from _distribute(detector, chain([first], batches), workers)


def _distribute(
    detector: Detector, batches: Iterator[_Batch], workers: list[_Worker]
) -> Iterator[Content]:
    """This process takes a batch whenever the workers cannot, and any that a dead one had."""
    queue: deque[_Batch] = deque()

    def finish() -> list[Content]:
        batch = queue.popleft()
        while batch.worker:
            batch.worker.listen(None)
        return batch.seen or detector.detect_here(batch.sources)

    for batch in batches:
        if not any(worker.offer(batch) for worker in workers):
            batch.seen = detector.detect_here(batch.sources)
        queue.append(batch)
        while queue and (not queue[0].worker or len(queue) > 2 * _BATCHES_IN_HAND * len(workers)):
            yield from finish()
    while queue:
        yield from finish()


def _work(descriptor: int) -> None:
    pipe = Connection(descriptor)
    waiting: SimpleQueue[list[str | Decoded]] = SimpleQueue()

    def receive() -> None:
        """Always, so that the two processes never both wait to send."""
        with suppress(EOFError, OSError):
            while True:
                waiting.put(pipe.recv())
        os._exit(0)

    # The parent meets any fault itself when it takes the batch back, and reports it.
    with suppress(EdgecountError, EOFError, OSError):
        model = pipe.recv()
        threading.Thread(target=receive, daemon=True).start()
        detector = Detector(model, CpuRunner(model))
        pipe.send([])  # It is ready.
        while True:
            pipe.send(detector.detect_here(waiting.get()))
