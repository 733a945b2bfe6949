import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rendered import render_frames

from edgecount.domain.pictures import Circle
from edgecount.errors import ModelError
from edgecount.model import CASCADE, load_model
from edgecount.simulate.geometry import cleaved
from edgecount.simulate.scene import photograph, random_scene
from edgecount.vision.crop import Pyramid, normalise
from edgecount.vision.locate.cascade import Cascade
from edgecount.vision.locate.dark_field import propose_glowing
from edgecount.vision.locate.lines import refine
from edgecount.vision.locate.membrane import propose_outlined


@pytest.fixture(scope="module")
def unseen():
    return [picture for picture in render_frames(60, seed=9001) if picture.circle]


def off_centre(found, true):
    return np.hypot(found.x - true.x, found.y - true.y) / true.r


def test_the_cascade_finds_most_embryos_at_its_first_try(unseen):
    cascade = Cascade(load_model().folder / CASCADE)
    tries = [(next(cascade.propose(Pyramid(each.image)), None), each.circle) for each in unseen]
    assert np.mean([bool(found and off_centre(found, true) < 0.35) for found, true in tries]) > 0.75


def test_the_central_embryo_comes_before_a_neighbour_that_is_wholly_in_view():
    cascade, rng = Cascade(load_model().folder / CASCADE), np.random.default_rng(9002)
    true, firsts = Circle(400, 300, 90), []
    while len(firsts) < 40:
        if (scene := random_scene(rng)).neighbours:
            image = photograph(scene, cleaved(rng, 2), (600, 800), true, rng)
            firsts.append(next(cascade.propose(Pyramid(image))))
    assert sum(off_centre(found, true) > 1 for found in firsts) <= 3


def test_radiating_lines_pull_a_rough_circle_towards_the_embryo(unseen):
    weights, errors = load_model().line_weights, []
    for picture in unseen:
        x, y, r = picture.circle
        rough = Circle(x + 0.1 * r, y - 0.1 * r, r)
        errors.append(off_centre(refine(Pyramid(picture.image), rough, weights), picture.circle))
    assert np.median(errors) < 0.1 < off_centre(rough, picture.circle)


def test_the_dark_field_locator_looks_past_the_wells_rim_and_ignores_bright_pictures():
    frame = np.full((400, 440), 10, np.uint8)
    cv2.circle(frame, (220, 200), 180, 250, 8)
    for centre in ((255, 170), (305, 170), (280, 215)):
        cv2.circle(frame, centre, 32, 30, cv2.FILLED)
        cv2.circle(frame, centre, 32, 120, 4)
    found = next(propose_glowing(Pyramid(frame)))
    assert off_centre(found, Circle(280, 185, 70)) < 0.2 and 50 < found.r < 90
    assert list(propose_glowing(Pyramid(255 - frame))) == []


def test_a_cell_with_no_texture_is_found_by_its_outline():
    frame = np.full((400, 440), 200, np.uint8)
    assert list(propose_outlined(Pyramid(frame))) == []
    cv2.circle(frame, (290, 260), 65, 130, cv2.FILLED)
    found = next(propose_outlined(Pyramid(frame)))
    assert off_centre(found, Circle(290, 260, 85)) < 0.15 and 70 < found.r < 100


@given(st.integers(150, 450), st.integers(150, 350), st.integers(20, 140))
def test_a_crop_is_centred_on_its_circle_at_every_scale(x, y, r):
    frame = cv2.circle(np.zeros((501, 603), np.uint8), (x, y), r // 2, 255, -1)
    moments = cv2.moments(Pyramid(frame).cut(Circle(x + 0.5, y + 0.5, r), 96))
    assert moments["m10"] / moments["m00"] == pytest.approx(47.5, abs=0.15)
    assert moments["m01"] / moments["m00"] == pytest.approx(47.5, abs=0.15)


@pytest.mark.parametrize("level", [0, 90, 255])
def test_a_flat_crop_normalises_to_nothing(level):
    assert np.abs(normalise(np.full((96, 96), level, np.uint8))).max() < 1e-3


@pytest.mark.parametrize("content", [b"", b"<?xml version='1.0'?><opencv_storage/>", b"\xff\0"])
def test_a_damaged_cascade_is_named(tmp_path, content):
    (tmp_path / CASCADE).write_bytes(content)
    with pytest.raises(ModelError, match=CASCADE):
        Cascade(tmp_path / CASCADE)
