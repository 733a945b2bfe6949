"""Recordings are written as strings: a digit is a frame with that count, and `.` a bad frame.
The stages from the morula on are M, S, B, E and H.

A second string may say how each frame looks: the picture changes where its letter does."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from edgecount.analysis.timeline import solve as solving
from edgecount.domain.events import STAGES, timed_by
from edgecount.domain.pictures import SKETCH_PX, Circle, Detection
from edgecount.domain.species import species_named
from edgecount.domain.timelines import CrfWeights, TimingModel
from edgecount.errors import ModelError
from edgecount.model import load_model

HUMAN, LETTERS = species_named("human"), "123456789MSBEH"
MODEL = TimingModel(load_model().stages, load_model().crf)


def filmed(frames):
    """Each with a camera's noise, without which it would be a repeat."""

    def noisy(number, sketch):
        noise = np.random.default_rng(number).integers(0, 4, len(sketch), np.uint8)
        return (np.frombuffer(sketch, np.uint8) ^ noise).tobytes()

    return {n: each and each._replace(sketch=noisy(n, each.sketch)) for n, each in frames}


def solve(frames, numbers, interval, model):
    hours = {number: (number - min(numbers)) * interval / 60 for number in numbers if interval}
    return solving.solve(filmed(zip(numbers, frames, strict=True)), hours, model, {}, HUMAN)


def seen(count, look=None, x=100, doubt=0.005):
    if count == ".":
        return None
    # The network's doubt goes to the four stages nearest.
    apart = np.abs(np.arange(len(STAGES)) - LETTERS.index(count))
    chances = np.where(apart <= np.sort(apart)[4], doubt, 1e-4)
    scores = np.log(np.where(apart == 0, 1 - 4 * doubt, chances)).astype(np.float32)
    sketch = np.random.default_rng(ord(look or count)).bytes(SKETCH_PX**2)
    return Detection(Circle(x, 100, 50), scores, sketch)


def review(timeline):
    return [str(flag) for flag in timeline.flags if flag.needs_review]


def cells(stage):
    return int(stage.rstrip("+"))


def solved(counts, looks=None, interval=15, first=1, doubt=0.005):
    frames = [seen(*each, doubt=doubt) for each in zip(counts, looks or counts, strict=True)]
    return solve(frames, range(first, first + len(counts)), interval, MODEL)


def onsets(timeline):
    return {int(name[1:]): event.frame for name, event in timeline.events.items()}


def test_clean_recording_has_exact_times_and_no_doubts():
    timeline = solved("1" * 20 + "2" * 40 + "3" * 4 + "4" * 40 + "5" * 20, first=101)
    assert onsets(timeline) == {2: 121, 3: 161, 4: 165, 5: 205}
    assert [division.hours for division in timeline.events.values()] == [5, 15, 16, 26]
    assert review(timeline) == []


@pytest.mark.parametrize("counts", ["1", "111", "2222", "5" * 6])
def test_the_first_few_frames_have_the_count_that_they_clearly_show(counts):
    timeline = solved(counts, interval=5)
    assert ({cells(each.stage) for each in timeline.stages.values()}, review(timeline)) == (
        {int(counts[0])},
        [],
    )


def test_a_skipped_count_takes_the_next_ones_time():
    assert onsets(solved("1" * 20 + "4" * 20)) == {2: 21, 3: 21, 4: 21}


def test_a_division_before_the_first_frame_has_no_time():
    assert onsets(solved("2" * 20 + "3" * 20)) == {3: 21}


def test_one_odd_frame_is_not_a_division():
    counts = "2" * 9 + "5" + "2" * 9
    timeline = solved(counts)
    assert onsets(timeline) == {}
    assert {each.stage for each in timeline.stages.values()} == {"2"}
    assert [cells(each.raw_stage) for each in timeline.stages.values()] == [int(c) for c in counts]


@pytest.mark.parametrize("counts", ["2" * 19 + "4", "1" + "2" * 19])
def test_a_division_beside_the_first_or_newest_frame_is_not_given_as_sure(counts):
    timeline = solved(counts)
    assert review(timeline) or not timeline.events


