"""All that the analysis of one recording, and of any that are linked to it, depends on."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from edgecount.domain.corrections import Correction, IdentityCorrection
from edgecount.domain.pictures import History
from edgecount.domain.recordings import Embryo, Recording
from edgecount.domain.timelines import TimingModel
from edgecount.domain.times import Start, TimeFile


class Part(NamedTuple):
    recording: Recording
    pictures: History
    time_files: Sequence[TimeFile] = ()  # oldest first
    shared_file: str | None = None  # one whose picture an earlier recording in the well has too


class StartHolder(NamedTuple):
    """An embryo whose hours count from a start."""

    id: int
    name: str
    same_well: bool
    insemination: float
    began: float


class Evidence(NamedTuple):
    parts: Sequence[Part]  # oldest first
    models: Mapping[str, TimingModel]  # by id
    next_id: int  # for a new embryo
    embryos: Sequence[Embryo] = ()  # as they were last saved, oldest first
    corrections: Sequence[Correction] = ()  # those in force, oldest first
    identity_corrections: Sequence[IdentityCorrection] = ()  # likewise
    starts: Sequence[Start] = ()  # newest first; they may include other embryos'
    # These are of other recordings.
    names_taken: Collection[str] = ()
    start_holders: Sequence[StartHolder] = ()

    @property
    def recording(self) -> Recording:
        return self.parts[0].recording
