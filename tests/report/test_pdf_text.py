import pytest

from edgecount.report.pdf_text import FONT, markup


@pytest.mark.parametrize(
    "name", ["Łódź Nguyễn Şahin", "Ἔμβρυο έμβρυο", "Эмбрион Їжак Қазақ", "≥ 5"]
)
def test_latin_greek_and_cyrillic_are_in_the_font_that_the_pdf_carries(name):
    assert markup(name) == f'<font name="{FONT}">{name}</font>'