def test_a_burst_of_change_places_a_division_that_the_counts_leave_open():
    counts = "1" * 30 + "21" * 4 + "2" * 30
    for burst in (31, 37):
        looks = "a" * (burst - 1) + "b" * (len(counts) - burst + 1)
        assert onsets(solved(counts, looks)) == {2: burst}


def test_movement_alone_is_not_a_division():
    assert onsets(solved("1" * 98, "a" * 30 + "bcd" + "e" * 53 + "f" * 12)) == {}


@pytest.mark.parametrize("stages", [(320, 8, 160, 8), (20, 1, 1, 1), (20, 200, 90, 200)])
def test_clear_pictures_win_over_the_usual_schedule(stages):
    counts = "".join(count * frames for count, frames in zip("12345", (*stages, 30), strict=True))
    assert list(onsets(solved(counts)).values()) == (np.cumsum(stages) + 1).tolist()


def test_a_gap_lies_inside_the_range_and_asks_for_review():
    timeline = solved("1" * 20 + "." * 36 + "2" * 20)
    (t2,) = timeline.events.values()
    assert t2.hours_low <= 4.75 and t2.hours == 14
    assert "t2" in review(timeline)[0]


@pytest.mark.parametrize(
    "counts",
    ["1" * 20 + "12" * 10 + "2" * 20, "1" * 30 + "2" * 20 + "1" * 40],
    ids=["flickering", "cells that fuse"],
)
def test_unclear_recordings_ask_for_review(counts):
    assert review(solved(counts))


@pytest.mark.parametrize(
    ("counts", "blind"),
    [
        ("." * 30 + "2" * 20, "1 to 30"),
        ("1" * 20 + "." * 60, "21 to 80"),
        ("1" * 20 + "." * 12 + "1" * 20, "21 to 32"),
        ("1" * 20 + "." * 11 + "1" * 20, None),
        ("." * 30 + "1" * 20, None),
        ("5" * 20 + "." * 60, None),
    ],
)
def test_hours_with_no_count_ask_for_review_where_they_could_hide_something(counts, blind):
    assert review(solved(counts)) == [f"No embryo was counted in frames {blind}."] * bool(blind)


@pytest.mark.parametrize("two_cell_frames", [0, 4])
def test_a_direct_cleavage_asks_for_review_unless_it_is_very_clear(two_cell_frames):
    counts = "1" * 20 + "2" * two_cell_frames + "3" * 20
    assert review(solved(counts)) == []
    assert "t3: so soon after t2" in review(solved(counts, doubt=0.05))[-1]


def test_a_short_cycle_is_noticed_in_a_recording_that_starts_at_three_cells():
    assert "t5: so soon after t4" in review(solved("3" * 30 + "5" * 40, doubt=0.05))[-1]


def test_a_model_that_can_only_count_is_refused():
    with pytest.raises(ModelError, match="no weights for timing"):
        solve([seen("1")], [1], 15, MODEL._replace(crf=CrfWeights(0, {}, [], [])))


def test_swapping_between_two_embryos_asks_for_review_but_one_move_does_not():
    def doubts(places):
        return review(solve([seen("2", x=x) for x in places], range(len(places)), 15, MODEL))

    assert doubts([100] * 9 + [220] * 9) == []
    assert "jumps" in doubts([100] * 9 + [220] * 9 + [100] * 9)[0]


def test_a_few_frames_of_a_neighbour_do_not_move_a_time():
    frames = [seen("1")] * 27 + [seen("2", x=220)] * 3 + [seen("1")] + [seen("2")] * 30
    timeline = solve(frames, range(1, 62), 15, MODEL)
    assert onsets(timeline) == {2: 32}
    assert (timeline.stages[29].raw_stage, timeline.stages[29].stage) == ("2", "1")


def test_without_an_interval_there_are_frames_but_no_hours():
    timeline = solved("1" * 9 + "2" * 9, interval=None)
    assert [(each.frame, each.hours, each.hours_low) for each in timeline.events.values()] == [
        (10, None, None)
    ]


