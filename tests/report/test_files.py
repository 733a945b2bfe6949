import csv
import io
import zipfile

import pytest
from commands import exported, refusal, succeed
from openpyxl import load_workbook
from pypdf import PdfReader

from edgecount.errors import SettingsError
from edgecount.report.ranges import Range, load_ranges


def text_of(path):
    if path.suffix == ".pdf":
        return "".join(page.extract_text() for page in PdfReader(path).pages)
    if path.suffix == ".xlsx":
        return zipfile.ZipFile(path).read("xl/worksheets/sheet1.xml").decode()
    return path.read_text()


def test_a_pdf_has_a_page_for_each_embryo_with_its_name_times_and_strips(export, odd_names):
    pages = PdfReader(export("dish.pdf")).pages
    texts = [page.extract_text() for page in pages]
    assert sorted(text.splitlines()[0] for text in texts) == sorted([*odd_names, "zz"])
    assert "4.00" in texts[0] and "t3 \N{MINUS SIGN} t2" in texts[0]
    assert len(pages[0].images) >= 8


@pytest.mark.parametrize("table", ["timings", "frames"])
def test_a_workbook_has_real_numbers_and_no_formulas(export, odd_lab, table):
    header, *rows = load_workbook(export("dish.xlsx", "--table", table)).active.rows
    expected = exported(odd_lab.db, table)
    assert [cell.value for cell in header] == list(expected[0])
    for cells, row in zip(rows, expected, strict=True):
        values = [
            " ".join(each) or None if isinstance(each, list) else each for each in row.values()
        ]
        assert [c.value.strip() if c.data_type == "s" else c.value for c in cells] == values
        assert "f" not in {cell.data_type for cell in cells}


def test_csv_is_marked_for_excel_where_it_needs_to_be(export, odd_names):
    data = export("dish.csv").read_bytes()
    names = {row["embryo"] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}
    assert data.startswith(b"\xef\xbb\xbf") and {f"'{odd_names[0]}", f"'{odd_names[2]}"} <= names
    assert export("plain.csv", "zz").read_bytes().startswith(b"embryo,")


@pytest.mark.parametrize("words", ["a.csv", "a.json --table frames", "a.xlsx", "a.html", "a.pdf"])
def test_a_report_for_sharing_has_no_names_or_dates(export, words):
    secrets = ("onerror", "Эмбрион", "2026-", "1772", "private", "RUN9", "run.db")
    assert any(each in text_of(export(*words.split())) for each in secrets)
    text = text_of(export(*words.split(), "--anonymous"))
    prose = "".join(part for part in text.split('"') if not part.startswith("/9j/"))
    assert "embryo-1" in text and [each for each in secrets if each in prose] == []


def test_formats_that_need_a_file_or_a_table_say_so(odd_lab, tmp_path):
    assert "--out" in refusal("export", "--db", odd_lab.db, "--format", "pdf")
    arguments = "--db", odd_lab.db, "--table", "frames", "--out", tmp_path / "a.html"
    assert "xlsx" in refusal("export", *arguments)


def test_reports_are_rewritten_only_when_they_change_and_never_in_the_cameras_folder(
    lab, slow, tmp_path
):
    def written():
        lab.watch(reports=tmp_path / "out")
        return {path.name[0]: path.stat().st_ino for path in tmp_path.glob("out/?-*.html")}

    for name in "ab":
        lab.film(slow[:3], name + "/{n}.jpg")
    first = written()
    lab.film(slow[:4], "b/{n}.jpg")
    second = written()
    assert second["a"] == first["a"] and second["b"] != first["b"]
    arguments = "watch", lab.root, "--once", "--db", lab.db, "--reports"
    assert "camera's folder" in refusal(*arguments, lab.root / "reports")


def test_a_share_that_is_away_stops_no_counting(lab, slow, tmp_path):
    (tmp_path / "share").touch()
    lab.film(slow[:3], "e/{n}.jpg")
    with lab.watcher(reports=tmp_path / "share/reports") as watcher:
        watcher.catch_up()
        assert lab.timings()["e"]["frames"] == 3
        (tmp_path / "share").unlink()
        watcher.catch_up()
    assert (tmp_path / "share/reports/index.html").exists()


@pytest.mark.parametrize(
    "text",
    [
        "measure,low,high,source\ncc2,1.5,2.5,Ours\ns2,,3,Ours\n",
        "\ufeffOur ranges;;\r\n\r\nSource;Measure;Low (h);High (h)\r\n"
        "Ours;CC2;1,5;2,5\r\n;;;\r\nOurs;s2;;3",
    ],
)
def test_a_lab_may_replace_the_ranges(tmp_path, dish_log, text):
    (tmp_path / "ours.csv").write_text(text)
    assert load_ranges(tmp_path / "ours.csv") == {
        "cc2": Range(1.5, 2.5, "Ours"),
        "s2": Range(None, 3, "Ours"),
    }
    export = "export", "--db", dish_log, "--ranges", tmp_path / "ours.csv"
    assert "outside" not in succeed(*export).stdout
    (tmp_path / "ours.csv").write_text("measure,low,high,source\ncc2,3,,Ours\n")
    assert "cc2, 2 h, is below" in succeed(*export).stdout


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("cc9,1,2", "'cc9'"),
        ("t2,30,20", "above"),
        ("t2,soon,20", "'soon'"),
        ("t2,20,5,30", "more cells"),
    ],
)
def test_a_faulty_range_is_named(tmp_path, row, cause):
    (tmp_path / "ours.csv").write_text(f"measure,low,high\n{row}\n")
    with pytest.raises(SettingsError, match=f"line 2.*{cause}"):
        load_ranges(tmp_path / "ours.csv")
