"""Which recording takes pictures whose site has none under the watched folder."""

from collections.abc import Collection, Mapping, Sequence

from edgecount.camera.formats import is_container
from edgecount.camera.names.numbering import number_frames
from edgecount.camera.names.sites import parse_path, wells_among
from edgecount.camera.times.sources import beat
from edgecount.domain.pictures import Content, Picture
from edgecount.domain.recordings import Recording


def has_moved(
    history: Sequence[Picture],
    folder: str,
    arriving: Mapping[str, Content],
    pattern: str | None,
    has_left: bool,
) -> bool:
    """Whether these files of one folder are of a recording under another root. `has_left` says
    that the folder is no longer there."""
    logged = {each.file: each.content.embryo_digest for each in history if each.folder == folder}
    if shared := [name for name in arriving if arriving[name].embryo_digest and logged.get(name)]:
        return all(logged[name] == arriving[name].embryo_digest for name in shared)
    # Its logged frames may have been purged.
    earlier, later = (
        [parse_path(folder, name, pattern).name for name in names] for names in (logged, arriving)
    )
    return has_left and _carries_on(earlier, later)


def only_well(neighbours: Sequence[Recording]) -> Recording | None:
    """Its latest recording, if a folder's pictures are all of one well. A picture that names no
    well goes with it, whichever of them came first."""
    pictured = [each for each in neighbours if not is_container(each.site.slide)]
    wells = wells_among((each.site for each in pictured), containers=False)
    return pictured[-1] if pictured and len(wells) <= 1 else None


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
