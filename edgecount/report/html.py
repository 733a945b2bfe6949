"""The report as one HTML file that needs no network."""

import base64
import hashlib
import math
import shlex
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import IO

import cv2
import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from edgecount.domain.results import EmbryoResult
from edgecount.errors import OutputError
from edgecount.report import chart, dish
from edgecount.report.section import hours_text, section_of, sources
from edgecount.report.view import View

MAX_EMBRYOS = 200
_PICTURE_BYTES = 20 * 10**6  # for the whole file, before base64 adds a third
_PAGE = Path(__file__).with_name("page")

_Embryos = list[EmbryoResult]
_Links = Mapping[int, str]  # to each embryo's section, by its id
_NEAR_FRAMES = 12  # on each side of an event
_SMALLEST_SCALE, _QUALITY = 0.6, 50
_ENCODING = [cv2.IMWRITE_JPEG_QUALITY, _QUALITY, cv2.IMWRITE_JPEG_OPTIMIZE, 1]


def write_html(view: View, out: IO[bytes], log: Path | None) -> None:
    """`log` goes into the command that corrects an event, unless it is the default."""
    if (count := len(view.embryos)) > MAX_EMBRYOS:
        raise OutputError(f"A page holds {MAX_EMBRYOS} embryos, not {count}. Name a dish.")
    write_embryos(view, view.in_order_of_need(), out, log)


def write_embryos(
    view: View, embryos: _Embryos, out: IO[bytes], log: Path | None, index: str | None = None
) -> None:
    links = {each.id: f"#embryo-{each.id}" for each in embryos}
    _render(view, embryos, out, links, sections=_sections(view, embryos, log), index=index)


def write_index(view: View, embryos: _Embryos, out: IO[bytes], links: _Links) -> None:
    _render(view, embryos, out, links, sections=(), index=None)


def _render(view: View, embryos: _Embryos, out: IO[bytes], links: _Links, **parts: object) -> None:
    script = (_PAGE / "report.js").read_text("utf-8")
    pieces = (
        _environment()
        .get_template("report.html")
        .generate(
            embryos=embryos,
            links=links,
            dish=dish.lay_out(view, embryos),
            events=view.events,
            sources=sources(view, embryos),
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


def _sections(view: View, embryos: _Embryos, log: Path | None) -> Iterator[object]:
    bytes_for_a_frame = _PICTURE_BYTES / max(sum(each.frame_count for each in embryos), 1)
    for embryo in embryos:
        section = section_of(view, embryo)
        drawn, thumbnails = chart.draw(section), view.thumbnails(embryo, section.frames)
        kept, every = _fit_within(thumbnails, [x.at for x in section.strips], bytes_for_a_frame)
        frames = [
            [each.frame, each.hours, each.stage, each.raw_stage, each.reason, place]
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


def _fit_within(
    thumbnails: list[bytes | None], events: Sequence[int], bytes_for_a_frame: float
) -> tuple[list[bytes | None], int]:
    """Makes them smaller, and if that is not enough keeps only one in the number returned."""
    near = {at + step for at in events for step in range(-_NEAR_FRAMES, _NEAR_FRAMES)}
    far = {at: jpeg for at, jpeg in enumerate(thumbnails) if jpeg and at not in near}
    allowed = bytes_for_a_frame * len(far)
    if (size := sum(map(len, far.values()))) <= allowed:
        return thumbnails, 1
    scale = max(math.sqrt(allowed / size), _SMALLEST_SCALE)
    with ThreadPoolExecutor() as pool:
        smaller = list(pool.map(lambda jpeg: _scaled(jpeg, scale), far.values()))
    every = math.ceil(sum(map(len, smaller)) / allowed)
    kept = {at: None if at % every else jpeg for at, jpeg in zip(far, smaller, strict=True)}
    return [kept.get(at, jpeg) for at, jpeg in enumerate(thumbnails)], every


def _scaled(jpeg: bytes, scale: float) -> bytes:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_GRAYSCALE)
    if picture is None:
        return jpeg
    smaller = cv2.resize(picture, None, None, scale, scale)
    return cv2.imencode(".jpg", smaller, _ENCODING)[1].tobytes()
