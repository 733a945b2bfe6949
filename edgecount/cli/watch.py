import logging
from typing import Annotated

import typer

from edgecount.cli.options import with_settings
from edgecount.cli.terminal import print_table, progress
from edgecount.service.signals import stop_on_signals
from edgecount.settings import Settings

logger = logging.getLogger(__name__)


@with_settings(
    *("folder", "interval", "timezone", "gap_hours", "pattern", "times", "confirm_times"),
    *("reports", "anonymous", "ranges", "db", "model", "backend"),
)
def watch(
    settings: Settings,
    once: Annotated[bool, typer.Option("--once", help="Stop after catching up.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show how each name is understood, and log nothing.")
    ] = False,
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
