"""Shares a backlog among processes, because Python's lock keeps threads from using every core."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from itertools import chain, islice

from edgecount.counter import Counter
from edgecount.inference.cpu import CpuRunner
from edgecount.intake.decode import Picture
from edgecount.model import Model
from edgecount.records import Observation

_BACKLOG = 100  # pictures; for fewer, a process would take longer to start than it saves
_MOST_HELPERS = 5  # each takes about 100 MB
_SHARE = 8  # pictures
_SHARES_IN_HAND = 6  # enough to keep a helper busy during a commit

_Share = list[str | Picture]
_counter: Counter  # a helper's own


def observe(counter: Counter, sources: Iterable[str | Picture]) -> Iterator[Observation]:
    """As `counter.observe`. A GPU is not shared, because it belongs to one thread."""
    helpers = min(len(os.sched_getaffinity(0)) - 1, _MOST_HELPERS)
    rest = iter(sources)
    alone = not helpers or not isinstance(counter.runner, CpuRunner)
    yield from counter.observe(rest if alone else islice(rest, _BACKLOG))
    shares = iter(lambda: list(islice(rest, _SHARE)), [])
    if first := next(shares, None):
        with _helpers(counter.model, helpers) as (pool, started):
            yield from _share_out(counter, chain([first], shares), pool, started, helpers)


def _share_out(
    counter: Counter,
    shares: Iterator[_Share],
    pool: ProcessPoolExecutor,
    started: Future[int],
    helpers: int,
) -> Iterator[Observation]:
    """This process takes a share itself whenever the helpers have their hands full."""
    queue: deque[tuple[_Share, Future[list[Observation]]]] = deque()
    in_hand = helpers * _SHARES_IN_HAND

    def finish() -> list[Observation]:
        share, result = queue.popleft()
        try:
            return result.result()
        except BrokenProcessPool:  # A helper was killed, which loses nothing.
            return counter.observe_here(share)

    for share in shares:
        result = None
        if started.done() and sum(not each.done() for _, each in queue) < in_hand:
            with suppress(BrokenProcessPool):
                result = pool.submit(_observe, share)
        if result is None:
            result = Future()
            result.set_result(counter.observe_here(share))
        queue.append((share, result))
        while queue and (queue[0][1].done() or len(queue) > 2 * in_hand):
            yield from finish()
    while queue:
        yield from finish()


@contextmanager
def _helpers(model: Model, count: int) -> Iterator[tuple[ProcessPoolExecutor, Future[int]]]:
    # A fork would inherit the log's lock, and the locks of other threads.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start, (model,))
    try:
        # They inherit this, so Ctrl-C reaches only the process that knows how to stop.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            starting = [pool.submit(os.getpid) for _ in range(count)]
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
        yield pool, starting[0]
    finally:
        pool.shutdown(cancel_futures=True)


def _start(model: Model) -> None:
    global _counter
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _counter = Counter(model, CpuRunner(model))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _observe(share: _Share) -> list[Observation]:
    return _counter.observe_here(share)
