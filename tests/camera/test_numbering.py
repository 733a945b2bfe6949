import pytest
from hypothesis import given
from hypothesis import strategies as st

from edgecount.camera.names.numbering import number_frames
from edgecount.camera.names.parse import natural_order
from edgecount.domain.reasons import Reason


def numbered(names):
    """Each file shows a different picture of an embryo."""
    numbers = number_frames({name: name for name in names}).numbers
    return [numbers[name] for name in names]


def doubts(names):
    return " ".join(map(str, number_frames({name: name for name in names}).flags))


@pytest.mark.parametrize(
    "pattern",
    [
        "D2020.01.01_S0001_I001_WELL7_RUN{}.jpeg",
        "Frame{:03}.PNG",
        "{}.jpg",
        "Timelapse20151215234309-{:05}.jpg",
        "t{}_ch1_z3.tif",
        "img{0}_2026-03-02_22-{0:02}-00.png",
        "embryo_{:03}.jpg",
        "slide{}.jpg",
        "Timelapse20151215234309-{:03}.jpg",
    ],
)
def test_the_number_that_changes_is_the_frame(pattern):
    assert numbered([pattern.format(n) for n in (10, 2, 31)]) == [10, 2, 31]


@pytest.mark.parametrize(
    "names",
    [
        ["1728589449.jpg", "1728588549.jpg", "1728599999.jpg"],
        ["1728589449123.jpg", "1728588549123.jpg", "1728599999123.jpg"],
        ["2026-03-02_22-45-00.png", "2026-03-02_22-30-00.png", "2026-03-03_00-00-00.png"],
        ["w7_20260302_224500.tif", "w7_20260302_223000.tif", "w7_20260303_000000.tif"],
        ["1728589449123456789.jpg", "1728588549987654321.jpg", "1728599999000000001.jpg"],
        ["1728589449.5.jpg", "1728588549.1234567.jpg", "1728599999.25.jpg"],
        ["20260302_0015.jpg", "20260302_0000.jpg", "20260302_0030.jpg"],
        ["20260302_2300.jpg", "20260302_2259.jpg", "20260302_2301.jpg"],
        ["20260302_224500_031.jpg", "20260302_223000_870.jpg", "20260303_000000_412.jpg"],
        [f"2026-03-02 at {time}.png" for time in ("12.45.00 PM", "9.45.00 AM", "1.00.00 PM")],
    ],
)
def test_names_with_only_a_time_are_numbered_by_position(names):
    assert numbered(names) == [2, 1, 3]


@pytest.mark.parametrize(
    "names",
    [
        ["WELL1_RUN1.jpg", "WELL1_RUN2.jpg", "WELL2_RUN3.jpg"],
        ["A_1.jpg", "A_2.jpg", "B_3.jpg", "B_4.jpg"],
        ["well1.jpg", "well2.jpg"],
        ["embryo1_day3.jpg", "embryo2_day3.jpg"],
        ["slide1_20260302_223000.jpg", "slide2_20260302_224500.jpg"],
        ["20260302_0002.jpg", "20260302_0003.jpg", "20260309_0001.jpg"],
        [f"20260302_22{minute}0{well}_{well}01.jpg" for minute in (30, 45) for well in (1, 2)],
        ["WELL1_RUN1.jpg", "WELL2_RUN1.jpg"],
        ["1_20260302_223000.tif", "2_20260302_223005.tif", "1_20260302_224500.tif"],
        ["left.jpg", "right.jpg"],
    ],
)
def test_names_that_could_be_two_embryos_are_not_numbered(names):
    assert set(numbered(names)) == {Reason.MIXED_NAMES}


@pytest.mark.parametrize(
    "pattern",
    [
        "Image__2026-03-02__22-{}-00.bmp",
        "2026y03m02d_22h{}m.jpg",
        "2026y03m02d_22h{}m00s.jpg",
        "Photo 2026-03-02 at 22.{}.00.jpg",
        "2026-03-02T22-{0}-00.{0}.jpg",
        "2026-03-02T22-{0}-00,{0}0000000.jpg",
        "2026-03-02_22-{0}-00-{0}7.jpg",
        "20260302_22{0}00_{0}1234.jpg",
    ],
)
def test_a_time_is_read_whatever_its_punctuation_and_fraction(pattern):
    assert numbered([pattern.format(minute) for minute in (30, 15, 45)]) == [2, 1, 3]


@pytest.mark.parametrize("pattern", ["20260302_{:04}.jpg", "2026-03-02-{:06}.jpg"])
@pytest.mark.parametrize("numbers", [[2, 3, 5], [58, 59, 60, 61], range(1, 300)], ids=str)
def test_a_counter_after_a_date_is_not_a_time(pattern, numbers):
    names = [pattern.format(number) for number in numbers]
    assert (numbered(names), doubts(names)) == (list(numbers), "")


def test_a_counter_runs_on_past_midnight():
    names = ["20260302_0058.jpg", "20260302_0059.jpg", "20260303_0060.jpg"]
    assert (numbered(names), doubts(names)) == ([58, 59, 60], "")


def test_a_counter_after_a_time_keeps_its_gaps():
    names = [f"20260302_22{number}000_{number:03}.jpg" for number in (1, 2, 3, 5)]
    assert numbered(names) == [1, 2, 3, 5]


def test_a_copy_with_a_suffix_does_not_turn_times_into_a_counter():
    names = ["20260302_223000.jpg", "20260302_224500.jpg", "20260302_224500_1.jpg"]
    assert numbered(names) == [1, 2, Reason.STRAY_NAME]


def test_a_stray_picture_or_a_second_copy_spoils_only_itself():
    names = ["f1.jpg", "f2.jpg", "f2.png", "f3.jpg", "overview.jpg", "f3 (1).jpg"]
    assert numbered(names) == [
        1,
        Reason.REPEATED_NUMBER,
        Reason.REPEATED_NUMBER,
        3,
        Reason.STRAY_NAME,
        Reason.STRAY_NAME,
    ]


@given(st.sets(st.tuples(st.integers(1, 3), st.integers(0, 999)), min_size=1, max_size=12))
def test_two_wells_never_share_a_recording(pictures):
    numbers = numbered([f"S1_WELL{well}_RUN{run}.jpg" for well, run in pictures])
    if len({well for well, _ in pictures}) == 1:
        assert numbers == [run for _, run in pictures]
    else:
        assert set(numbers) == {Reason.MIXED_NAMES}


@given(st.lists(st.text("0129²٣-_. aWİ", max_size=24), min_size=1, max_size=6, unique=True))
def test_any_names_get_distinct_numbers_whatever_their_order(stems):
    names = sorted((f"{stem}.jpg" for stem in stems), key=natural_order)
    numbers = numbered(names)
    assert numbered(names[::-1]) == numbers[::-1]
    frames = [number for number in numbers if isinstance(number, int)]
    assert len(frames) == len(set(frames))


def test_copies_and_pictures_of_nothing_raise_no_doubt():
    pictures = {"f1.jpg": "a", "f2.jpg": "b", "f2.jpeg": "b", "f3.jpg": "b"}
    pictures |= {"f1 - Copy.jpg": "a", "f2 - Copy.jpg": "b", "dark1.png": None, "dark2.png": None}
    numbers, doubts, *_ = number_frames(pictures)
    assert [numbers[name] for name in pictures] == [
        1,
        Reason.COPY,
        2,
        3,
        Reason.COPY,
        Reason.COPY,
        Reason.STRAY_NAME,
        Reason.STRAY_NAME,
    ]
    assert doubts == []
