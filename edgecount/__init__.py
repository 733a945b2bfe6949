"""Times the development of embryos in time-lapse pictures. For research use only.

for embryo in edgecount.analyse("frames/", interval=15):
    print(embryo.name, embryo.events["t2"].hours)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from edgecount.errors import EdgecountError

if TYPE_CHECKING:
    from edgecount.api import *  # noqa: F403

__all__ = [  # noqa: F405
    "AppliedCorrection",
    "CountResult",
    "EdgecountError",
    "EmbryoResult",
    "EventResult",
    "Flag",
    "FrameResult",
    "Log",
    "Settings",
    "analyse",
    "count",
    "load_settings",
    "open_log",
]


def __getattr__(name: str) -> object:
    """The rest is imported on first use, so that `edgecount --help` is quick."""
    if name not in __all__:
        raise AttributeError(f"module 'edgecount' has no attribute {name!r}")
    return getattr(import_module("edgecount.api"), name)


def __dir__() -> list[str]:
    return __all__
