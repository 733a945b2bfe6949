"""Shares a backlog among processes, because Python's lock keeps threads from using every core.

A process pool will not do: it waits for ever if a worker is killed while it answers.
"""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from itertools import chain, islice
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from queue import SimpleQueue

from edgecount.camera.formats.still import Decoded
from edgecount.domain.pictures import Content
from edgecount.errors import EdgecountError
from edgecount.model import Model
from edgecount.vision.backends.cpu import CpuRunner
from edgecount.vision.detector import Detector

BACKLOG = 100  # pictures; for fewer, a process would take longer to start than it saves
_MOST_HELPERS = 5  # each takes about 100 MB
_SHARE = 16  # pictures
_SHARES_IN_HAND = 3  # enough to keep a helper busy during a commit


@dataclass
class _Share:
    sources: list[str | Decoded]
    helper: "_Helper | None" = None  # until it has answered, or died
    seen: list[Content] | None = None


class _Helper:
    def __init__(self, model: Model) -> None:
        # A fork would inherit the log's lock, and the locks of other threads.
        context = multiprocessing.get_context("spawn")
        self._pipe, its_end = context.Pipe()
        self._process = context.Process(target=_help, args=(its_end, model), daemon=True)
        self._in_hand: deque[_Share] = deque()
        self._ready = False
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [])
        try:
            resource_tracker.ensure_running()  # Starting it unblocks signals.
            # The helper inherits this, so Ctrl-C reaches only the process that knows how to stop.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, *before])
            self._process.start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
            its_end.close()

    def offer(self, share: _Share) -> bool:
        self.listen(0)
        if taken := self._ready and len(self._in_hand) < _SHARES_IN_HAND:
            share.helper = self
            self._in_hand.append(share)
            with suppress(OSError):  # Listening will show that it has died.
                self._pipe.send(share.sources)
        return taken

    def listen(self, seconds: float | None) -> None:
        try:
            while self._pipe.poll(seconds):
                if seen := self._pipe.recv():
                    share = self._in_hand.popleft()
                    share.helper, share.seen = None, seen
                self._ready, seconds = True, 0
        except (EOFError, OSError):
            self._ready = False
            while self._in_hand:
                self._in_hand.pop().helper = None

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def detect(
    detector: Detector, sources: Iterable[str | Decoded], is_backlog: bool = False
) -> Iterator[Content]:
    """As `detector.detect`. A GPU is not shared, because it belongs to one thread."""
    count = min(len(os.sched_getaffinity(0)) - 1, _MOST_HELPERS)
    rest = iter(sources)
    alone = not count or not isinstance(detector.runner, CpuRunner)
    if alone or not is_backlog:
        yield from detector.detect(rest if alone else islice(rest, BACKLOG))
    shares = map(_Share, iter(lambda: list(islice(rest, _SHARE)), []))
    if first := next(shares, None):
        with ExitStack() as stack:
            helpers = [stack.enter_context(closing(_Helper(detector.model))) for _ in range(count)]
            yield from _share_out(detector, chain([first], shares), helpers)


def _share_out(
    detector: Detector, shares: Iterator[_Share], helpers: list[_Helper]
) -> Iterator[Content]:
    """This process takes a share whenever the helpers cannot, and any that a dead one had."""
    queue: deque[_Share] = deque()

    def finish() -> list[Content]:
        share = queue.popleft()
        while share.helper:
            share.helper.listen(None)
        return share.seen or detector.detect_here(share.sources)

    for share in shares:
        if not any(helper.offer(share) for helper in helpers):
            share.seen = detector.detect_here(share.sources)
        queue.append(share)
        while queue and (not queue[0].helper or len(queue) > 2 * _SHARES_IN_HAND * len(helpers)):
            yield from finish()
    while queue:
        yield from finish()


def _help(pipe: Connection, model: Model) -> None:
    waiting: SimpleQueue[list[str | Decoded]] = SimpleQueue()

    def receive() -> None:
        """Always, so that the two processes never both wait to send."""
        with suppress(EOFError, OSError):
            while True:
                waiting.put(pipe.recv())
        os._exit(0)

    threading.Thread(target=receive, daemon=True).start()
    # The watcher meets any fault itself when it takes the share back, and reports it.
    with suppress(EdgecountError, OSError):
        detector = Detector(model, CpuRunner(model))
        pipe.send([])
        while True:
            pipe.send(detector.detect_here(waiting.get()))
