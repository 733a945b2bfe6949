"""The Python API, on which the commands are built. Heavy libraries are imported when needed."""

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
