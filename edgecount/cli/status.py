import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from edgecount.cli.options import ConfigOption, JsonOption, LogOption
from edgecount.cli.terminal import print_table, printable
from edgecount.settings import load_settings

_WATCHER = {True: "running", False: "not running", None: "unknown"}
_KEYS = ("embryo", "flags", "review", "cells", "frames", "latest_frame", "label", "recent")


def status(as_json: JsonOption = False, db: LogOption = None, config: ConfigOption = None) -> None:
    """Show each embryo's stage, divisions and flags."""
    from edgecount.log import queries, starts
    from edgecount.log.connection import is_being_written, reading
    from edgecount.report.ranges import load_ranges
    from edgecount.report.tables import View, as_utc
    from edgecount.time_zero import is_held

    settings = load_settings(config, db=db)
    with reading(settings.db) as log:
        view = View(log, (), load_ranges(settings.ranges))
        rows, times = list(map(view.timing, view.embryos)), queries.inseminations(log)
        holders = defaultdict[float | None, dict[str, float | None]](dict)
        for name, time in times.items():
            holders[time][name] = time
        entered = starts.everything(log)
        waiting = [each for each in entered if not is_held(each, holders[each.insemination])]
    watching = is_being_written(settings.db)
    events = [f"t{cells}" for cells in view.counts]
    if as_json:
        embryos = [{key: row[key] for key in (*_KEYS, "time_zero", *events)} for row in rows]
        state = {"log": str(settings.db), "watching": watching, "embryos": embryos}
        print(json.dumps(state, indent=2))
        return
    print(printable(f"Log: {settings.db}"), f"Watcher: {_WATCHER[watching]}", "", sep="\n")
    print_stages(rows, events)
    for start in waiting:
        note = f"No embryo has this start yet: {start.name}, {as_utc(start.insemination)}."
        print("", printable(note), sep="\n")
    for row in rows:
        if row["review"]:
            print("", printable(f"Review {row['embryo']}. {row['review']}"), sep="\n")


def print_stages(rows: Sequence[Mapping[str, Any]], events: Sequence[str]) -> None:
    labels = ["Label"] * any(row["label"] for row in rows)
    print_table(
        ("Embryo", "Cells", "Frames", "Latest frame", *events, "Hours from", *labels, "Flags"),
        (
            (
                *(row["embryo"], row["cells"], row["frames"], row["latest_frame"]),
                *(_time(row, event) for event in events),
                row["time_zero"] if row["time_source"] else None,
                *[row["label"]] * len(labels),
                " ".join(row["flags"]),
            )
            for row in rows
        ),
    )
    if any(row["recent"] for row in rows):
        print("\n~ is recent, and may still move as frames arrive.")


def _time(row: Mapping[str, Any], event: str) -> str | None:
    if (frame := row[f"{event}_frame"]) is None:
        return None
    time = f"frame {frame}" if row[event] is None else f"{row[event]:.2f}"
    return "~" * (event in row["recent"]) + time
