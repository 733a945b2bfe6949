"""A simulated embryo from its pronuclei to hatching, through the commands."""

import csv
import json
import shutil

import cv2
import numpy as np
import pytest
from commands import both_tables, exported, refusal, succeed, watch_once
from lab import changed
from openpyxl import load_workbook
from pypdf import PdfReader

import edgecount
from edgecount.domain.events import STAGES
from edgecount.domain.species import species_named, tolerance_hours
from edgecount.simulate.recording import SimulatedRecording, film

MINUTES = 30
RECORDING = SimulatedRecording.typical(1, MINUTES, 128)
SIGNED = "--by", "AB"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("development")
    list(film({"e": RECORDING}, folder))
    return folder


@pytest.fixture(scope="module")
def whole_log(folder, tmp_path_factory):
    watch_once(folder, db := tmp_path_factory.mktemp("log") / "run.db", "--interval", MINUTES)
    return db


@pytest.fixture
def log(whole_log, db):
    return shutil.copy(whole_log, db)


def test_nearly_every_event_is_within_the_spread(whole_log):
    (timing,), frames = both_tables(whole_log)
    errors = {
        event: abs((timing[f"{event}_frame"] or 0) - frame) * MINUTES / 60 / tolerance_hours(event)
        for event, frame in RECORDING.events().items()
    }
    assert len(errors) == 15 and sum(error <= 1 for error in errors.values()) >= 12, errors
    assert (timing["cells"], timing["species"]) == ("5+", "human") and timing["stage"] in STAGES[
        -2:
    ]
    assert "t2" not in timing["provisional"]
    order = [STAGES.index(each["stage"]) for each in frames if each["stage"]]
    assert order == sorted(order)
    assert {each["cells"] for each in frames if each["stage"] in STAGES[4:]} == {"5+"}
    assert all(bool(each["fragmentation"]) == (each["stage"] in STAGES[1:9]) for each in frames)


def test_count_gives_the_stage_and_grades_only_cleavage_stages(folder):
    firsts = RECORDING.events()
    files = (folder / f"e/frame{n}.jpg" for n in (9, firsts["t2"] + 9, firsts["tEB"] + 6))
    one, two, late = json.loads(succeed("count", "--json", *files).stdout)
    assert [(each["stage"], each["cells"]) for each in (one, two, late)] == [
        *(("1", "1"), ("2", "2"), ("EB", "5+"))
    ]
    assert (one["fragmentation"], late["fragmentation"]) == (None, None) and two["fragmentation"]


def test_the_events_table_has_a_row_for_each_event(log, tmp_path):
    succeed("correct", "e", "tSC", "--frame", RECORDING.events()["tM"] - 12, *SIGNED, "--db", log)
    succeed("correct", "e", "tHB", "--did-not-happen", *SIGNED, "--db", log)
    rows, (timing,) = {row["event"]: row for row in exported(log, "events")}, exported(log)
    assert list(rows["t2"])[:8] == [
        *("embryo", "event", "hours", "frame", "low", "high", "checked", "state")
    ]
    assert all(row["hours"] == timing[event] for event, row in rows.items()) and len(rows) == 16
    assert [(rows[x]["state"], rows[x]["checked"]) for x in ("t2", "tSC", "tHB")] == [
        *(("reached", False), ("reached", True), ("not-reached", True))
    ]
    succeed("export", "--table", "events", "--out", tmp_path / "events.xlsx", "--db", log)
    assert load_workbook(tmp_path / "events.xlsx").active["G2"].value is False
    assert "no report" in refusal("export", "--table", "events", "--out", "a.pdf", "--db", log)


@pytest.mark.parametrize("event", ["tPNa", "tpnf", "t9+", "tM", "TEB"])
def test_any_event_can_be_moved_and_is_then_not_provisional(log, event):
    name = next(x for x in RECORDING.events() if x.lower() == event.lower().strip("+"))
    (before,), frame = exported(log), RECORDING.events()[name] + 1
    succeed("correct", "e", event, "--frame", frame, *SIGNED, "--db", log)
    (after,) = exported(log)
    assert (after[f"{name}_frame"], after[f"{name}_auto"]) == (frame, before[name])
    assert name not in after["provisional"] and after["t2"] == before["t2"]


def test_the_reports_show_every_event(whole_log, tmp_path):
    for name in ("a.pdf", "a.html"):
        succeed("export", "--out", tmp_path / name, "--db", whole_log)
    (page,) = PdfReader(tmp_path / "a.pdf").pages
    for event in (row["event"] for row in exported(whole_log, "events") if row["frame"]):
        assert event in page.extract_text()
        assert f'data-event="{event}" data-at=' in (tmp_path / "a.html").read_text()


def test_evaluate_scores_every_event_and_stage(folder, tmp_path):
    events = RECORDING.events()
    rows = ["embryo", *(f"{event}_frame" for event in events)], ["e", *events.values()]
    (tmp_path / "labels.csv").write_text("\n".join(",".join(map(str, row)) for row in rows))
    options = "--labels", tmp_path / "labels.csv", "--interval", MINUTES, "--json"
    scores = json.loads(succeed("evaluate", folder, *options, "--page", tmp_path / "a.html").stdout)
    assert list(scores["divisions"]) == list(events) and scores["classes"] == list(STAGES)
    assert scores["accuracy"] > 0.7


@pytest.fixture
def late(lab, cleaving):
    """Its cleavage is direct, and with this start its t2 is unusually late."""
    lab.film(cleaving, "e/{epoch}.jpg")
    lab.watch()
    succeed("set-start", "e", "--at", "2026-03-01T09:00Z", "--db", lab.db)
    assert {"direct-cleavage", "outside-range"} <= set(lab.timings()["e"]["flags"])
    return lab


