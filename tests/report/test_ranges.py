import pytest

from edgecount.errors import SettingsError
from edgecount.report.ranges import Range, load_ranges


def test_any_event_may_have_a_range(tmp_path):
    (tmp_path / "ours.csv").write_text("measure,low,high\nTPNF,20,26:30\nt9+,60,\ntB,,9999\n")
    assert load_ranges(tmp_path / "ours.csv") == {
        "tPNf": Range(20, 26.5, ""),
        "t9": Range(60, None, ""),
        "tB": Range(None, 9999, ""),
    }


@pytest.mark.parametrize("cell", ["-1", "20 25", "20-25", "22,34.8"])
def test_a_limit_is_one_length_of_time(tmp_path, cell):
    (tmp_path / "ours.csv").write_text(f'measure,low,high\nt2,"{cell}",\n')
    with pytest.raises(SettingsError, match=r"line 2: .* is not a number"):
        load_ranges(tmp_path / "ours.csv")
