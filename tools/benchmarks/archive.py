"""Years of work: 10,000 embryos in 1,000,000 logged files."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from endurance.rig import Rig, wait_until

from benchmarks.bench import Bench, measure

_FRAMES_EACH, _WELLS = 100, 16
_SETTLING_SECONDS, _IDLE_SECONDS = 30, 90


def archive(bench: Bench) -> None:
    rig, film = Rig(bench.folder, short=False, seed=0), bench.films[0]
    names = [f"dish{n // _WELLS}/well{n % _WELLS}" for n in range(bench.frames * 10 // 3)]
    (first := rig.root / names[0]).mkdir(parents=True)
    for number in range(_FRAMES_EACH):
        path = film[number * len(film) // _FRAMES_EACH]
        shutil.copy(path, first / f"frame{number + 1}{path.suffix}")
    measure(bench.watch(rig.root))
    _copy_first_embryo(rig, names)
    print(f"  {len(names):,} embryos, {rig.logged():,} frames")
    print(f"  The first start compares each file: {measure(bench.watch(rig.root)).seconds:.1f} s")
    bench.compare({"watch, with nothing new": bench.watch(rig.root)}, keep_log=True)
    bench.time_commands(names[1], film[0])
    with rig.watcher("--backend", "cpu") as watcher:
        wait_until(lambda: "Watching" in rig.said, 600, "it did not catch up")
        time.sleep(_SETTLING_SECONDS)
        before = _cpu_seconds(watcher.pid)
        time.sleep(_IDLE_SECONDS)
        print(f"  Idle: {(_cpu_seconds(watcher.pid) - before) / _IDLE_SECONDS:.1%} of a core")
        frames, new = rig.logged(), f"frame{_FRAMES_EACH + 1}{film[-1].suffix}"
        (rig.root / names[-1] / new).symlink_to(film[-1])
        print(f"  A frame with no event is logged in {rig.until_logged(frames + 1):.1f} s")


def _copy_first_embryo(rig: Rig, names: list[str]) -> None:
    """Its files as links, and its rows less the pictures. Counting them would take half an hour."""
    files = list((rig.root / names[0]).iterdir())
    for name in names[1:]:
        (folder := rig.root / name).mkdir(parents=True)
        for file in files:
            os.link(file, f"{folder}/{file.name}")
    row = f"n * {_FRAMES_EACH} + "
    changes = {
        "recordings": {"id": "n + 1", "folder": "place"},
        "pictures": {"id": f"{row}id", "recording_id": "n + 1", "folder": "place"},
        "detections": {"picture_id": f"{row}picture_id"},
        "embryos": {"id": "n + 1", "recording_id": "n + 1", "name": "place"},
        "frames": {"embryo_id": "n + 1", "picture_id": f"{row}picture_id"},
        "events": {"embryo_id": "n + 1"},
        "flags": {"embryo_id": "n + 1"},
    }
    with closing(sqlite3.connect(rig.log)) as db, db:
        db.execute("CREATE TEMP TABLE copies (n, place)")
        db.executemany("INSERT INTO copies VALUES (?, ?)", list(enumerate(names))[1:])
        for table, changed in changes.items():
            columns = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changed.get(name, name) for name in columns)
            db.execute(f"INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table}")


def _cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
