"""How a folder's files would be understood, from their names and headers. Nothing is counted."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from edgecount.analysis.frames.series import Series, arrange
from edgecount.camera.formats.still import RejectedPictureError, read_header
from edgecount.camera.formats.video import is_video, page_count, page_name
from edgecount.camera.names.sites import compiled, joined
from edgecount.camera.times.time_files import TimeFiles, names_slide, read_text
from edgecount.domain.pictures import Content, File, Picture, Status
from edgecount.domain.recordings import Site
from edgecount.domain.times import TimeFile, Trust, as_utc
from edgecount.ingest.camera import camera_of
from edgecount.ingest.naming import numbered, stem_of
from edgecount.ingest.new_pictures import NewPicture, sort_out
from edgecount.settings import Settings


class Understood(NamedTuple):
    file: str
    embryo: str
    frame: int | None = None
    plane: int | None = None
    hours: float | None = None
    captured: str | None = None
    source: str | None = None


def preview(settings: Settings) -> tuple[list[Understood], list[str]]:
    """A row for each picture, and what a person should know about them."""
    root, rules = camera_of(settings)
    notes, arrivals, found = [], [], root.time_files_outside(settings.times)

    def note_error(folder: Path, error: OSError) -> None:
        notes.append(f"Cannot read the folder {folder}: {error.strerror}.")

    for listing in root.scan(note_error):
        listed = listing.pictures
        arrivals += sort_out(listed, rules.pattern, listed)
        found += listing.time_files
    if rules.pattern:
        paths = [joined(each.file.folder, each.file.name) for each in arrivals]
        if others := [path for path in paths if not compiled(rules.pattern).read(path)]:
            notes.append(f"Files that the pattern does not match: {len(others)}, as {others[0]}.")
    sites = _by_site(arrivals)
    time_files = TimeFiles(found, (site.folder for site in sites), root.path.name)
    slides = Counter(site._replace(slide="") for site in sites)
    rows, stems = list[Understood](), Counter[str]()
    for site, own in sites.items():
        beside_pictures = is_video(site.slide) and stem_of(root.name, site, False) in stems
        stem = stem_of(root.name, site, beside_pictures or any(each.among_wells for each in own))
        files = time_files.of(site)
        trust = Trust.NONE
        if numbered(stem, stems[stem] + 1) in settings.confirm_times:
            trust = Trust.CONFIRMED
        elif files and slides[site._replace(slide="")] > 1 and not names_slide(files[0]):
            trust = Trust.CONTESTED
        pictures = [row for each in own for row in _unread(each.file)]
        for series in arrange(pictures, rules, rules.interval_minutes, _time_file(files, trust)):
            stems[stem] += 1
            name = numbered(stem, stems[stem])
            rows += _rows(name, series, rules.interval_minutes)
            doubts = [*series.doubts, *series.clock(rules.interval_minutes, None).doubts]
            notes += [f"{name}: {doubt}" for doubt in doubts]
    return rows, notes


def _by_site(arrivals: list[NewPicture]) -> dict[Site, list[NewPicture]]:
    sites: dict[Site, list[NewPicture]] = defaultdict(list)
    for _, listing in groupby(arrivals, key=lambda each: each.file.folder):
        before = None
        for each in listing:
            joins = each.loose and before and not (each.among_wells or is_video(before.slide))
            before = before if before and joins else each.site
            sites[before].append(each)
    return sites


def _time_file(files: list[File], trust: Trust) -> list[TimeFile]:
    if not files:
        return []
    text, *others = map(read_text, files)
    contested = set(others) - {text} and trust is not Trust.CONFIRMED
    return [TimeFile(files[0].name, files[0].stamp, text, Trust.CONTESTED if contested else trust)]


def _unread(file: File) -> Iterator[Picture]:
    """Takes each picture to show an embryo, and to be no copy."""
    names, taken = [file.name], None
    with suppress(OSError, RejectedPictureError):
        if is_video(file.name):
            names = [page_name(file.name, 1)]
            names += [page_name(file.name, page + 1) for page in range(1, page_count(file.path))]
        else:
            with Path(file.path).open("rb") as picture:
                taken = read_header(picture)[1]
    for name in names:
        seen = Content(Status.COUNTED, digest=f"{file.folder}/{name}", taken=taken)
        yield Picture(0, file.folder, name, file.stamp.modified_ns / 1e9, seen)


def _rows(embryo: str, series: Series, interval_minutes: float | None) -> Iterator[Understood]:
    clock = series.clock(interval_minutes, None)
    hours = {number: round(each, 4) for number, each in clock.hours().items()}
    planes = {plane for stack in series.frames.values() for plane in stack}
    has_planes = any(plane.depth or plane.folder for plane in planes)
    for number, stack in series.frames.items():
        for plane, row in sorted(stack.items()):
            yield Understood(
                *(joined(row.folder, row.file), embryo, number),
                *(plane.depth if has_planes else None, hours.get(number)),
                as_utc(clock.utc(number)),
                clock.source.value if clock.source and number in hours else None,
            )
    for row, _ in series.left_out:
        yield Understood(joined(row.folder, row.file), embryo)
