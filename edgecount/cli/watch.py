"""The commands that run the watcher."""

import logging
import tempfile
from pathlib import Path

from typer import Option

import edgecount
from edgecount.cli.options import with_settings
from edgecount.cli.terminal import print_table, progress
from edgecount.errors import OutputError
from edgecount.service.signals import stop_on_signals
from edgecount.settings import Settings

logger = logging.getLogger(__name__)


@with_settings(
    *("folder", "interval", "change_interval", "timezone", "gap_hours", "pattern", "times"),
    *("confirm_times", "species", "reports", "anonymous", "ranges", "db", "model", "backend"),
)
def watch(
    settings: Settings,
    once: bool = Option(False, "--once", help="Stop after catching up."),
    dry_run: bool = Option(False, "--dry-run", help="Only show how each name is understood."),
) -> None:
    """Log the frames in a folder, then follow it."""
    if dry_run:
        from edgecount.ingest.dry_run import Understood, understand

        rows, notes = understand(settings)
        print_table([name.capitalize() for name in Understood._fields], rows)
        for note in notes:
            logger.info("%s", note)
        return
    with stop_on_signals() as stop:
        from edgecount.service.supervisor import Supervisor

        Supervisor(settings, stop, follows=not once).run(progress)


@with_settings("species", "model", "backend")
def demo(
    settings: Settings,
    wells: int = Option(4, min=1, max=96, help="How many embryos to film."),
    seed: int = Option(0, min=0, help="Another number gives another dish."),
    keep: Path | None = Option(None, metavar="DIR", help="Keep the frames, log and report here."),
) -> None:
    """Watch a simulated dish, and compare with the truth."""
    from edgecount.service import demo as play

    if keep and keep.exists() and any(keep.iterdir()):
        raise OutputError(f"{keep} is not empty. Give --keep a new folder.")
    dish = play.simulated_dish(wells, seed, settings.species)
    with tempfile.TemporaryDirectory(prefix="edgecount-") as scratch, stop_on_signals() as stop:
        folder = keep or Path(scratch)
        logger.info("Filming %d hours of a simulated dish, and watching it.", play.HOURS)
        with progress("Filming", sum(map(len, dish.values()))) as on_picture:
            log = edgecount.open_log(play.film_and_watch(dish, folder, settings, stop, on_picture))
        rows = [row for each in log.embryos() for row in play.compare(dish[each.name], each)]
    print_table(("Embryo", "Event", "True (h)", "Found (h)", "Error (h)", "Flags"), rows)
    if keep:
        log.export(report := keep / "report.html")
        logger.info("Open %s to check the times against the frames.", report)
