"""The report as one HTML file that needs no network."""

import base64
import hashlib
import shlex
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import IO

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from edgecount.domain.results import EmbryoResult
from edgecount.errors import OutputError
from edgecount.report import chart, dish
from edgecount.report.section import hours_text, section_of, sources
from edgecount.report.shrink import fit_within
from edgecount.report.view import View

MAX_EMBRYOS = 200
_PICTURE_BYTES = 20 * 10**6  # for the whole file, before base64 adds a third
_PAGE = Path(__file__).with_name("page")

_Links = Mapping[int, str]  # to each embryo's section, by its id


def write_html(view: View, out: IO[bytes], log: Path | None) -> None:
    """`log` goes into the command that corrects a division, unless it is the default."""
    if len(view.embryos) > MAX_EMBRYOS:
        raise OutputError(
            f"A page holds {MAX_EMBRYOS} embryos, and these are {len(view.embryos)}. Name a dish."
        )
    write_embryos(view, view.in_order_of_need(), out, log)


def write_embryos(
    view: View,
    embryos: list[EmbryoResult],
    out: IO[bytes],
    log: Path | None,
    index: str | None = None,
) -> None:
    links = {each.id: f"#embryo-{each.id}" for each in embryos}
    _render(view, embryos, out, links, sections=_sections(view, embryos, log), index=index)


def write_index(view: View, embryos: list[EmbryoResult], out: IO[bytes], links: _Links) -> None:
    _render(view, embryos, out, links, sections=(), index=None)


def _render(
    view: View, embryos: list[EmbryoResult], out: IO[bytes], links: _Links, **parts: object
) -> None:
    script = (_PAGE / "report.js").read_text("utf-8")
    pieces = (
        _environment()
        .get_template("report.html")
        .generate(
            embryos=embryos,
            links=links,
            dish=dish.lay_out(view, embryos),
            events=view.events,
            sources=sources(view),
            style=(_PAGE / "report.css").read_text("utf-8"),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            **parts,
        )
    )
    out.writelines(piece.encode() for piece in pieces)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_PAGE), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.filters["hours"] = hours_text
    environment.filters["points"] = lambda points: " ".join(f"{x:g},{y:g}" for x, y in points)
    environment.globals |= {"WIDTH": chart.WIDTH, "HEIGHT": chart.HEIGHT, "CAPTION": chart.CAPTION}
    return environment


def _sections(view: View, embryos: list[EmbryoResult], log: Path | None) -> Iterator[object]:
    bytes_for_a_frame = _PICTURE_BYTES / max(sum(each.frame_count for each in embryos), 1)
    for embryo in embryos:
        section = section_of(view, embryo)
        drawn, thumbnails = chart.draw(section), view.thumbnails(embryo, section.frames)
        kept, every = fit_within(thumbnails, [x.at for x in section.strips], bytes_for_a_frame)
        frames = [
            [each.frame, each.hours, each.cells, each.raw_cells, each.reason, place]
            for each, place in zip(section.frames, drawn.places, strict=True)
        ]
        options = "--by NAME" + (f" --db {shlex.quote(str(log))}" if log else "")
        yield section._asdict() | {
            "chart": drawn,
            "every": every,
            "data": {
                "frames": frames,
                "pictures": [jpeg and base64.b64encode(jpeg).decode() for jpeg in kept],
                "name": None if view.anonymous else shlex.quote(embryo.name),
                "options": options if not view.anonymous else None,
            },
        }
