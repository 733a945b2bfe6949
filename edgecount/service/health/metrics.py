"""Health in Prometheus's text format. It names no embryo or folder, so anyone may read it."""

import time
from pathlib import Path

from edgecount.files import check_destination, replacing
from edgecount.service.health.assess import CHECKS, Health


def write_metrics(health: Health, path: Path, log: Path) -> None:
    check_destination(path, "--metrics", log, health.watched_folders)
    gauges = {
        "healthy": ("1 if no check has a problem.", not health.problems),
        "watcher_running": ("1 while a watcher has the log.", health.watching),
        "backlog_files": ("Roughly how many files wait to be counted.", health.waiting),
        "camera_quiet_seconds": ("Time since the camera's last picture.", health.quiet_seconds),
        "disk_free_bytes": ("Free space on the log's disk.", health.free_bytes),
        "backup_age_seconds": ("Time since the last backup.", health.backup_age_seconds),
        "checked_timestamp_seconds": ("When these were measured.", time.time()),
    }
    lines = _heading("problem", "1 if this check has a problem.")
    lines += (f'edgecount_problem{{check="{c}"}} {c in health.problems:d}' for c in CHECKS)
    for name, (meaning, value) in gauges.items():
        if value is not None:
            lines += [*_heading(name, meaning), f"edgecount_{name} {value:.0f}"]
    with replacing(path, 0o644) as file:
        file.write("".join(f"{line}\n" for line in lines).encode())


def _heading(name: str, meaning: str) -> list[str]:
    return [f"# HELP edgecount_{name} {meaning}", f"# TYPE edgecount_{name} gauge"]
