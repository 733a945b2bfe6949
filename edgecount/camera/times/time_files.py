"""Finds the time file that belongs to an embryo."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from edgecount.camera.names.sites import parse_path
from edgecount.domain.pictures import File
from edgecount.domain.recordings import Site

MAX_MEGABYTES = 5
_NAME = re.compile(
    r"(?P<owner>.*?)(?:(?P<elapsed>time[-_ ]?elapsed|elapsed[-_ ]?time)|time[-_ ]?stamps?|times)"
    r"\.(?:csv|tsv|txt)",
    re.IGNORECASE | re.DOTALL,
)


def is_time_file(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def names_slide(file: File) -> bool:
    return bool(_site_named(file).slide)


def read_text(file: File) -> str:
    """A file over the limit is cut just past it, which is enough to refuse it."""
    with Path(file.path).open(encoding="utf-8-sig", errors="replace") as text:
        return text.read(MAX_MEGABYTES * 10**6 + 1)


class TimeFiles:
    def __init__(self, files: Iterable[File], folders: Iterable[str], root_name: str) -> None:
        """`folders` are all those that hold embryos. A file beside the root has the folder `..`."""
        self._root_name = root_name
        self._namesakes = Counter(map(self._own_name, set(folders)))
        self._by_folder: dict[str, list[File]] = defaultdict(list)
        self._by_owner: dict[str, list[File]] = defaultdict(list)
        for file in files:
            self._by_folder[parse_path(file.folder, "", None).site.folder].append(file)
            self._by_owner[_owner(file)].append(file)

    def of(self, site: Site) -> list[File]:
        """The best match, with any that are as good."""
        name = self._own_name(site.folder)
        inside = self._by_folder[site.folder]
        named = self._by_owner[_plain(f"{name} {site.well}")] or self._by_owner[name]
        above = [str(each) for each in PurePosixPath(site.folder).parents] or [".."]
        unique = self._namesakes[name] == 1
        return (
            [file for file in inside if _names_well(file, site)]
            or [file for file in inside if _owner(file) in ("", name)]
            or [file for file in named if file.folder in (site.folder, above[0])]
            or [file for file in named if unique and _is_shared(file.folder, above)]
            or [file for file in inside if _is_unclaimed(file, self._namesakes)]
        )

    def _own_name(self, folder: str) -> str:
        return _plain(self._root_name if folder == "." else folder.rpartition("/")[2])


def _plain(name: str) -> str:
    return re.sub(r"[-_ .]+", " ", name.lower()).strip()


def _owner(file: File) -> str:
    return _plain(_NAME.sub(r"\g<owner>", file.name))


def _site_named(file: File) -> Site:
    return parse_path(".", _NAME.sub(r"\g<owner>_run1.jpg", file.name), None).site


def _names_well(file: File, site: Site) -> bool:
    named = _site_named(file)
    same_well = _plain(site.well) in (_owner(file), _plain(named.well))
    return bool(site.well) and same_well and named.slide in ("", site.slide)


def _is_shared(folder: str, above: list[str]) -> bool:
    """Whether it is above the embryo, or a folder of time files beside one that is."""
    path = PurePosixPath(folder)
    return folder in above or ("time" in path.name.lower() and str(path.parent) in above)


def _is_unclaimed(file: File, embryo_names: Counter[str]) -> bool:
    """Whether it may be an export whose folder has been renamed."""
    match = _NAME.fullmatch(file.name)
    elsewhere = _site_named(file).well or embryo_names[_owner(file)]
    return bool(match and match["elapsed"]) and not elsewhere
