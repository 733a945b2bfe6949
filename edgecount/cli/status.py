import json
import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from edgecount.cli.options import ConfigOption, JsonOption, LogOption
from edgecount.cli.terminal import print_table, printable
from edgecount.errors import LogError
from edgecount.settings import Settings, load_settings

if TYPE_CHECKING:
    from edgecount.service.health.assess import Health

logger = logging.getLogger(__name__)

UNHEALTHY = 3  # 1 is an error, and 2 a mistake in the command
_WATCHER = {True: "running", False: "not running", None: "unknown"}
_KEYS = ("embryo", "flags", "review", "cells", "frames", "latest_frame", "label", "recent")


def status(
    as_json: JsonOption = False,
    only_health: Annotated[bool, typer.Option("--health", help="Leave out the embryos.")] = False,
    metrics: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the health here, for Prometheus.")
    ] = None,
    db: LogOption = None,
    config: ConfigOption = None,
) -> None:
    """Show the watcher's health and each embryo's stage. Exits 3 if something is wrong."""
    from edgecount.service.health.assess import assess

    settings = load_settings(config, db=db)
    health = assess(settings)
    if metrics:
        _write_metrics(health, metrics, settings)
    if not health.readable:
        raise LogError(" ".join(dict.fromkeys(health.problems.values())))
    rows, events, notes = ([], [], []) if only_health else _embryos(settings)
    if as_json:
        state = {"log": str(settings.db), "watching": health.watching, "health": health.as_json()}
        embryos = [{key: row[key] for key in (*_KEYS, "time_zero", *events)} for row in rows]
        print(json.dumps(state | ({} if only_health else {"embryos": embryos}), indent=2))
    else:
        print(printable(f"Log: {settings.db}"), f"Watcher: {_WATCHER[health.watching]}", sep="\n")
        for line in [f"Problem ({check}): {text}" for check, text in health.problems.items()]:
            print(printable(line))
        print(f"Health: {'needs attention' if health.problems else 'good'}")
        if not only_health:
            print()
            print_stages(rows, events)
        for note in notes:
            print("", printable(note), sep="\n")
    if health.problems:
        logger.warning("edgecount: Check the %s.", " and the ".join(health.problems))
        raise typer.Exit(UNHEALTHY)


def _write_metrics(health: "Health", path: Path, settings: Settings) -> None:
    from edgecount.files import check_destination, replacing
    from edgecount.service.health.metrics import as_prometheus

    check_destination(path, "--metrics", settings.db, health.watched_folders)
    with replacing(path, 0o644) as file:
        file.write(as_prometheus(health).encode())


def _embryos(settings: Settings) -> tuple[list[dict[str, Any]], list[str], list[str]]:
    """Their rows, the names of the divisions, and what a person should know."""
    from edgecount.domain.times import as_utc
    from edgecount.ingest.time_zero import is_held
    from edgecount.log import queries, starts
    from edgecount.log.connection import reading
    from edgecount.report.ranges import load_ranges
    from edgecount.report.tables import View

    with reading(settings.db) as log:
        view = View(log, (), load_ranges(settings.ranges))
        rows, times = list(map(view.timing, view.embryos)), queries.inseminations(log)
        entered = starts.everything(log)
    holders = defaultdict[float | None, dict[str, float | None]](dict)
    for name, time in times.items():
        holders[time][name] = time
    notes = [
        f"No embryo has this start yet: {start.name}, {as_utc(start.insemination)}."
        for start in entered
        if not is_held(start, holders[start.insemination])
    ]
    notes += (f"Review {row['embryo']}. {row['review']}" for row in rows if row["review"])
    return rows, [f"t{cells}" for cells in view.counts], notes


def print_stages(rows: Sequence[Mapping[str, Any]], events: Sequence[str]) -> None:
    labels = ["Label"] * any(row["label"] for row in rows)
    print_table(
        ("Embryo", "Cells", "Frames", "Latest frame", *events, "Hours from", *labels, "Flags"),
        (
            (
                *(row["embryo"], row["cells"], row["frames"], row["latest_frame"]),
                *(time_text(row, event) for event in events),
                row["time_zero"] if row["time_source"] else None,
                *[row["label"]] * len(labels),
                " ".join(row["flags"]),
            )
            for row in rows
        ),
    )
    if any(row["recent"] for row in rows):
        print("\n~ is recent, and may still move as frames arrive.")


def time_text(row: Mapping[str, Any], event: str) -> str | None:
    if (frame := row.get(f"{event}_frame")) is None:
        return None
    time = f"frame {frame}" if row[event] is None else f"{row[event]:.2f}"
    return "~" * (event in row["recent"]) + time
