import pytest

from edgecount.errors import LabelsError
from edgecount.labels.read import read_labels


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def test_folders_give_the_count_and_names_the_embryo(tmp_path):
    touch(tmp_path, "1/e1_005.png", "2-cell/e1_090.png", "5+/e2/7.png", "Empty/e3 1.png", "x/a.png")
    labels = read_labels(tmp_path, tmp_path)
    found = {(each.embryo, *each.stages) for each in labels.stills}
    assert found == {("e1", 1, 1), ("e1", 2, 2), ("e2", 5, 14), ("e3", 0, 0)}
    assert labels.finest_class() == 5
    assert [each.text for each in labels.notes] == ["Folders that name no count are left out: x."]


def test_it_warns_where_stills_cannot_be_split_by_embryo(tmp_path):
    touch(tmp_path, "1/IMG_0001.jpg", "2/IMG_0002.jpg")
    labels = read_labels(tmp_path, tmp_path)
    assert len({each.embryo for each in labels.stills}) == 2
    assert "which embryo" in labels.notes[0].text


def test_a_table_names_the_stills_that_are_missing_or_labelled_twice(tmp_path):
    touch(tmp_path, "d/a.png", "b.png", "c.png")
    table = tmp_path / "stills.csv"
    rows = "d\\a.png;3;e;10,5;20;8\nb.png;1;e\nb.png;2;e\ngone.png;1;e\n"
    table.write_text(f"File;Cells;Embryo;x;y;r\n{rows}")
    labels = read_labels(table, tmp_path)
    assert [(each.path.name, each.stages, each.circle) for each in labels.stills] == [
        ("a.png", (3, 3), (10.5, 20, 8))
    ]
    assert [note.text.rpartition(" ")[2] for note in labels.notes] == ["b.png.", "gone.png."]
    table.write_text("file,cells\nc.png,three\n")
    with pytest.raises(LabelsError, match="line 2: 'three' is not a count"):
        read_labels(table, tmp_path)


def test_it_warns_where_names_may_hold_more_than_the_embryo(tmp_path):
    touch(tmp_path, "1/well7_10.5h.png", "2/well7_26.5h.png")
    assert "subfolder" in read_labels(tmp_path, tmp_path).notes[0].text


def test_a_total_under_a_table_is_no_still(tmp_path):
    (tmp_path / "a.png").touch()
    (tmp_path / "labels.csv").write_text("file,embryo,cells\na.png,e,2\nTotal,,120\n")
    labels = read_labels(tmp_path / "labels.csv", tmp_path)
    assert ([each.path.name for each in labels.stills], labels.notes) == (["a.png"], [])


def test_a_table_of_stills_may_give_stages_pronuclei_and_grades(tmp_path):
    rows = "a,1,2PN,", "b,4,,10 - 25 %", "c,eb,,", "d,9+,0,>25%", "e,12,,0"
    for row in rows:
        (tmp_path / row[0]).touch()
    (table := tmp_path / "labels.csv").write_text(
        "\n".join(["File,Stage,Pronuclei,Fragmentation", *rows])
    )
    assert [(*each.stages, *each.signs) for each in read_labels(table, tmp_path).stills] == [
        *((1, 1, True, None), (4, 4, None, 1), (13, 13, None, None)),
        *((9, 9, False, 2), (9, 9, None, 0)),
    ]
    table.write_text("file,stage,fragmentation\na,4,some\n")
    with pytest.raises(LabelsError, match="line 2: 'some' is not a grade"):
        read_labels(table, tmp_path)
