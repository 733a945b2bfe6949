"""Keeps TensorRT's kernel timings between builds. They only save time, so no failure is fatal."""

import logging
from pathlib import Path

from edgecount.errors import BackendError
from edgecount.vision.backends import engine_file

_log = logging.getLogger(__name__)


def load_timings(path: Path) -> bytes:
    """Empty if there are none to be trusted."""
    try:
        return engine_file.read_checked(path) if engine_file.exists(path) else b""
    except BackendError as error:
        _log.warning("Ignoring the saved timing cache: %s", error)
        return b""


def save_timings(path: Path, timings: bytes) -> None:
    try:
        engine_file.write_checked(path, timings)
    except BackendError as error:
        _log.warning("The next engine will be slower to build: %s", error)
