"""Which recording a picture belongs to where its site does not say, and which are linked."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial

from edgecount.analysis.identity.continuity import Sighting, compare, has_stayed
from edgecount.analysis.identity.reuse import next_recording_start
from edgecount.camera.formats import is_container
from edgecount.camera.names.numbering import FEWEST_IN_A_SERIES, number_frames
from edgecount.camera.names.planes import FramePlane, group_planes
from edgecount.camera.names.sites import ParsedPath, parse_path, wells_among
from edgecount.camera.times.sources import beat
from edgecount.domain.pictures import Content, History, Plane
from edgecount.domain.recordings import Recording, Site

# Says which of these folders and files are in the camera's folder now. It is seldom asked.
Holds = Callable[[Iterable[tuple[str, str]]], set[tuple[str, str]]]


def next_recording(history: History, pattern: str | None, holds: Holds) -> int | None:
    """The index of the picture with which another began, if one did. One plane can show it."""
    paths = [each.path for each in history]
    found = [parse_path(each.folder, each.file, pattern) for each in history]
    placed = group_planes(parsed := dict(zip(paths, found, strict=True)))
    planes: dict[Plane, list[int]] = defaultdict(list)
    for index, path in enumerate(paths):
        planes[placed[path].plane].append(index)
    clearings = [index for index, each in enumerate(history) if each.after_clearing]
    starts = []
    for indices in planes.values():
        pictures = [history[index] for index in indices]
        start = next_recording_start(
            [(found[index].name, history[index].content) for index in indices],
            clearings=sorted({bisect_left(indices, index) for index in clearings}),
            present=partial(_names_present, pictures, parsed, holds),
        )
        if start is not None:
            starts.append(_with_other_planes(history, placed, indices[start - 1], indices[start:]))
    return min(starts, default=None)


def _names_present(pictures: History, parsed: dict[str, ParsedPath], holds: Holds) -> set[str]:
    present = holds((each.folder, each.file) for each in pictures)
    return {parsed[each.path].name for each in pictures if (each.folder, each.file) in present}


def _with_other_planes(
    history: History, placed: dict[str, FramePlane], last_old: int, own: list[int]
) -> int:
    """Goes back over the new recording's first pictures in planes that show too few so far.

    `last_old` and `own` are indices of the plane that showed it."""
    opening = {placed[history[index].path].name for index in own[:FEWEST_IN_A_SERIES]}
    first_rows = {each.path: index for index, each in reversed(list(enumerate(history)))}
    for index in range(own[0] - 1, last_old, -1):
        path = history[index].path
        if first_rows[path] == index and placed[path].name not in opening:
            return index + 1
    return last_old + 1


def has_moved(
    history: History, folder: str, new: Mapping[str, Content], pattern: str | None, has_left: bool
) -> bool:
    """Whether these files of one folder are of a recording under another root. `has_left` says
    that the folder is no longer there."""
    logged = {each.file: each.content.embryo_digest for each in history if each.folder == folder}
    if shared := [name for name in new if new[name].embryo_digest and logged.get(name)]:
        return all(logged[name] == new[name].embryo_digest for name in shared)
    # Its logged frames may have been purged.
    earlier, later = (
        [parse_path(folder, name, pattern).name for name in names] for names in (logged, new)
    )
    return has_left and _carries_on(earlier, later)


def owner_despite_name(
    neighbours: list[Recording], site: Site, loose: bool, files_of: Callable[[int], int]
) -> Recording | None:
    """A loose picture goes with its folder's only well, whichever of them came first."""
    pictured = [each for each in neighbours if not is_container(each.site.slide)]
    if not pictured or len(wells_among((each.site for each in pictured), containers=False)) > 1:
        return None
    if loose:
        return pictured[-1]
    were_loose = pictured[-1].site.is_nameless and files_of(pictured[-1].id) < FEWEST_IN_A_SERIES
    return pictured[-1]._replace(site=site) if were_loose else None


def may_carry_on(before: Sequence[Sighting], after: Sequence[Sighting], by_day: bool) -> bool:
    """From one recording to another whose name follows it. The frames are as `compare` has them."""
    found = compare(before, after)
    return bool(found.alike or not found.falls) if before and after else by_day


def carries_on_unnamed(before: Sequence[Sighting], after: Sequence[Sighting]) -> bool:
    """To one that only begins as it ends. Many may, so the embryo must not even have moved."""
    return bool(
        before and after and has_stayed(before[0], after[0]) and compare(before, after).alike
    )


def common_site(sites: Sequence[Site]) -> Site | None:
    """The one site of a recording's pictures, leaving aside loose ones."""
    named = [site for site in sites if not site.is_nameless]
    found = set(named if named and len(sites) - len(named) < FEWEST_IN_A_SERIES else sites)
    alike = {site._replace(well=site.well.lower()) for site in found}
    return min(found) if len(alike) == 1 else None


def _carries_on(earlier: Collection[str], later: Collection[str]) -> bool:
    """Whether the later files begin with the very next frame of the earlier ones' recording."""
    numbers, flags, names, _ = number_frames({file: file for file in (*earlier, *later)})
    before, after = (
        {number: names[file].seconds for file in files if isinstance(number := numbers[file], int)}
        for files in (earlier, later)
    )
    if len(before) < 2 or flags or min(after, default=None) != max(before) + 1:
        return False
    # Names with only a time are numbered by position, so any later one is the next.
    return after[min(after)] - before[max(before)] <= 1.5 * beat(before)