@given(st.text("12345.", min_size=1, max_size=40), st.randoms())
def test_order_of_arrival_is_irrelevant_and_ranges_hold_their_times(counts, random):
    order = list(range(len(counts)))
    random.shuffle(order)
    shuffled = solve([seen(counts[i]) for i in order], [i + 1 for i in order], 15, MODEL)
    in_order = solved(counts)
    assert shuffled == in_order
    assert all(each.frame_low < each.frame <= each.frame_high for each in in_order.events.values())


@pytest.mark.parametrize(
    ("counts", "interval", "flags"),
    [
        ("1" * 20 + "2" * 40 + "3" * 4 + "4" * 20, 15, []),
        ("1" * 20 + "2" * 20 + "3" * 20, 15, ["direct-cleavage"]),
        ("1" * 20 + "2" * 21 + "3" * 20, 15, []),
        ("1" * 20 + "2" * 8 + "3" * 20, None, []),
        ("1" * 20 + "3" * 20, None, ["direct-cleavage"]),
        ("1" * 20 + "2" * 30 + "1" * 12 + "2" * 30, 15, ["reverse-cleavage"]),
        ("1" * 20 + "2" * 30 + "1" * 4 + "2" * 30, 15, []),
        ("4" * 20 + "5" * 30 + "1" * 20 + "5" * 30, 15, []),
        ("1" * 20 + "2" * 100, 15, ["arrest"]),
        ("1" * 20 + "2" * 100, None, []),
        ("1" * 150, 15, []),
        ("1" * 200, 15, ["arrest"]),
        ("4" * 20 + "5" * 200, 15, ["arrest"]),
        ("2" * 20 + "3" * 4 + "4" * 6 + "5" * 30, 15, ["direct-cleavage"]),
        ("4" * 20 + "5" * 4 + "6" * 3 + "7" * 3 + "8" * 3 + "9" * 40, 15, ["direct-cleavage"]),
    ],
    ids=lambda value: str(value)[::10],
)
def test_abnormal_cleavage(counts, interval, flags):
    found = solved(counts, interval=interval).flags
    assert [x.name for x in found if x.name not in ("needs-review", "note")] == flags


@given(st.text("12345.", min_size=4, max_size=30), st.data())
def test_a_held_division_is_where_it_was_put_and_counts_never_fall(counts, data):
    counts = f"1{counts}1"
    count, frame = data.draw(st.integers(2, 5)), data.draw(st.integers(1, len(counts) - 1))
    timeline = solving.solve(
        filmed(enumerate(map(seen, counts))), {}, MODEL, {f"t{count}": frame}, HUMAN
    )
    frames = list(onsets(timeline).values())
    assert onsets(timeline)[count] == frame and frames == sorted(frames)
    for number, each in timeline.stages.items():
        assert (cells(each.stage) >= count) == (number >= frame)


LENGTHS = dict(zip(LETTERS, (90, 44, 4, 46, 4, 5, 6, 55, 70, 30, 28, 20, 40, 20), strict=True))
WHOLE = "".join(letter * frames for letter, frames in LENGTHS.items())
FIRSTS = dict(zip(timed_by(STAGES), np.cumsum(list(LENGTHS.values())) + 1, strict=False))


def timed(frames, fixed=None, species=HUMAN):
    hours = {number: (number - 1) / 4 for number in range(1, len(frames) + 1)}
    return solving.solve(filmed(enumerate(frames, 1)), hours, MODEL, fixed or {}, species)


def frames_of(timeline):
    return {name: event.frame for name, event in timeline.events.items()}


def test_the_whole_of_development_is_timed_with_no_doubt():
    timeline = solved(WHOLE)
    assert frames_of(timeline) == pytest.approx(FIRSTS, abs=1)
    assert [flag.code for flag in timeline.flags if flag.name != "note"] == []


def test_a_cavity_that_collapses_and_a_morula_that_loosens_move_nothing():
    stages = list(WHOLE)
    stages[FIRSTS["tM"] + 15 : FIRSTS["tM"] + 19] = "9999"
    stages[FIRSTS["tEB"] + 20 : FIRSTS["tEB"] + 26] = "MMSSBB"
    assert frames_of(solved("".join(stages))) == pytest.approx(FIRSTS, abs=2)


