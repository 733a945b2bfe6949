from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from edgecount.analysis.identity.breaks import split_at_breaks
from edgecount.camera.names.sites import compiled, parse_path
from edgecount.domain.pictures import Content, Picture, Status
from edgecount.domain.recordings import Interval, RecordingSettings, Site, Zone
from edgecount.errors import SettingsError


def address(path, pattern=None):
    folder, _, file = path.rpartition("/")
    return parse_path(folder or ".", file, pattern)


@pytest.mark.parametrize(
    ("path", "site", "depth"),
    [
        ("e/D2020.01.01_S0001_I001_WELL7_RUN12.jpeg", ("e", "WELL7", "d2020.01.01_s0001_i001"), 0),
        ("set_F-45/e/1.jpg", ("set/e",), -45),
        ("pdb/WELL01/F15/001.jpg", ("pdb/WELL01",), 15),
        ("F0/1.jpg", (".",), 0),
        ("e/Plane 3/1.jpg", ("e",), 3),
        ("plate/F1/1.jpg", ("plate/F1",), 0),
        ("plate/F-10/1.jpg", ("plate/F-10",), 0),
        ("ivf15/quiz3/1.jpg", ("ivf15/quiz3",), 0),
        ("dish2_well7_0001.png", (".", "dish2_well7"), 0),
        ("myWellB_0001.png", (".", "WellB"), 0),
        ("t0001_well_A3.png", (".", "well_A3"), 0),
        ("exp_B03_t1.png", (".", "B03"), 0),
        ("w01_t0001.png", (".", "w01"), 0),
        ("embryo3_frame12.png", (".", "embryo3"), 0),
        ("embryo_012.png", (".",), 0),
        ("20260302_embryo_012.png", (".",), 0),
        ("raw12_0001.png", (".",), 0),
        ("dish/well1_F15.avi", ("dish", "well1", "well1.avi"), 15),
    ],
)
def test_what_a_path_says(path, site, depth):
    found = address(path)
    assert (found.site, found.plane.depth) == (Site(*site), depth)


@pytest.mark.parametrize(
    ("pattern", "path", "site", "depth", "name"),
    [
        ("{well}-{frame}", "d/Left-007.PNG", ("d", "Left"), 0, " frame 007.PNG"),
        ("{well}/level{plane}/*", "d/x/level2/img5.png", ("d/x",), 2, "img5.png"),
        ("{well}_{plane}/*.png", "d/x_low/5.png", ("d/x",), 0, "5.png"),
        ("{slide}/{well}/{frame}", "monday/x/5.png", ("x", "", "monday"), 0, " frame 5.png"),
        ("{well}/*/{time}", "x/2026-03-02/t.png", ("x",), 0, "t frame .png"),
        ("{frame}/{well}.png", "run/12/b.png", ("run", "b"), 0, " frame 12.png"),
        (
            "{well}.{time:%H%M-%j-%y}",
            "b.2230-061-26.png",
            (".", "b"),
            0,
            "2026-03-02T22:30:00 frame .png",
        ),
        ("{well}-{frame}", "d/WELL1_RUN2.png", ("d", "WELL1"), 0, "WELL1_RUN2.png"),
    ],
)
def test_a_users_pattern(pattern, path, site, depth, name):
    found = address(path, pattern)
    assert (found.site, found.plane.depth, found.name) == (Site(*site), depth, name)


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("*.png", "must have a field"),
        ("{well}{well}", "twice"),
        ("{wel}_{frame}", "{wel}"),
        ("{well_{frame}", "brace"),
        ("{time:%H%M}", "from the year"),
        ("{time:%Q}", "from the year"),
        ("*a*b*c*d*{frame}", "over 4"),
    ],
)
def test_a_faulty_pattern_is_explained(pattern, cause):
    with pytest.raises(SettingsError) as caught:
        compiled(pattern)
    assert cause in str(caught.value)


LAYOUTS = [
    "d/D2020.01.01_S0001_I001_WELL{well}_RUN{frame}.jpeg",
    "d/well{well:02}_t{frame:03}_z{plane}.png",
    "d/{frame}_well{well}.png",
    "d/F{well}_{frame}.png",
    "d/F{well}/{frame}.png",
    "d_F{well}/x/{frame}.png",
    "d/W{well}/F{microns}/{frame}.png",
    "d/pos{well}_{epoch}.png",
    "d/{well}_{frame}.png",
    "d/{frame}-{well}.png",
    "d/cam{well}_{epoch}.png",
    "d/f{well}_t{frame}.png",
    "d/{letter}{frame}.png",
]


@given(
    st.sampled_from(LAYOUTS),
    st.sets(st.integers(1, 12), min_size=2, max_size=4),
    st.integers(2, 6),
    st.integers(1, 2),
)
def test_no_two_wells_are_merged(layout, wells, frames, planes):
    well_of = {
        layout.format(
            well=well, frame=frame, plane=plane, microns=15 * plane, letter=chr(96 + well),
            epoch=1728588549 + 900 * frame + well,
        ): well
        for well in wells
        for frame in range(1, frames + 1)
        for plane in range(planes)
    }  # fmt: skip
    sites = defaultdict(list)
    for path in well_of:
        seen = Content(Status.COUNTED, digest=path)
        sites[address(path).site].append(Picture(0, *path.rsplit("/", 1), 0, seen))
    for rows in sites.values():
        for series in split_at_breaks(
            rows, RecordingSettings(Interval(), Zone(None), 48, None), []
        ):
            used = [row for stack in series.frames.values() for row in stack.values()]
            assert len({well_of[row.path] for row in used}) <= 1


@given(st.text("{}*/:%._welfram1Yd", max_size=16), st.text("/._welF0-15#avi", max_size=20))
def test_any_pattern_is_refused_or_reads_any_path(text, path):
    try:
        found = address(f"{path}.png", text + "{frame}")
    except SettingsError as error:
        assert "pattern" in str(error)
    else:
        assert found.site.folder and found.name
