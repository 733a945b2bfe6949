"""Users' text for a PDF, each character in a font that has it."""

from functools import cache
from importlib.metadata import distribution
from itertools import groupby
from xml.sax.saxutils import escape

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

FONT = "DejaVuSans"
# The PDF's reader supplies these. Each has the characters of a national encoding.
_EAST_ASIAN = {"STSong-Light": "gbk", "HeiseiMin-W3": "shift_jis", "HYSMyeongJo-Medium": "euc_kr"}


@cache
def register_fonts() -> frozenset[int]:
    """Returns the characters of the main font."""
    path = distribution("ziafont").locate_file(f"ziafont/fonts/{FONT}.ttf")
    font = TTFont(FONT, str(path))
    pdfmetrics.registerFont(font)
    for name in _EAST_ASIAN:
        pdfmetrics.registerFont(UnicodeCIDFont(name))
    return frozenset(font.face.charToGlyph)


def markup(text: str) -> str:
    """A character that no font has is written as its code, so that two names never look alike."""
    return "".join(
        f'<font name="{font or FONT}">{escape(_shown("".join(run), font))}</font>'
        for font, run in groupby(text, key=_font_of)
    )


def _shown(text: str, font: str | None) -> str:
    return text if font else text.encode("unicode_escape").decode()


def _font_of(character: str) -> str | None:
    if not character.isprintable():
        return None
    if ord(character) in register_fonts():
        return FONT
    fonts = (font for font, code in _EAST_ASIAN.items() if character.encode(code, "ignore"))
    return next(fonts, None)
