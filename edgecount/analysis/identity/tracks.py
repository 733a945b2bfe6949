"""Parts a recording's frames into one track for each embryo."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from edgecount.analysis.evidence import Evidence
from edgecount.analysis.frames.planes import Frame, merge_planes
from edgecount.analysis.frames.series import Series
from edgecount.analysis.identity.absences import find_absences, is_one_cell
from edgecount.analysis.identity.breaks import split_at_breaks
from edgecount.analysis.identity.mixups import signs_of_mixing
from edgecount.domain.flags import Flag
from edgecount.domain.pictures import JUDGED, History, Picture
from edgecount.domain.recordings import Embryo


class Track(NamedTuple):
    """One embryo's share of a recording. It follows the detection nearest each picture's middle."""

    series: Series
    frames: dict[int, Frame]  # by number, in order
    pictures: list[Picture]  # of those frames, in every plane
    numbers: dict[str, int]  # the frame of each, by its path
    flags: list[Flag]


def find_tracks(evidence: Evidence) -> list[Track]:
    """In order of time. There is always one, though it may have no frames."""
    settings = evidence.recording.settings
    if evidence.embryos:  # Gaps are measured with the interval that it began with.
        settings = settings._replace(interval=evidence.embryos[0].interval)
    unbroken = split_at_breaks(in_use(evidence.pictures), settings, evidence.time_files)
    tracks = list(_split_at_absences(unbroken, settings.gap_hours))
    first = tracks[0]
    # A power cut may have restarted the camera's counter.
    if (before := evidence.predecessor) and (
        (before.same_slide and before.cells == "1") or is_one_cell(first.frames.values()) is False
    ):
        first.flags.append(Flag("maybe-same"))
    if evidence.shared_file:
        first.flags.append(Flag("shared-picture", file=evidence.shared_file))
    for track in tracks:
        track.flags.extend(signs_of_mixing(evidence.pictures, track.numbers, track.frames))
    return tracks


def paths_of(evidence: Evidence, embryo: Embryo) -> set[str]:
    """Of its pictures, with those that were left out."""
    for each, track in zip(evidence.embryos, find_tracks(evidence), strict=False):
        if each.id == embryo.id:
            return {*track.numbers, *(picture.path for picture, _ in track.series.left_out)}
    return set()


def in_use(history: History) -> list[Picture]:
    """Each file's latest picture. A file that can no longer be read keeps its last count."""
    latest: dict[str, Picture] = {}
    for picture in history:
        if not (earlier := latest.get(path := picture.path)):
            latest[path] = picture
        elif not earlier.content.detections or picture.content.status in JUDGED:
            # A mended file was written late, so it keeps the time of the one that it replaces.
            latest[path] = picture._replace(file_time=earlier.file_time)
    return list(latest.values())


def _split_at_absences(unbroken: Sequence[Series], gap_hours: float) -> Iterator[Track]:
    before: list[Frame] = []
    for series in unbroken:
        frames, plane_flags = merge_planes(list(series.frames.values()))
        absences = list(find_absences(frames, series.hours, gap_hours))
        flags = [(each.end, each.flag) for each in absences if each.flag]
        # Only more cells before the break, and one after it, prove another embryo.
        if before and (is_one_cell(reversed(before)) or is_one_cell(frames) is False):
            flags.append((0, Flag("maybe-same")))
        cuts = [each.end for each in absences if each.splits]
        bounds = pairwise([0, *cuts, len(frames)])
        for part, (start, end) in zip(series.cut(cuts), bounds, strict=True):
            own = [flag for index, flag in flags if start <= index < end]
            yield Track(
                part,
                dict(zip(part.frames, frames[start:end], strict=True)),
                [picture for planes in part.frames.values() for picture in planes.values()],
                {each.path: n for n, planes in part.frames.items() for each in planes.values()},
                own + plane_flags,
            )
        before = frames
