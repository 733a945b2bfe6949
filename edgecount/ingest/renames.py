"""Recognises logged pictures under new names."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress

from edgecount.camera.formats.decoded import RejectedPictureError, digest_of, read_file
from edgecount.camera.names.parse import natural_order, parse
from edgecount.domain.pictures import File, Stamp

# A rename keeps both the stamp and the digest.
Identity = tuple[Stamp, str | None]


def find_renames(logged: Mapping[str, Identity], files: Sequence[File]) -> dict[str, str]:
    """The new name of each logged file that has moved within this listing of its folder."""
    stamps = {file.name: file.stamp for file in files}
    left: dict[Identity, list[str]] = defaultdict(list)
    for name, identity in logged.items():
        if stamps.get(name) != identity[0]:
            left[identity].append(name)
    # Hard links to one picture come and go as a camera purges, and so prove nothing.
    copies = Counter(logged.values())
    unique = [identity for identity in left if copies[identity] == 1]
    if not unique:
        return {}
    arrived: dict[Identity, list[str]] = defaultdict(list)
    wanted = {stamp for stamp, _ in left}
    for file in files:
        in_place = file.name in logged and logged[file.name][0] == file.stamp
        if file.stamp in wanted and not in_place:
            with suppress(RejectedPictureError):
                arrived[file.stamp, digest_of(read_file(file.path))].append(file.name)
    if not any(len(arrived[identity]) == 1 for identity in unique):
        return {}
    renames: dict[str, str] = {}
    for identity, old in left.items():
        if len(new := arrived[identity]) == len(old):
            renames.update(zip(sorted(old, key=natural_order), new, strict=True))
    return renames


def keeps_whole(renames: Mapping[str, str], recording: Set[str], present: Set[str]) -> bool:
    """Whether a recording's files can take their new names without upsetting its deleted frames,
    which would be displaced, or left behind under another numbering."""
    moving = {old: new for old, new in renames.items() if old in recording}
    staying = recording - moving.keys()
    if not staying.isdisjoint(moving.values()):
        return False
    before, after = parse(recording), parse([*staying, *moving.values()])
    altered = {before[old].words for old, new in moving.items() if before[old] != after[new]}
    return not any(before[name].words in altered for name in staying - present)
