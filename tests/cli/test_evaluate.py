import json
import os
import shutil
from html.parser import HTMLParser

import pytest
from annotated import labels_table, save_as_nantes
from commands import refusal, succeed

from edgecount.evaluation.evaluate import evaluate_model
from edgecount.settings import Settings


@pytest.fixture
def scored(tmp_path):
    """In this process, which is quicker. `labels` is a path, or the text of a table."""

    def scored(folder, labels, **settings):
        if isinstance(labels, str):
            (tmp_path / "labels.csv").write_text(labels)
            labels = tmp_path / "labels.csv"
        given = Settings(folder, backend="cpu", **settings)
        return evaluate_model(given, labels, work=tmp_path / "work")

    return scored


def test_it_scores_what_watch_logs_and_needs_no_torch(dish, recordings, batch_result, tmp_path):
    (labels := tmp_path / "labels.csv").write_text(labels_table(recordings))
    before = sorted(dish.rglob("*"))
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = succeed(
        "evaluate", dish, "--labels", labels, "--interval", 15, "--json", env=environment
    )
    scores, (_, frames) = json.loads(done.stdout), batch_result

    def true(row):
        firsts = map(recordings[row["embryo"]].first_frame_with, range(2, 6))
        return ["1", "2", "3", "4", "5+"][sum(row["frame"] >= (each or 99) for each in firsts)]

    for key, column in (("accuracy", "cells"), ("accuracy_before_crf", "raw_cells")):
        assert scores[key] == sum(row[column] == true(row) for row in frames) / len(frames)
    assert (scores["frames"], scores["all_divisions"]["labelled"]) == (82, 5)
    assert not scores["in_training_data"]
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "onnxruntime" in imported and not imported & {"torch", "onnx", "sklearn"}
    assert sorted(dish.rglob("*")) == before and not os.path.exists(os.environ["EDGECOUNT_DB"])  # noqa: PTH110


def test_an_export_hours_and_frames_are_the_same_labels(
    dish, dish_log, batch_result, scored, tmp_path
):
    succeed("export", "--db", dish_log, "--out", tmp_path / "export.xlsx")
    exported = scored(dish, tmp_path / "export.xlsx", interval=15)
    assert exported["micro"]["precision"] == 1 and "an export" in exported["warnings"][0]
    columns = ("embryo", "t2", "t3", "t4", "t5")
    rows = [columns, *([str(row[key] or "") for key in columns] for row in batch_result[0])]
    in_hours = scored(dish, "\n".join(map(";".join, rows)).replace(".", ","), interval=15)
    for own, whole in zip(in_hours["by_embryo"], exported["by_embryo"], strict=True):
        assert own["divisions"] and own["divisions"].items() <= whole["divisions"].items()
    coarse = scored(dish, "embryo,t2_frame\nwell2,9\n", interval=15)
    assert (coarse["classes"], coarse["frames"]) == (("1", "2+"), 41)


def test_only_what_people_checked_in_a_log_is_a_label(dish, dish_log, slow, lab, scored, tmp_path):
    log = shutil.copy(dish_log, tmp_path / "corrected.db")
    succeed("correct", "well2", "t2", "--frame", 5, "--by", "AB", "--db", log)
    scores = scored(dish, log, interval=15)
    assert [each["embryo"] for each in scores["by_embryo"]] == ["well2"]
    assert list(scores["divisions"]) == ["t2"]
    assert scores["by_embryo"][0]["divisions"]["t2"]["true_frame"] == 5
    lab.film(slow[:8], "well2/frame{n}.jpg")
    with pytest.raises(Exception, match="other pictures under that name"):
        scored(lab.root, log)


def test_the_nantes_set_is_scored_as_it_unpacks(lab, recordings, cleaving, scored):
    save_as_nantes(lab, "AA83-7", recordings["well2"], cleaving[:20], planes=("", "_F15"))
    lab.save("embryo_dataset/AA83-7/D2013.01.28_S0717_I132_WELL7_RUN3.jpeg", cleaving[2][:900])
    phases, times = (lab.root / f"embryo_dataset_{end}" for end in ("annotations", "time_elapsed"))
    central, stack = (
        scored(lab.root / "embryo_dataset", phases, times=times),
        scored(lab.root, phases),
    )
    assert (central["frames"], stack["frames"]) == (19, 20)
    for scores in central, stack:
        assert scores["accuracy"] > 0.85 and scores["divisions"]["t2"]["within_spread"] == 1
        assert any("part of that data set" in each for each in scores["warnings"])


def test_no_embryo_is_scored_against_anothers_labels(lab, slow, scored):
    for folder in ("a/well1", "b/well1", "a/well2", "a/well3"):
        lab.film(slow[:3], folder + "/{n}.jpg")
    scores = scored(lab.root, "embryo,t2\nwell1,never\nWELL2,never\nb/well3,never\n")
    assert [each["embryo"] for each in scores["by_embryo"]] == ["WELL2"]
    assert scores["warnings"][:3] == [
        "Labels with no recording are left out: b/well3.",
        "Recordings with no labels are left out: a/well3.",
        "well1 is left out: it fits both a/well1 and b/well1; give the whole name.",
    ]
    # Counts that were kept are not used for pictures that have changed.
    lab.film(slow[-3:], "a/well2/{n}.jpg")
    assert (scores["accuracy"], scored(lab.root, "embryo,t2\nwell2,never\n")["accuracy"]) == (1, 0)


def test_stills_are_scored_alone(lab, slow, scored):
    for name, picture in (("1/a_1", 0), ("2/a_2", -1), ("2/b_1", 1), ("empty/b_2", 2)):
        lab.save(f"{name}.jpg", slow[picture])
    scores = scored(lab.root, lab.root)
    assert (scores["accuracy"], scores["embryos"], scores["divisions"]) == (2 / 3, 2, {})
    assert scores["empty_wells"] == {"pictures": 1, "given_a_count": 1}


def test_the_shipped_model_knows_its_own_training_pictures(real_data, scored):
    scores = scored(real_data / "stills", "file,cells,embryo\nb001/0462.jpg,late,renamed\n")
    assert scores["in_training_data"] == {"renamed": "pictures"}


def test_the_page_shows_the_worst_cases_and_names_stay_text(lab, slow, tmp_path):
    name = "<script>&w"
    lab.film(slow[:30], name + "/{n}.jpg")
    (labels := tmp_path / "labels.csv").write_text(f"embryo,t2_frame\n{name},10\n<b>,3\n")
    page = tmp_path / "scores.html"
    done = succeed("evaluate", lab.root, "--labels", labels, "--interval", 15, "--page", page)
    assert "After the CRF" in done.stdout and "left out: <b>." in done.stderr
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag, parser.handle_data = (lambda tag, _: tags.append(tag)), texts.append
    parser.feed(page.read_text())
    assert not {"script", "b"} & set(tags) and name in texts
    assert (tags.count("img"), tags.count("circle")) == (5, 1)
    assert "labelled at frame 10" in "".join(texts)


def test_refusals_say_what_to_do(dish, tmp_path):
    (labels := tmp_path / "labels.csv").write_text("embryo,t2\nother,2\n")
    command = "evaluate", dish, "--labels", labels
    assert "name other, and" in (text := refusal(*command)) and "holds well2, well10" in text
    assert "Give --page a place outside" in refusal(*command, "--page", dish / "scores.html")
