import json
import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import typer
from typer import Option

import edgecount
from edgecount.cli.options import JsonOption, with_settings
from edgecount.cli.terminal import print_table, printable
from edgecount.domain.events import EARLY_DIVISIONS
from edgecount.domain.timelines import RECENT_FRAMES
from edgecount.errors import LogError
from edgecount.settings import Settings

logger = logging.getLogger(__name__)

UNHEALTHY = 3  # 1 is an error, and 2 a mistake in the command
_WATCHER = {True: "running", False: "not running", None: "unknown"}


@with_settings("db")
def status(
    settings: Settings,
    as_json: JsonOption = False,
    only_health: bool = Option(False, "--health", help="Leave out the embryos."),
    metrics: Path | None = Option(None, metavar="FILE", help="Write Prometheus metrics here."),
) -> None:
    """Show the watcher's health and each embryo's stage. Exits 3 if something is wrong."""
    from edgecount.service.health.metrics import write_metrics

    health = (log := named_log(settings)).health()
    if metrics:
        write_metrics(health, metrics, settings.db)
    if not health.readable:
        raise LogError(" ".join(dict.fromkeys(health.problems.values())))
    embryos = [] if only_health else log.embryos()
    if as_json:
        state = {"log": str(settings.db), "watching": health.watching, "health": health.as_json()}
        listed = {} if only_health else {"embryos": list(map(_as_json, embryos))}
        print(json.dumps(state | listed, indent=2))
    else:
        print(printable(f"Log: {settings.db}"), f"Watcher: {_WATCHER[health.watching]}", sep="\n")
        for check, text in health.problems.items():
            print(printable(f"Problem ({check}): {text}"))
        print(f"Health: {'needs attention' if health.problems else 'good'}")
        if not only_health:
            print()
            print_stages(embryos)
            _print_notes(log, embryos)
    if health.problems:
        logger.warning("edgecount: Check the %s.", " and the ".join(health.problems))
        raise typer.Exit(UNHEALTHY)


def named_log(settings: Settings) -> "edgecount.Log":
    """`anonymous` is for what is shared. At the terminal, people need the names."""
    return edgecount.Log(replace(settings, anonymous=False))


def print_stages(embryos: Sequence["edgecount.EmbryoResult"]) -> None:
    """With a column for t2 to t5, and for any other event that one of them has."""
    names, labels = embryos[0].events if embryos else (), ["Label"] * any(x.label for x in embryos)
    seen = {name for x in embryos for name in names if x.events[name].frame is not None}
    events = [name for name in names if name in seen or name in EARLY_DIVISIONS]
    print_table(
        (
            "Embryo",
            "Cells",
            "Frames",
            "Latest frame",
            "Stage",
            *events,
            "Hours from",
            *labels,
            "Flags",
        ),
        (
            (
                *(each.name, each.cells, each.frame_count, each.latest_frame, each.stage),
                *(time_text(each.events[name]) for name in events),
                each.time_zero if each.time_source else None,
                *[each.label] * len(labels),
                " ".join(each.flag_names),
            )
            for each in embryos
        ),
    )
    if any(each.provisional for each in embryos):
        print("\n~ is provisional, and may still move as frames arrive.")


def time_text(event: "edgecount.EventResult | None") -> str | None:
    if not event or event.frame is None:
        return None
    time = f"frame {event.frame}" if event.hours is None else f"{event.hours:.2f}"
    return "~" * event.provisional + time


def _print_notes(log: "edgecount.Log", embryos: Sequence["edgecount.EmbryoResult"]) -> None:
    notes = [f"No embryo has this start yet: {start}." for start in log.waiting_starts()]
    notes += (f"Review {each.name}. {each.review}" for each in embryos if each.needs_review)
    for note in notes:
        print("", printable(note), sep="\n")


def _as_json(embryo: "edgecount.EmbryoResult") -> dict[str, object]:
    return {
        "embryo": embryo.name,
        "flags": embryo.flag_names,
        "review": embryo.review,
        "cells": embryo.cells,
        "frames": embryo.frame_count,
        "latest_frame": embryo.latest_frame,
        "label": embryo.label,
        "stage": embryo.stage,
        "provisional": embryo.provisional,
        "recent": [
            name
            for name in embryo.provisional
            if (embryo.latest_frame or 0) - (embryo.events[name].frame or 0) < RECENT_FRAMES
        ],
        "time_zero": embryo.time_zero,
    } | {name: event.hours for name, event in embryo.events.items()}
