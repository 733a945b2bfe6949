"""All that one recording's analysis depends on."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from edgecount.domain.corrections import Correction
from edgecount.domain.pictures import History
from edgecount.domain.recordings import Embryo, Recording
from edgecount.domain.timelines import TimingModel
from edgecount.domain.times import Start, TimeFile


class Predecessor(NamedTuple):
    """The last embryo with a count in the well's earlier recordings."""

    same_slide: bool
    cells: str


class StartHolder(NamedTuple):
    """An embryo whose hours count from a start."""

    id: int
    name: str
    same_well: bool
    insemination: float
    began: float


class Evidence(NamedTuple):
    recording: Recording
    pictures: History
    models: Mapping[str, TimingModel]  # by id
    next_id: int  # for a new embryo
    embryos: Sequence[Embryo] = ()  # as they were last saved, in order
    time_files: Sequence[TimeFile] = ()  # oldest first
    corrections: Sequence[Correction] = ()  # those in force, oldest first
    starts: Sequence[Start] = ()  # newest first; they may include other embryos'
    # These are of other recordings.
    names_taken: Collection[str] = ()
    start_holders: Sequence[StartHolder] = ()
    predecessor: Predecessor | None = None
    shared_file: str | None = None  # one whose picture an earlier recording in the well has too