@pytest.mark.parametrize("letter", LETTERS)
def test_arrest_is_seen_at_any_stage_and_nothing_follows_it(letter):
    timeline = solved(WHOLE[: WHOLE.index(letter) + 2] + letter * 192)
    assert [flag.name for flag in timeline.flags].count("arrest") == 1
    assert list(timeline.events) == timed_by(STAGES)[: LETTERS.index(letter)]


def test_counts_that_a_morula_hides_are_not_assessed():
    timeline = timed(
        [*map(seen, WHOLE[: FIRSTS["t9"] + 20].replace("9", "8") + "M" * 40)], {"tM": 240}
    )
    assert "t9" not in timeline.events and timeline.states["t9"] == "not-assessed"


def test_a_ninth_cell_that_never_came_leaves_the_blastocyst():
    timeline = timed([*map(seen, WHOLE)], {"t9": None})
    assert frames_of(timeline).keys() == FIRSTS.keys() - {"t9"}
    assert "9+" not in {each.stage for each in timeline.stages.values()}
    assert frames_of(timed([*map(seen, WHOLE)], {"tM": None})).keys() == set(list(FIRSTS)[:8])


def test_an_event_that_is_not_provisional_stays_put():
    final, settled = frames_of(solved(WHOLE)), set()
    for last in range(100, len(WHOLE), 23):
        for name, event in solved(WHOLE[:last]).events.items():
            assert event.provisional or abs(event.frame - final[name]) <= 1
            assert event.provisional or last - event.frame >= 12
            settled |= set() if event.provisional else {name}
    assert settled >= {"t2", "t5", "t8", "tM"}


def test_a_wide_range_has_its_reason():
    counts = "1" * 40 + "." * 10 + "2" * 30
    (note,) = (flag for flag in solved(counts).flags if flag.name == "note")
    assert (note.code, note.details["events"]) == ("range-spans-gap", "t2")


def zygote(odds, cells=""):
    frames = [seen("1")._replace(pronuclei=each) for each in odds]
    return timed([*frames, *map(seen, cells)])


def test_pronuclei_appear_and_fade():
    events = zygote([-3] * 24 + [3] * 60 + [-3] * 9, "2" * 20).events
    assert events["tPNf"].frame == 85
    assert events["tPNa"].frame_low < 21 <= events["tPNa"].frame <= 25 <= events["tPNa"].frame_high


@pytest.mark.parametrize(
    ("odds", "cells", "states"),
    [
        ([3] * 40, "", {"tPNa": "before-recording", "tPNf": "not-reached"}),
        ([-3] * 90, "2" * 20, {}),
        ([-3] * 40 + [3] + [-3] * 40, "", {}),
        ([], "2" * 20, {"tPNa": "before-recording", "tPNf": "before-recording"}),
    ],
    ids=["showing", "never seen", "one odd frame", "filmed from two cells"],
)
def test_pronuclei_with_no_time_say_why(odds, cells, states):
    timeline = zygote(odds, cells)
    assert timeline.states == states and not {"tPNa", "tPNf"} & timeline.events.keys()


def test_only_cleavage_stages_are_graded_and_one_frame_does_not_change_the_grade():
    frames = [seen(x)._replace(fragmentation=1 + (at == 120)) for at, x in enumerate(WHOLE)]
    timeline = timed(frames)
    grades = {(each.stage, each.fragmentation) for each in timeline.stages.values()}
    assert grades == {(x, "10-25%" if x in STAGES[1:9] else None) for x in STAGES}
    assert timeline.fragmentation == "10-25%"


def test_a_cows_pause_at_eight_cells_is_no_arrest():
    frames = [*map(seen, WHOLE[: FIRSTS["t8"]] + "8" * 160)]
    assert "arrest" in [flag.name for flag in timed(frames).flags]
    assert "arrest" not in [x.name for x in timed(frames, species=species_named("bovine")).flags]
