"""Plays a simulated dish into a folder while the real watcher follows it."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from edgecount.domain.results import EmbryoResult
from edgecount.domain.species import USUAL_SPECIES
from edgecount.errors import EdgecountError
from edgecount.service.watcher import open_watcher
from edgecount.settings import Settings
from edgecount.simulate.recording import SimulatedRecording, film

HOURS = 125
INTERVAL_MINUTES = 20


def simulated_dish(wells: int, seed: int, species: str | None) -> dict[str, SimulatedRecording]:
    filming = INTERVAL_MINUTES, HOURS, species or USUAL_SPECIES
    return {
        f"well{well}": SimulatedRecording.typical(seed * 100 + well, *filming)
        for well in range(1, wells + 1)
    }


def film_and_watch(
    dish: dict[str, SimulatedRecording],
    folder: Path,
    settings: Settings,
    stop: threading.Event,
    on_picture: Callable[[], None],
) -> Path:
    """Returns the log."""
    frames, log = folder / "frames", folder / "demo.db"
    frames.mkdir(parents=True)
    own = Settings(frames, log, settings.model, settings.backend, INTERVAL_MINUTES)
    own = own.changed(species=settings.species)

    def run_camera() -> bool:
        try:
            for _ in film(dish, frames):
                if stop.is_set():
                    return False
                on_picture()
            return True
        finally:
            stop.set()

    with open_watcher(own, stop) as watcher, ThreadPoolExecutor(1) as pool:
        camera = pool.submit(run_camera)
        try:
            watcher.follow()
        finally:
            stop.set()
        if not camera.result():
            raise EdgecountError("The demo was stopped before its end. Run it again for the times.")
        stop.clear()
        watcher.catch_up()
    return log


def compare(recording: SimulatedRecording, embryo: EmbryoResult) -> Iterator[Sequence[str | None]]:
    """Embryo, event, true hours, found hours, their difference, and flags."""
    for event in embryo.events:
        frame, found = recording.events().get(event), embryo.hours(event)
        if frame is None and found is None:
            continue
        true = None if frame is None else round((frame - 1) * INTERVAL_MINUTES / 60, 4)
        times = (None if hours is None else f"{hours:.2f}" for hours in (true, found))
        error = None if true is None or found is None else f"{found - true:+.2f}"
        yield embryo.name, event, *times, error, " ".join(embryo.flag_names)
