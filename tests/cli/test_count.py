import json

import cv2
import numpy as np
import pytest
from commands import succeed

from edgecount.domain.pictures import Circle
from edgecount.simulate.drop import SimulatedDrop
from edgecount.simulate.geometry import cleaved
from edgecount.simulate.optics import Contrast
from edgecount.simulate.scene import photograph, random_scene


def count(folder, pictures, *options):
    paths = [folder / f"{number}.png" for number in range(len(pictures))]
    for path, picture in zip(paths, pictures, strict=True):
        cv2.imwrite(str(path), picture)
    return json.loads(succeed("count", "--json", *options, *paths).stdout)


@pytest.mark.parametrize(
    ("shape", "circle"),
    [
        ((500, 500), Circle(300, 220, 130)),
        ((1216, 1936), Circle(1200, 500, 200)),
        ((900, 900), Circle(380, 500, 75)),
        ((200, 200), Circle(100, 100, 98)),
    ],
    ids=["usual", "large frame", "small embryo", "tight crop"],
)
def test_the_circle_is_in_the_frames_own_pixels(tmp_path, shape, circle):
    rng = np.random.default_rng(2)
    picture = photograph(random_scene(rng, Contrast.HOFFMAN), cleaved(rng, 2), shape, circle, rng)
    (answer,) = count(tmp_path, [picture])
    assert answer["cells"] == "2"
    assert [answer[key] for key in "xyr"] == pytest.approx(circle, abs=0.15 * circle.r)


def test_all_gives_a_row_for_each_embryo_and_still_one_for_an_empty_picture(tmp_path):
    drop = SimulatedDrop(2, 3, hours=0, contrast=Contrast.HOFFMAN)
    pictures = [next(drop.frames()).image, np.zeros((200, 200), np.uint8)]
    central, empty = count(tmp_path, pictures)
    rows = count(tmp_path, pictures, "--all")
    assert [row["cells"] for row in rows] == ["1", "1", "1", None]
    assert (rows[0], rows[-1]) == (central, empty)


def test_pictures_with_no_embryo_get_no_count(tmp_path):
    rng = np.random.default_rng(0)
    wells = [
        photograph(random_scene(rng), None, (300, 300), Circle(150, 150, 70), rng)
        for _ in range(12)
    ]
    flat = [np.full((300, 300), level, np.uint8) for level in (0, 128, 255)]
    noise = [rng.integers(0, top, (300, 400), np.uint8) for top in (4, 256)]
    answers = count(tmp_path, [*wells, *flat, *noise, np.zeros((1, 1), np.uint8)])
    assert {answer["cells"] for answer in answers} == {None}
    # The renderer leaves some wells out of focus.
    assert [answer["status"] for answer in answers].count("no-embryo") >= len(answers) - 2


def test_every_file_gets_an_answer_in_order(dish, tmp_path):
    files = [tmp_path / "missing.jpg", dish / "well2/frame1.jpg", tmp_path, __file__]
    answers = json.loads(succeed("count", "--json", *files).stdout)
    assert [answer["file"] for answer in answers] == list(map(str, files))
    assert [answer["cells"] for answer in answers] == [None, "1", None, None]
    assert answers[0]["status"] == "unreadable"
    assert "counted" in succeed("count", *files).stdout
