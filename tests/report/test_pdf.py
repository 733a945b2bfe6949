import io

from reportlab import rl_config, rl_settings

from edgecount.log.connection import reading
from edgecount.report.pdf import write_pdf
from edgecount.report.view import View


def test_a_pdf_is_binary_and_reportlab_is_left_as_it_was(dish_log):
    out = io.BytesIO()
    with reading(dish_log) as db:
        write_pdf(View(db), out)
    assert b"/DCTDecode" in out.getvalue() and b"ASCII85" not in out.getvalue()
    assert rl_config.useA85 == rl_settings.useA85 == 1
