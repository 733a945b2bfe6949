import pytest

from edgecount.camera.tables import HOUR, MINUTE, read_elapsed


@pytest.mark.parametrize(
    ("cell", "unit"),
    [
        ("21.1", None),
        ("21,1 H", HOUR),
        ("21:06", HOUR),
        ("21h06", HOUR),
        ("1 266", MINUTE),
        ("1266 min", HOUR),
        ("75960", 1),
    ],
)
def test_an_elapsed_time_is_the_same_in_any_spelling(cell, unit):
    assert read_elapsed(cell, unit).hours == pytest.approx(21.1)
    assert read_elapsed(cell, unit).seconds == pytest.approx(75960)


@pytest.mark.parametrize(
    ("cell", "unit"),
    [("21:06", None), ("21:06", MINUTE), ("20 25", HOUR), ("1 02:30", HOUR), ("20-25", HOUR)],
)
def test_what_may_be_two_numbers_or_a_time_of_day_is_not_read(cell, unit):
    assert read_elapsed(cell, unit) is None