@pytest.mark.parametrize("typed", ["direct-cleavage", "Outside range"])
def test_a_dismissed_flag_stays_away_until_it_is_brought_back(late, typed):
    flag, before = typed.lower().replace(" ", "-"), late.timings()["e"]
    succeed("dismiss", "e", typed, *SIGNED, "--why", "a fragment", "--db", late.db)
    for edit in (["t5", "--confirm"], ["t5", "--undo"]):
        succeed("correct", "e", *edit, *SIGNED, "--db", late.db)
    after = late.watch()["e"]
    assert after["flags"] == [each for each in before["flags"] if each != flag]
    assert "was dismissed, by AB" in after["corrections"] and after["t3"] == before["t3"]
    assert "has no flag" in refusal("dismiss", "e", typed, *SIGNED, "--db", late.db)
    succeed("dismiss", "e", typed, "--undo", *SIGNED, "--db", late.db)
    assert late.timings()["e"] == before
    assert "not dismissed" in refusal("dismiss", "e", typed, "--undo", *SIGNED, "--db", late.db)


def test_a_dismissal_outlasts_a_restore(late):
    log = edgecount.open_log(late.db)
    backup = log.backup()
    log.dismiss("e", "direct-cleavage", by="AB")
    log.restore(backup)
    assert "direct-cleavage" not in log.embryo("e").flag_names


def test_a_species_with_no_sourced_ranges_is_held_against_none(late):
    succeed("watch", late.root, "--once", "--species", "Mouse", "--db", late.db)
    row = late.watch()["e"]  # It is remembered.
    assert row["species"] == "mouse"
    assert not {"outside-range", "direct-cleavage"} & set(row["flags"])
    assert "human or mouse" in refusal("watch", late.root, "--species", "cat", "--db", late.db)


def test_few_embryos_that_reach_blastocyst_are_outside_a_range(real_data):
    rows = list(csv.DictReader((real_data / "nantes/timings_hours.csv").read_text().splitlines()))
    ranges, outside = species_named("human").ranges, 0
    for row in rows:
        hours = {event: float(row[event]) for event in ("t2", "t3", "t4", "tB")}
        hours |= {"cc2": hours["t3"] - hours["t2"], "s2": hours["t4"] - hours["t3"]}
        outside += any(limits.side_of(hours[measure]) for measure, limits in ranges.items())
    assert 0.02 < outside / len(rows) < 0.15


def test_an_embryo_that_lies_still_has_arrested_and_the_camera_has_not_frozen(lab, cleaving):
    rng = np.random.default_rng(0)
    noisy = changed(
        [cleaving[12]] * 104, lambda x: cv2.add(x, rng.integers(0, 4, x.shape, np.uint8))
    )
    lab.film([*cleaving[:13], *noisy], "e/{n}.jpg")
    row = lab.watch(interval=15)["e"]
    assert (row["flags"], row["stage"], row["provisional"]) == (["arrest"], "2", [])


def test_a_dismissed_range_comes_back_on_its_other_side(late):
    log = edgecount.open_log(late.db)
    assert "t2, 39.5 h, is above" in log.embryo("e").as_row()["notes"]
    assert "t2," not in log.dismiss("e", "outside-range t2", by="AB").as_row()["notes"]
    (embryo,) = log.set_start("e", at="2026-03-02T09:00Z")
    assert "t2, 15.5 h, is below" in embryo.as_row()["notes"]


def test_events_that_only_people_enter_are_held_in_order(log):
    own, frames = edgecount.open_log(log), RECORDING.events()
    with pytest.raises(edgecount.EdgecountError, match="out of order with tPNa"):
        own.correct("e", "tPB2", frame=frames["tPNf"] - 5, by="AB")
    compacting = own.correct("e", "tSC", frame=frames["t9"] - 6, by="AB")
    assert "correction-misfit" not in [flag.code for flag in compacting.flags]
    with pytest.raises(edgecount.EdgecountError, match="out of order with tSC"):
        own.did_not_happen("e", "t5", by="AB")
    stopped = own.did_not_happen("e", "tM", by="AB")
    (arrest,) = (flag for flag in stopped.flags if flag.name == "arrest")
    assert arrest.details["hours"] == round(RECORDING.hours - stopped.hours("t9"))


def test_nothing_can_be_entered_ahead_of_what_came_before_the_recording(lab, cleaving):
    lab.film(cleaving[10:], "e/{n}.jpg")
    lab.watch(interval=15)
    assert "before the recording" in refusal(
        "correct", "e", "tPB2", "--frame", 3, *SIGNED, "--db", lab.db
    )


def test_one_pronuclear_correction_keeps_the_other_event_and_an_early_morula_invents_none(log):
    own, frames = edgecount.open_log(log), RECORDING.events()
    assert own.correct("e", "tPNa", frame=frames["tPNf"] - 1, by="AB").events["tPNf"].frame
    early = own.correct("e", "tM", frame=frames["t5"] - 6, by="AB")
    assert early.events["t5"].state == "not-assessed" and early.events["t4"].frame


def test_evaluate_takes_labels_of_the_pronuclei_alone(folder, tmp_path):
    (tmp_path / "labels.csv").write_text(f"embryo,tPNf_frame\ne,{RECORDING.events()['tPNf']}")
    options = "--labels", tmp_path / "labels.csv", "--interval", MINUTES, "--json"
    assert list(json.loads(succeed("evaluate", folder, *options).stdout)["divisions"]) == ["tPNf"]
