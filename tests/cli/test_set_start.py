from datetime import timedelta

import pytest
from commands import refusal, succeed
from lab import START, time_file

TIMED = "dish/{}/{{epoch}}.jpg"


def set_start(lab, *words, command=succeed):
    return command("set-start", *words, "--timezone", "Europe/Paris", "--db", lab.db)


def zeros(rows):
    return {name: (row["time_zero"], row["t2"]) for name, row in rows.items()}


@pytest.mark.parametrize("before", [True, False])
@pytest.mark.parametrize("interval", [None, 15])
def test_a_dish_counts_from_insemination_whenever_that_is_entered(lab, slow, before, interval):
    if before:
        assert "wait" in set_start(lab, "dish", "--at", "2026-03-02 21:30").stderr
    for name in (TIMED.format("a"), TIMED.format("b"), "dishes/{epoch}.jpg"):
        lab.film(slow, name)
    lab.watch(interval=interval)
    if not before:
        set_start(lab, "dish/", "--at", "2026-03-02T20:30Z")
    set_start(lab, "dish/b", "--at", "2 Mar 2026 03:30")
    rows = lab.timings()
    assert zeros(rows) == {
        "dish/a": ("insemination", 7),
        "dish/b": ("insemination", 25),
        "dishes": ("first frame", 5),
    }
    assert [row["flags"] for row in rows.values()] == [["needs-review", "outside-range"], [], []]
    assert (rows["dish/a"]["insemination"], lab.frames()[0]["hours"]) == ("2026-03-02T20:30:00Z", 2)
    set_start(lab, "dish/b", "--clear")
    assert lab.timings()["dish/b"]["t2"] == 7


def test_the_next_embryo_in_a_well_does_not_inherit_a_start(lab, cleaving, slow):
    lab.film(cleaving, TIMED.format("a"))
    lab.watch()
    set_start(lab, "dish", "--at", "2026-03-02 22:30")
    lab.film(slow, TIMED.format("a"), start=START + timedelta(hours=60))
    assert zeros(lab.watch()) == {"dish/a": ("insemination", 3), "dish/a#2": ("first frame", 5)}
    set_start(lab, "dish", "--at", "2026-03-05 09:30")
    assert zeros(lab.watch()) == {"dish/a": ("insemination", 3), "dish/a#2": ("insemination", 7)}


def test_a_start_that_was_replaced_or_is_an_earlier_loads_reaches_no_later_embryo(
    lab, cleaving, slow
):
    lab.film(cleaving, TIMED.format("a"))
    lab.watch()
    set_start(lab, "dish", "--at", "2026-03-02 20:30")
    assert "moved by +2" in set_start(lab, "dish", "--at", "2026-03-02 22:30").stderr
    for well in "ab":
        lab.film(slow, TIMED.format(well), start=START + timedelta(hours=60))
    assert [row["time_zero"] for row in lab.watch().values()] == [
        "insemination",
        *["first frame"] * 2,
    ]


@pytest.mark.parametrize("own", [False, True])
def test_erasing_an_embryo_changes_no_others_start(lab, cleaving, slow, own):
    later = START + timedelta(hours=60)
    for well in "ab":
        lab.film(cleaving, TIMED.format(well))
    lab.film(slow[:40], TIMED.format("a"), start=later)
    lab.watch()
    set_start(lab, "dish", "--at", "2026-03-02 22:30")
    if own:
        set_start(lab, "dish/a", "--at", "2026-03-05 09:30")
    before = zeros(lab.timings())
    succeed("erase", "dish/a", "--yes", "--db", lab.db)
    lab.film([*[None] * 40, slow[40]], TIMED.format("a"), start=later)
    del before["dish/a"]
    assert zeros(lab.watch(gap_hours=49)) == before


def test_a_waiting_start_that_turns_out_too_late_is_flagged(lab, slow):
    set_start(lab, "dish", "--at", "2026-03-03 01:30")
    lab.film(slow, TIMED.format("a"))
    assert "after its first frame" in lab.watch()["dish/a"]["review"]
    assert "this start yet: dish" in succeed("status", "--db", lab.db).stdout
    set_start(lab, "dish", "--at", "2026-03-02 03:30")
    assert lab.timings()["dish/a"]["review"] is None


def test_the_first_frames_time_stays_with_its_picture(lab, slow):
    lab.film(slow[12:], "e/{n}.jpg", first=13)
    lab.watch(interval=15)
    set_start(lab, "e", "--at", "2026-03-02 10:00", "--first-frame", "2026-03-02 16:00")
    lab.film(slow[:12], "e/{n}.jpg")
    assert zeros(lab.watch()) == {"e": ("insemination", 8)}


def test_frames_with_no_dates_need_the_first_ones_time(lab, slow):
    lab.film(slow, "e/{n}.jpg")
    lab.save("e_timeElapsed.csv", time_file(range(1, 42)))
    lab.watch()
    assert "--first-frame" in set_start(lab, "e", "--at", "2026-03-02 10:00", command=refusal)
    set_start(lab, "e", "--at", "2026-03-02 10:00", "--first-frame", "2026-03-02 13:00")
    assert zeros(lab.watch()) == {"e": ("insemination", 8)}


@pytest.mark.parametrize(
    ("time", "reason"),
    [
        ("2026-03-03 01:30", "2 hours earlier"),
        ("2025-03-02 21:30", "Check the date"),
        ("02/03/2026 21:30", "either way round"),
        ("2026-10-25 02:30", "Summer time"),
        ("2026-03-02", "not a date and time"),
        ("2026-03-02 21:30 EST", "not a date and time"),
    ],
)
def test_a_time_that_is_impossible_or_ambiguous_is_refused(lab, slow, time, reason):
    lab.film(slow, TIMED.format("a"))
    before = lab.watch()
    assert reason in set_start(lab, "dish/a", "--at", time, command=refusal)
    assert lab.watch() == before
