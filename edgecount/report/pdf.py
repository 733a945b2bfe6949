"""The report as a PDF, with one page for each embryo."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from reportlab import rl_config
from reportlab.graphics.shapes import Drawing, PolyLine, Rect, String
from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame, Image, KeepInFrame, Paragraph, Spacer, Table

from edgecount.errors import OutputError
from edgecount.report import chart
from edgecount.report.pdf_text import FONT, markup, register_fonts
from edgecount.report.section import Section, Strip, hours_text, section_of, sources
from edgecount.report.view import View

MAX_EMBRYOS = 1000
_MARGIN = 36
_WIDTH, _HEIGHT = A4[0] - 2 * _MARGIN, A4[1] - 2 * _MARGIN
_PICTURE, _TITLE = 72, 55
_MOST_WIDE_STRIPS = 4
_INK, _GREY, _AMBER, _BLUE = "#1c2733", "#55636f", "#9a5b00", "#15599c"
_ONE_AT_A_TIME = threading.Lock()


@contextmanager
def _binary_streams() -> Iterator[None]:
    """ASCII85 is slow, and makes pictures larger. ReportLab has only a global switch for it."""
    with _ONE_AT_A_TIME:
        before, rl_config.useA85 = rl_config.useA85, 0
        try:
            yield
        finally:
            rl_config.useA85 = before


@_binary_streams()
def write_pdf(view: View, out: IO[bytes]) -> None:
    if not 0 < (count := len(view.embryos)) <= MAX_EMBRYOS:
        raise OutputError(f"A PDF holds 1 to {MAX_EMBRYOS} embryos, not {count}. Name a dish.")
    register_fonts()
    canvas = Canvas(out, A4)
    canvas.setTitle("Times of development")
    for embryo in view.in_order_of_need():
        page = KeepInFrame(_WIDTH, _HEIGHT, _page(view, section_of(view, embryo)), mode="shrink")
        Frame(_MARGIN, _MARGIN, _WIDTH, _HEIGHT, 0, 0, 0, 0).addFromList([page], canvas)
        canvas.showPage()
    canvas.save()


def _page(view: View, section: Section) -> list[Flowable]:
    embryo = section.embryo
    parts: list[Flowable] = [_text(embryo.name, 15)]
    parts += [_text(embryo.label, 10, _GREY)] if embryo.label else []
    parts += [_text("Flags: " + (", ".join(embryo.flag_names) or "none"), 9), Spacer(1, 3)]
    parts += [_text(text, colour=_AMBER) for text in section.review]
    parts += [_text(str(each)) for each in (*section.notes, *embryo.corrections)]
    parts += [Spacer(1, 5), _measures(section), Spacer(1, 6)]
    if section.frames:
        parts += [_drawing(chart.draw(section)), _text(chart.CAPTION, 6, _GREY)]
    parts += [Spacer(1, 4), *_strips(view, section), Spacer(1, 4)]
    parts += [_text("  ".join(f"{name}: {value}." for name, value in section.facts), 7)]
    cited = ["Reference ranges.", *sources(view, [embryo])] if view.ranges_of(embryo) else []
    return [*parts, _text(" ".join([*cited, "edgecount is for research use only."]), 6, _GREY)]


def _text(text: str, size: float = 8, colour: str = _INK) -> Paragraph:
    style = ParagraphStyle("", fontName=FONT, fontSize=size, leading=1.3 * size, textColor=colour)
    return Paragraph(markup(text), style)


def _table(cells: list[list[Any]], widths: list[float], *style: Any) -> Table:
    whole = (0, 0), (-1, -1)
    padding = [(f"{side}PADDING", *whole, 1.5) for side in ("TOP", "BOTTOM", "LEFT", "RIGHT")]
    middle = ("VALIGN", *whole, "MIDDLE")
    return Table(cells, widths, style=[*padding, middle, *style], hAlign="LEFT")


def _measures(section: Section) -> Table:
    rows = [[_text(each, 7, _GREY) for each in ("", "Hours", "Range", "", "Reference", "")]]
    for each in section.measures:
        reference = f"{each.reference}: {each.side}" if each.side else each.reference
        cells = each.name, each.hours, each.between, each.detail, reference, each.comment
        rows.append([_text(cell) for cell in cells])
    lines = ("LINEBELOW", (0, 0), (-1, -1), 0.3, HexColor("#dde3e9"))
    return _table(rows, [28, 42, 80, 110, 92, _WIDTH - 352], lines)


def _strips(view: View, section: Section) -> list[Table]:
    """A few events have a row each. More have two frames each, and share rows."""
    if len(section.strips) <= _MOST_WIDE_STRIPS:
        return [_strip(view, section, each, _PICTURE, _TITLE) for each in section.strips]
    pairs = (each._replace(indices=range(each.at - 1, each.at + 1)) for each in section.strips)
    cells: list[Any] = [
        _strip(view, section, each, 0.8 * _PICTURE, 0.85 * _TITLE) for each in pairs
    ]
    return [
        _table([cells[at : at + 3]], [_WIDTH / 3] * len(cells[at : at + 3]))
        for at in range(0, len(cells), 3)
    ]


def _strip(view: View, section: Section, strip: Strip, side: float, title_width: float) -> Table:
    frames = [section.frames[at] for at in strip.indices]
    pictures = [
        Image(io.BytesIO(jpeg), side, side, kind="proportional")
        if jpeg
        else _text("no picture", 7, _GREY)
        for jpeg in view.thumbnails(section.embryo, frames)
    ]
    hours = strip.events[0].hours
    title = [_text(strip.title, 10), _text("" if hours is None else f"{hours_text(hours)} h")]
    numbers = [_text(f"frame {each.frame}", 6, _GREY) for each in frames]
    column = strip.indices.index(strip.at) + 1
    box = ("BOX", (column, 0), (column, 1), 1.2, HexColor(_BLUE))
    widths = [title_width, *[side + 3] * len(frames)]
    return _table([[title, *pictures], ["", *numbers]], widths, box)


def _drawing(drawn: chart.Chart) -> Drawing:
    scale, top = _WIDTH / chart.WIDTH, chart.HEIGHT
    drawing = Drawing(_WIDTH, top * scale)
    drawing.scale(scale, scale)
    for x, y, width, height, colour in drawn.boxes:
        drawing.add(
            Rect(x, top - y - height, width, height, fillColor=HexColor(colour), strokeColor=None)
        )
    for points, colour, width in drawn.lines:
        if len(points) > 1:
            flat = [value for x, y in points for value in (x, top - y)]
            drawing.add(PolyLine(flat, strokeColor=HexColor(colour), strokeWidth=width))
    for x, y, text, anchor in drawn.texts:
        drawing.add(String(x, top - y, text, fontName=FONT, fontSize=10, textAnchor=anchor))
    return drawing
