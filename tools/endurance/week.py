"""A week of a full incubator, played as fast as the watcher can follow, with reports."""

import time
from contextlib import suppress
from pathlib import Path

from endurance.rig import INTERVAL_MINUTES, Rig, require, shots

_MOST_MEGABYTES, _MOST_GROWTH = 400, 1.15
_DAYS = 7


def week(rig: Rig) -> str:
    wells, frames = (8, 70) if rig.short else (96, _DAYS * 24 * 60 // INTERVAL_MINUTES)
    total, lead = wells * frames, wells * frames // _DAYS // 2
    peaks, began = [0.0] * _DAYS, time.monotonic()
    with rig.watcher("--reports", rig.folder / "reports") as watcher:

        def until_logged(wanted: int) -> None:
            logged, moved_at = -1, 0.0
            while logged < wanted:
                if logged != (logged := rig.logged()):
                    moved_at = time.monotonic()
                require(time.monotonic() - moved_at < 600, f"it stopped at {logged} frames")
                require(watcher.poll() is None, "the watcher ended")
                day = min(logged * _DAYS // total, _DAYS - 1)
                peaks[day] = max(peaks[day], _megabytes(watcher.pid))
                time.sleep(0.2 * (logged < wanted))

        for saved, shot in enumerate(shots(wells, frames), 1):
            rig.save(*shot)
            if saved % lead == 0:
                until_logged(saved - lead)
        until_logged(total)
        watcher.terminate()
        watcher.wait()
    rig.require_sound()
    rows, files = (
        rig.ask(f"SELECT count({what}) FROM pictures")
        for what in ("*", "DISTINCT folder || '/' || file")
    )
    framed = rig.ask("SELECT count(frame) FROM frames")
    require(rows == files == framed == total, f"{rows} rows and {framed} frames for {total} files")
    require(rig.ask("SELECT count(*) FROM embryos") == wells, "an embryo was split")
    daily = ", ".join(f"{peak:.0f}" for peak in peaks)
    flat = max(peaks[-2:]) < _MOST_GROWTH * max(peaks[1:3])
    require(rig.short or (flat and max(peaks) < _MOST_MEGABYTES), f"daily peaks of {daily} MB")
    return (
        f"{total:,} frames of {wells} embryos were each logged once, in "
        f"{time.monotonic() - began:.0f} s. Each day's peak, workers included: {daily} MB."
    )


def _megabytes(pid: int) -> float:
    """Resident in a process and its children. Pages that they share count for each."""
    with suppress(OSError, StopIteration):
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
        own = next(int(line.split()[1]) for line in lines if line.startswith("VmRSS:")) / 1024
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return own + sum(_megabytes(int(child)) for child in children)
    return 0
