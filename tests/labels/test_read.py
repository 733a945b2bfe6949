import math
from datetime import time, timedelta

import openpyxl
import pytest

from edgecount.errors import LabelsError
from edgecount.labels.annotation import ALREADY, NEVER, LabelledTime
from edgecount.labels.read import read_labels

CLEAN = "embryo,t2,t3,t4\nwell1,21.5,38.25,40\nwell2,25,,39.75\n"
EXPECTED = {
    "well1": {2: LabelledTime(21.5, True), 3: LabelledTime(38.25, True), 4: LabelledTime(40, True)},
    "well2": {
        2: LabelledTime(25, True),
        3: LabelledTime(39.75, True),
        4: LabelledTime(39.75, True),
    },
}


@pytest.fixture
def read(tmp_path):
    def read(text, name="labels.csv"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_labels(tmp_path / name, tmp_path)

    return read


def reached(labels):
    return {each.name: each.reached for each in labels.annotations}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t").replace("\n", "\r\n"),
        "\ufeffEmbryo t2 to t4, March\n\n" + CLEAN.replace("\n", "\n,,,\n"),
        CLEAN.replace("embryo,t2,t3,t4", "Embryo ID, T2 (h), t3 [hpi], t4_hours"),
        CLEAN.replace("21.5", '"21,5"').replace("38.25", "38:15").replace(",,", ",n/a,"),
        CLEAN.replace("t4", "t4 (min)").replace("40", "2400").replace("39.75", "2385"),
        'notes,embryo,t2,t3,t4\n"two\nlines",well1,21.5 h,38.25,40\n,well2,25,-,39.75\n',
        CLEAN + CLEAN,
        CLEAN + "Total,2,1,2\nMean,23.25,38.25,39.9\nMean ± SD,23.3 ± 2.5,,\n",
        "patient,embryo,t2,t3,t4\nSD,well1,21.5,38.25,40\nSD,well2,25,,39.75\nMedian:,,23,38,40\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, text):
    labels = read(text)
    assert (reached(labels), labels.notes) == (EXPECTED, [])


def test_a_workbook_is_read_from_every_sheet_that_has_a_header(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About this study"])
    for row in ["well1", time(21, 30), timedelta(hours=38.25), 40], ["well2", 25.0, None, "39,75"]:
        sheet = book.create_sheet()
        for line in ["Dish"], [], ["Embryo", "t2", "t3", "t4"], row:
            sheet.append([None, *line])
    book.save(tmp_path / "labels.xlsx")
    assert reached(read_labels(tmp_path / "labels.xlsx", tmp_path)) == EXPECTED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("21.5", "about 21"), "line 2: 'about 21' under t2"),
        (CLEAN.replace("21.5", "-21.5"), "line 2: '-21.5' under t2"),
        (CLEAN.replace(".", ","), "line 2: it has more cells than the header"),
        ("embryo,t2_frame\na,21.5\n", "'21.5' under t2_frame is not a frame's number"),
        ('embryo,t2_frame\na,"1,100"\n', "may mark thousands"),
        ("embryo,t2,T2\na,1,2\n", "two columns for T2"),
        ("a,21,38\n", "no header such as embryo,t2"),
        (CLEAN.encode("utf-16"), "not in UTF-8"),
        (b"PK\x03\x04 cut short", "not a whole XLSX file"),
        (b"\xd0\xcf\x11\xe0", "old or locked Excel file"),
        ("embryo,t2,t3\na,30,20\n", "a is left out: t3 (20 h) comes before t2 (30 h)"),
    ],
)
def test_a_table_that_cannot_be_trusted_is_refused_with_the_cause(read, text, cause):
    with pytest.raises(LabelsError) as refusal:
        read(text)
    assert cause in str(refusal.value)


def test_frames_win_over_hours(read):
    labels = read("embryo,t2,t3,t2_frame,t3_frame\na,21.5,30,98,\n")
    assert reached(labels)["a"] == {2: LabelledTime(98), 3: LabelledTime(30, True)}


