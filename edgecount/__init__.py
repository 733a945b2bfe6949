"""Times the development of embryos in time-lapse pictures. For research use only."""
# ruff: noqa: F403, F405

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from edgecount.api import *
else:
    __all__ = ["analyse", "count", "load_settings", "open_log"]
    __all__ += ["AppliedCorrection", "CountResult", "EmbryoResult", "EventResult", "FrameResult"]
    __all__ += ["EdgecountError", "Flag", "Log", "Settings"]

    def __getattr__(name: str) -> object:
        """The API is imported on first use, so that `edgecount --help` is quick."""
        if name not in __all__:
            raise AttributeError(f"module 'edgecount' has no attribute {name!r}")
        return getattr(import_module("edgecount.api"), name)

    def __dir__() -> list[str]:
        return __all__
