import pytest
from hypothesis import given
from hypothesis import strategies as st

from edgecount.intake.names import MIXED, REPEATED, STRAY, natural_order, number_frames


@pytest.mark.parametrize(
    "pattern",
    [
        "D2020.01.01_S0001_I001_WELL7_RUN{}.jpeg",
        "Frame{:03}.PNG",
        "{}.jpg",
        "Timelapse20151215234309-{:05}.jpg",
        "t{}_ch1_z3.tif",
        "img{0}_2026-03-02_22-{0:02}-00.png",
    ],
)
def test_the_number_that_changes_is_the_frame(pattern):
    assert number_frames([pattern.format(n) for n in (10, 2, 31)]) == [10, 2, 31]


@pytest.mark.parametrize(
    "names",
    [
        ["1728589449.jpg", "1728588549.jpg", "1728599999.jpg"],
        ["1728589449123.jpg", "1728588549123.jpg", "1728599999123.jpg"],
        ["2026-03-02_22-45-00.png", "2026-03-02_22-30-00.png", "2026-03-03_00-00-00.png"],
        ["w7_20260302_224500.tif", "w7_20260302_223000.tif", "w7_20260303_000000.tif"],
    ],
)
def test_names_with_only_a_time_are_numbered_by_position(names):
    assert number_frames(names) == [2, 1, 3]


@pytest.mark.parametrize(
    "names",
    [
        ["WELL1_RUN1.jpg", "WELL1_RUN2.jpg", "WELL2_RUN3.jpg"],
        ["A_1.jpg", "A_2.jpg", "B_3.jpg", "B_4.jpg"],
        ["well1.jpg", "well2.jpg"],
        ["WELL1_RUN1.jpg", "WELL2_RUN1.jpg"],
        ["1_20260302_223000.tif", "2_20260302_223005.tif", "1_20260302_224500.tif"],
        ["left.jpg", "right.jpg"],
    ],
)
def test_names_that_could_be_two_embryos_are_not_numbered(names):
    assert set(number_frames(names)) == {MIXED}


def test_a_stray_picture_or_a_second_copy_spoils_only_itself():
    names = ["f1.jpg", "f2.jpg", "f2.png", "f3.jpg", "overview.jpg", "f3 (1).jpg"]
    assert number_frames(names) == [1, REPEATED, REPEATED, 3, STRAY, STRAY]


@given(st.sets(st.tuples(st.integers(1, 3), st.integers(0, 999)), min_size=1, max_size=12))
def test_two_wells_never_share_a_recording(pictures):
    numbers = number_frames([f"S1_WELL{well}_RUN{run}.jpg" for well, run in pictures])
    if len({well for well, _ in pictures}) == 1:
        assert numbers == [run for _, run in pictures]
    else:
        assert set(numbers) == {MIXED}


@given(st.lists(st.text("0129²٣-_. aWİ", max_size=24), min_size=1, max_size=6, unique=True))
def test_any_names_get_distinct_numbers_whatever_their_order(stems):
    names = sorted((f"{stem}.jpg" for stem in stems), key=natural_order)
    numbers = number_frames(names)
    assert number_frames(names[::-1]) == numbers[::-1]
    frames = [number for number in numbers if isinstance(number, int)]
    assert len(frames) == len(set(frames))
