"""The report as one HTML file that needs no network."""

import base64
import hashlib
import shlex
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import IO, Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from edgecount.errors import OutputError
from edgecount.log.queries import Row
from edgecount.report import chart, dish
from edgecount.report.section import crops_of, hours_text, in_order_of_need, section_of, sources
from edgecount.report.shrink import fit_within
from edgecount.report.tables import View

MAX_EMBRYOS = 200
_PICTURE_BYTES = 20 * 10**6  # for the whole file, before base64 adds a third
_PAGE = Path(__file__).with_name("page")


def write_html(view: View, out: IO[bytes], log: Path | None) -> None:
    """`log` goes into the command that corrects a division, unless it is the default."""
    if len(view.embryos) > MAX_EMBRYOS:
        raise OutputError(
            f"A page holds {MAX_EMBRYOS} embryos, and these are {len(view.embryos)}. Name a dish."
        )
    write_embryos(view, in_order_of_need(view), out, log)


def write_embryos(
    view: View, rows: list[Row], out: IO[bytes], log: Path | None, index: str | None = None
) -> None:
    links = {row["id"]: f"#embryo-{row['id']}" for row in rows}
    _render(view, rows, out, links, sections=_sections(view, rows, log), index=index)


def write_index(view: View, rows: list[Row], out: IO[bytes], links: Mapping[int, str]) -> None:
    _render(view, rows, out, links, sections=(), index=None)


def _render(
    view: View, rows: list[Row], out: IO[bytes], links: Mapping[int, str], **parts: object
) -> None:
    script = (_PAGE / "report.js").read_text("utf-8")
    pieces = (
        _environment()
        .get_template("report.html")
        .generate(
            rows=rows,
            links=links,
            dish=dish.lay_out(view, rows),
            counts=view.counts,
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


def _sections(view: View, rows: list[Row], log: Path | None) -> Iterator[dict[str, Any]]:
    bytes_for_a_frame = _PICTURE_BYTES / max(sum(row["frames"] for row in rows), 1)
    for row in rows:
        story = section_of(view, row)
        drawn = chart.draw(story, len(view.counts) + 1)
        divisions = [strip.at for strip in story.strips]
        crops, every = fit_within(crops_of(view, story.frames), divisions, bytes_for_a_frame)
        frames = [
            [each["frame"], each["hours"], each["cells"], each["raw_cells"], each["reason"], place]
            for each, place in zip(story.frames, drawn.places, strict=True)
        ]
        options = "--by NAME" + (f" --db {shlex.quote(str(log))}" if log else "")
        yield {
            "story": story,
            "chart": drawn,
            "every": every,
            "data": {
                "frames": frames,
                "pictures": [crop and base64.b64encode(crop).decode() for crop in crops],
                "name": None if view.anonymous else shlex.quote(row["name"]),
                "options": options if not view.anonymous else None,
            },
        }