def test_what_a_blank_means(read):
    header = "embryo,first_cells,t2_frame,t3_frame,t4_frame,tB_frame\n"
    labels = read(header + "stops,,5,,,\nlate,,,7,9,\nfrom3,3,,,9,\ngrows,,5,,,90\negg,,never,,,\n")
    assert reached(labels) == {
        "stops": {2: LabelledTime(5), 3: NEVER, 4: NEVER, 12: NEVER},
        "late": {3: LabelledTime(7), 4: LabelledTime(9), 12: NEVER},
        "from3": {2: ALREADY, 3: ALREADY, 4: LabelledTime(9), 12: NEVER},
        "grows": {2: LabelledTime(5), 12: LabelledTime(90)},
        "egg": {2: NEVER, 3: NEVER, 4: NEVER, 12: NEVER},
    }


def test_an_export_of_two_models_does_not_deny_what_one_of_them_cannot_count(read):
    labels = read("embryo,cells,t5_frame,t6_frame\nold,5+,9,\nnew,5,9,\n")
    assert reached(labels) == {"old": {5: LabelledTime(9)}, "new": {5: LabelledTime(9), 6: NEVER}}


def test_a_column_that_a_lab_never_fills_is_not_a_count_that_every_embryo_skips(read):
    rows = "".join(f"e{number},20,,40\n" for number in range(5))
    assert list(reached(read(f"embryo,t2,t3,t4\n{rows}"))["e0"]) == [2, 4]


def test_rows_that_cannot_be_used_are_named_and_the_rest_are_kept(read):
    labels = read(CLEAN + "backwards,30,20,\ntwice,1,2,3\nTWICE,1,2,4\nblank,,,\n,1,2,3\n")
    assert reached(labels) == EXPECTED
    for name in ("backwards is left out: t3", "twice is left out", "left out: blank", "Line 8"):
        assert any(name in note.text for note in labels.notes)


def test_a_phase_file_has_its_own_meaning_for_what_it_leaves_out(read):
    labels = read("tPB2,5,24\ntPNf,89,97\nt3,98,171\nt4,172,286\n", "AA83-7_phases.csv")
    (annotation,) = labels.annotations
    assert (annotation.name, annotation.last_frame) == ("AA83-7", 286)
    assert [each.value for each in annotation.reached.values()] == [98, 98, 172, *[math.inf] * 9]
    assert annotation.pronuclear == {"tPNf": LabelledTime(89)}


def test_one_bad_phase_file_does_not_spoil_a_folder_of_them(tmp_path):
    for name, text in (("a", "Phase;From;To\nt2;9;20\nt9+;21;30"), ("b", "t2,9,20\nt3,4,8")):
        (tmp_path / f"{name}_phases.csv").write_text(text)
    labels = read_labels(tmp_path, tmp_path)
    assert reached(labels) == {
        "a": {2: LabelledTime(9)}
        | dict.fromkeys(range(3, 10), LabelledTime(21))
        | dict.fromkeys(range(10, 14), NEVER)
    }
    assert [each.text for each in labels.notes] == [
        "b_phases.csv is left out: t3 (frame 4) comes before t2 (frame 9)."
    ]


def test_a_templates_unused_columns_say_nothing(read):
    labels = read("embryo,t2,t3,t4,t5,t6\nwell1,21.5,38.25,40,,\nwell2,25,,39.75,,\n")
    assert reached(labels) == EXPECTED
    assert "No row has t5, t6" in labels.notes[0].text


def test_a_well_belongs_to_its_dish_and_missing_patients_are_named(read):
    labels = read("Patient No,dish,well,t2\nP1,d1,w1,20\nn/a,d2,w1,21\n")
    assert [(x.name, x.patient) for x in labels.annotations] == [("d1/w1", "P1"), ("d2/w1", "")]
    assert "no patient" in labels.notes[0].text


def test_a_formula_with_no_value_is_no_blank(tmp_path):
    book = openpyxl.Workbook()
    for row in (["embryo", "t2", "t3"], ["a", 20, "=B2+1"]):
        book.active.append(row)
    book.save(tmp_path / "labels.xlsx")
    with pytest.raises(LabelsError, match="formula under t3"):
        read_labels(tmp_path / "labels.xlsx", tmp_path)
