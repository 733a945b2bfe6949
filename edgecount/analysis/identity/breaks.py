"""Parts a recording's pictures where names or times show a break that no embryo outlasts."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from edgecount.analysis.frames.counted import seconds_at
from edgecount.analysis.frames.series import NO_TIMES, Series, arrange
from edgecount.camera.names.numbering import FEWEST_IN_A_SERIES, RESET_SECONDS, named_by_unset_clock
from edgecount.camera.names.parse import parse
from edgecount.camera.names.planes import group_planes
from edgecount.camera.names.sites import parse_path
from edgecount.camera.times.pace import comes_in_bursts
from edgecount.camera.times.sources import file_time_breaks, from_file_times
from edgecount.domain.flags import Flag
from edgecount.domain.pictures import Picture, Planes
from edgecount.domain.reasons import Reason
from edgecount.domain.recordings import RecordingSettings
from edgecount.domain.times import TimeFile, TimeSource, Trust

_RESTART_SECONDS = 3 * 3600  # wells that take turns follow each other sooner


def split_at_breaks(
    pictures: Sequence[Picture], settings: RecordingSettings, time_files: Sequence[TimeFile]
) -> list[Series]:
    """One series for each run of the counter, parted at long gaps. Time files are oldest first."""
    by_path = {each.path: each for each in pictures}
    parsed = {path: parse_path(x.folder, x.file, settings.pattern) for path, x in by_path.items()}
    by_name: dict[str, Planes] = defaultdict(dict)
    twins: dict[str, list[Picture]] = defaultdict(list)
    for path, (name, plane) in sorted(group_planes(parsed).items()):
        # Only a pattern that ignores part of a name can give two files one place.
        if by_name[name].setdefault(plane, by_path[path]) is not by_path[path]:
            twins[name].append(by_path[path])
    unset_names = sorted(named_by_unset_clock(by_name))
    unset = [picture for name in unset_names for picture in by_name.pop(name).values()]
    runs = [{name: by_name[name] for name in run} for run in _restarts(by_name)]
    found = []
    for run, time_file in zip(runs, _share_out(time_files, runs), strict=True):
        series = arrange(run, settings, time_file)
        series = _unless_mixed(series, [picture for name in run for picture in twins[name]])
        for part in _parted_by_file_times(series, settings.gap_hours):
            gaps = np.flatnonzero(np.diff(part.hours) > settings.gap_hours)
            found += part.cut((gaps + 1).tolist())
    if unset:
        found[-1].left_out.extend((picture, Reason.UNSET_CLOCK) for picture in unset)
        found[-1].flags.append(_left_out(unset[0], Reason.UNSET_CLOCK))
    return found


def _restarts(files: Collection[str]) -> list[list[str]]:
    """Parts dated names where, after a break, the counter falls or the words change."""
    names = parse(sorted(files))
    dated = sorted((x.seconds, x.numbers, file) for file, x in names.items() if x.moment)
    counts_on = len({numbers for _, numbers, _ in dated}) == len(dated)
    if dated and counts_on and dated[-1][0] - dated[0][0] > RESET_SECONDS:
        return [list(names)]
    runs: list[list[str]] = [[]]
    sizes, before = Counter(name.words for name in names.values()), None
    for seconds, numbers, file in dated:
        name = names[file]
        if before and seconds - before.seconds > _RESTART_SECONDS:
            renamed = min(sizes[name.words], sizes[before.words]) >= FEWEST_IN_A_SERIES
            if numbers < before.numbers if name.words == before.words else renamed:
                runs.append([])
        runs[-1].append(file)
        before = name
    runs[-1] += [file for file, name in names.items() if not name.moment]
    return runs


def _share_out(files: Sequence[TimeFile], runs: list[dict[str, Planes]]) -> list[TimeFile | None]:
    """Each run gets the last that was written well before the next run began."""
    left, shares = list(files), list[TimeFile | None]()
    for following in runs[1:]:
        begins = min(map(_file_time, following.values()))
        own = [file for file in left if file.stamp.modified_ns / 1e9 < begins - 3600]
        left = [file for file in left if file not in own]
        shares.append(own[-1] if own else None)
    last = left[-1] if left else None
    if last and None in shares and last.trust is not Trust.CONFIRMED:
        last = last._replace(trust=Trust.CONTESTED)
    return [*shares, last]


def _parted_by_file_times(series: Series, gap_hours: float) -> Iterator[Series]:
    """They can show a gap though they give no times, as when the next embryo has another beat."""
    source, starts = series.recorded.source, list[int]()
    if source not in (TimeSource.NAME, TimeSource.EXIF):
        starts = file_time_breaks(list(map(_file_time, series.frames.values())), gap_hours * 3600)
    for part in series.cut(starts):
        if starts and source is not TimeSource.TIME_FILE and not series.recorded.flags:
            times = from_file_times({n: _file_time(each) for n, each in part.frames.items()})
            hours = seconds_at(list(part.frames), times.seconds) / 3600
            part = part._replace(recorded=times, hours=hours if times.source else part.hours)
        yield part


def _unless_mixed(series: Series, twins: list[Picture]) -> Series:
    """Takes the numbers from pictures that may be of several wells."""
    placed = [picture for planes in series.frames.values() for picture in planes.values()]
    used = {None, *(each.content.embryo_digest for each in placed)} if twins else set()
    rivals = [each for each in twins if each.content.embryo_digest not in used]
    if not rivals and not comes_in_bursts(series.recorded):
        return series._replace(left_out=series.left_out + [(each, Reason.COPY) for each in twins])
    reason, pictures = Reason.SHARED_PLACE if rivals else Reason.BURSTS, twins + placed
    left_out = series.left_out + [(each, reason) for each in pictures]
    flag = _left_out((rivals or pictures)[0], reason)
    return Series({}, left_out, NO_TIMES, np.zeros(0), True, [flag])


def _file_time(planes: Planes) -> float:
    return min(each.file_time for each in planes.values())


def _left_out(picture: Picture, reason: Reason) -> Flag:
    return Flag("left-out", file=picture.file, reason=reason.value)
