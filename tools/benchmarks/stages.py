"""Where a frame's CPU time goes. It runs in one process, with a timer round each stage."""

import multiprocessing
import os
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from benchmarks import inputs
from benchmarks.bench import Bench


def stages(bench: Bench) -> None:
    (process := multiprocessing.Process(target=_time_stages, args=[bench])).start()
    process.join()


def _time_stages(bench: Bench) -> None:
    from edgecount.ingest.filing import Filing
    from edgecount.service.watcher import open_watcher
    from edgecount.settings import Settings
    from edgecount.vision import detector, looks
    from edgecount.vision.backends.runner import Runner
    from edgecount.vision.locate import cascade

    spent: list[tuple[str, float]] = []

    def timed(stage: str, function: Callable[..., object]) -> Callable[..., object]:
        def call(*arguments: Any) -> object:
            began = time.thread_time()
            result = function(*arguments)
            spent.append((stage, time.thread_time() - began))
            return result

        return call

    for stage, owner, names in (
        ("reading and decoding", detector, ["load"]),
        ("cascade", cascade, ["texture_map", "passing_windows", "_best_places"]),
        ("radiating lines", looks, ["refine"]),
        ("network", Runner, ["run"]),
        (
            "checks and small pictures",
            detector,
            ["is_black", "embryo_is_blurred", "detection_at", "thumbnail"],
        ),
        ("timeline and log", Filing, ["file"]),
    ):
        for name in names:
            setattr(owner, name, timed(stage, getattr(owner, name)))
    frames = inputs.as_they_are(bench.films, bench.frames, bench.folder / "frames")
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])  # So it starts no workers.
    with open_watcher(Settings(frames, bench.log, None, "cpu", 5), threading.Event()) as watcher:
        began = time.process_time()
        watcher.catch_up()
        whole = time.process_time() - began
    totals = defaultdict[str, float](float)
    for stage, seconds in spent:
        totals[stage] += seconds
    for stage, seconds in (
        totals | {"the rest": whole - sum(totals.values()), "all": whole}
    ).items():
        print(f"  {stage:44}{1000 * seconds / bench.frames:7.2f} ms a frame")
