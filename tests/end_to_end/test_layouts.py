"""One recording, saved as each kind of camera saves it, gives the same divisions."""

import numpy as np
import pytest
from lab import Lab, blurred, changed, hours, onsets, time_file, with_exif

SCOPE = "D2020.01.01_S0001_I001_WELL7_RUN{n}.jpeg"


@pytest.fixture(scope="module", params=["simulated", "mouse-2"])
def pictures(request):
    if request.param == "simulated":
        return request.getfixturevalue("cleaving")
    return request.getfixturevalue("real_pictures")(request.param)


@pytest.fixture(scope="module")
def plain(pictures, tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("plain"))
    lab.film(pictures, "e/{n}.jpg")
    row = lab.watch(interval=15)["e"]
    assert None not in onsets(row)[:3]
    return row


def assert_same(row, plain, frames_off=0, shift=0):
    def near(values, add, off):
        return [None if each is None else pytest.approx(each + add, abs=off) for each in values]

    assert row["frames"] == plain["frames"]
    assert onsets(row) == near(onsets(plain), 0, frames_off)
    assert hours(row) == near(hours(plain), shift, frames_off / 4 + 1e-3)


@pytest.mark.parametrize(
    ("name", "embryo", "source"),
    [
        ("dish3/well7/" + SCOPE, "dish3/well7", None),
        (
            "D2020_01_01_S0001_I001_pdb/WELL01/F-15/{n:03}.jpg",
            "D2020_01_01_S0001_I001_pdb/WELL01",
            None,
        ),
        ("frame{n:04}.JPG", "frames", None),
        ("e/Timelapse20151215234309-{n:05}.jpg", "e", None),
        ("e/{epoch}.jpg", "e", "name"),
        ("e/{t:%Y-%m-%d_%H-%M-%S}.jpg", "e", "name"),
        ("e/{t:%Y%m%d_%H%M%S}.Jpeg", "e", "name"),
        ("e/img{n} {t:%d.%m.%Y %H.%M}.jpg", "e", "name"),
    ],
)
def test_names(lab, pictures, plain, name, embryo, source):
    lab.film(pictures, name)
    ((found, row),) = lab.watch().items()
    assert (found, row["time_source"], onsets(row)) == (embryo, source, onsets(plain))
    assert hours(row) == (hours(plain) if source else [None] * 4)
    assert row["review"] == plain["review"]


@pytest.mark.parametrize(
    ("ending", "change"),
    [
        (".PNG", lambda grey: grey),
        (".bmp", lambda grey: np.dstack([grey] * 3)),
        (".TIF", lambda grey: grey.astype(np.uint16) * 16),
        (".png", lambda grey: grey.astype(np.uint16) * 257),
        (".tiff", lambda grey: (np.dstack([grey] * 3) * [150, 250, 200]).astype(np.uint16)),
    ],
    ids=["grey", "colour", "12 bits", "16 bits", "16 bits, tinted"],
)
def test_formats(lab, pictures, plain, ending, change):
    lab.film(changed(pictures, change, ending.lower()), "e/{n}" + ending)
    assert_same(lab.watch(interval=15)["e"], plain, frames_off=1)


@pytest.mark.parametrize(("name", "codec"), [("well7.avi", "MJPG"), ("well7.MP4", "mp4v")])
def test_video(lab, pictures, plain, name, codec):
    lab.film_video(pictures, f"e/{name}", codec)
    assert hours(lab.watch()["e"]) == [None] * 4  # The playback rate is no capture rate.
    lab.save("e/well7_timeElapsed.csv", time_file(range(1, len(pictures) + 1)))
    assert_same(lab.watch()["e"], plain, frames_off=1, shift=1.5)
    assert lab.counted == 0


@pytest.mark.parametrize(
    ("name", "embryo"),
    [
        ("e/F{depth}/{{n}}.jpg", "e"),
        ("set_F{depth}/e/" + SCOPE.replace("{n}", "{{n}}"), "set/e"),
        ("e/RUN{{n}}_F{depth}.jpg", "e"),
        ("e/t{{n:03}}_z{index:02}.jpg", "e"),
        ("e/z{index}/{{t:%Y%m%d_%H%M}}0{index}.jpg", "e"),
    ],
    ids=["folders", "sibling trees", "F in names", "z in names", "seconds apart"],
)
def test_focal_planes(lab, pictures, plain, name, embryo):
    for index, (depth, sigma) in enumerate([(-15, 1.0), (0, 0), (15, 1.5)]):
        plane = blurred(pictures, sigma) if sigma else pictures
        lab.film(plane, name.format(depth=depth, index=index))
    ((found, row),) = lab.watch(interval=15).items()
    assert (found, {frame["planes"] for frame in lab.frames()}) == (embryo, {3})
    assert_same(row, plain, frames_off=1)


@pytest.mark.parametrize(
    ("name", "wells", "pattern"),
    [
        ("D2020.01.01_S0001_I001_{}_RUN{{n}}.jpeg", ("WELL1", "WELL12"), None),
        ("{}_{{t:%Y%m%d_%H%M%S}}.jpg", ("A1", "F1"), None),
        ("cam-{{n}}-{}.jpg", ("left", "right"), "cam-{frame}-{well}"),
    ],
)
def test_several_wells_in_one_folder(lab, pictures, slow, plain, name, wells, pattern):
    lab.film(pictures, "dish/" + name.format(wells[0]))
    lab.film(slow, "dish/" + name.format(wells[1]))
    rows = lab.watch(interval=15, pattern=pattern)
    assert list(rows) == [f"dish/{well}" for well in wells]
    first, second = rows.values()
    assert_same(first, plain)
    assert (second["frames"], second["cells"]) == (len(slow), "2")


@pytest.mark.parametrize("source", ["time file", "exif", "file time"])
def test_sources_of_time(lab, pictures, plain, source):
    saved = with_exif(pictures) if source == "exif" else pictures
    lab.film(saved, "e/" + SCOPE, dated=source == "file time")
    if elapsed := source == "time file":
        lab.save("e_timeElapsed.csv", time_file(range(1, len(pictures) + 2)))
    row = lab.watch()["e"]
    assert (row["time_source"], row["flags"]) == (source, plain["flags"])
    assert row["time_zero"] == ("instrument" if elapsed else "first frame")
    assert_same(row, plain, frames_off=source == "exif", shift=1.5 * elapsed)
    assert lab.frames()[1]["captured"] == (None if elapsed else "2026-03-02T22:45:00Z")
