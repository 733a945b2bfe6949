"""Times the development of embryos in time-lapse pictures. For research use only."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from edgecount.api.log import Log as Log
    from edgecount.api.log import open_log as open_log
    from edgecount.api.pictures import analyse as analyse
    from edgecount.api.pictures import count as count
    from edgecount.domain.corrections import AppliedCorrection as AppliedCorrection
    from edgecount.domain.flags import Flag as Flag
    from edgecount.domain.results import CountResult as CountResult
    from edgecount.domain.results import EmbryoResult as EmbryoResult
    from edgecount.domain.results import EventResult as EventResult
    from edgecount.domain.results import FrameResult as FrameResult
    from edgecount.errors import EdgecountError as EdgecountError
    from edgecount.settings import Settings as Settings
    from edgecount.settings import load_settings as load_settings
else:
    _MODULES = {"Log": "api.log", "open_log": "api.log", "EdgecountError": "errors"}
    _MODULES |= {"analyse": "api.pictures", "count": "api.pictures", "Flag": "domain.flags"}
    _MODULES |= {"AppliedCorrection": "domain.corrections"}
    _MODULES |= {"CountResult": "domain.results", "EmbryoResult": "domain.results"}
    _MODULES |= {"EventResult": "domain.results", "FrameResult": "domain.results"}
    _MODULES |= {"Settings": "settings", "load_settings": "settings"}
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        """Each name is imported on first use, so that a command loads only what it needs."""
        if name not in _MODULES:
            raise AttributeError(f"module 'edgecount' has no attribute {name!r}")
        return getattr(import_module(f"edgecount.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
