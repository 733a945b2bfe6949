from dataclasses import replace
from math import dist

import cv2
import numpy as np
import pytest
from composited import HUMAN, MOUSE, CompositedDrop

from edgecount.domain.pictures import Status
from edgecount.simulate.arrangement import Layout
from edgecount.simulate.drop import SimulatedDrop
from edgecount.simulate.optics import Contrast
from edgecount.vision.group import MOST_EMBRYOS

DROP = SimulatedDrop(2, 5, hours=0, contrast=Contrast.HOFFMAN)


def picture_of(drop):
    return next(drop.frames())


def matches(content, circles):
    """For each detection, the index of the embryo that it is, or -1."""
    return [
        next((at for at, true in enumerate(circles) if dist(each.circle, true) < 0.3 * true.r), -1)
        for each in content.detections
    ]


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("embryos", [2, 7, 30])
def test_each_embryo_of_a_drop_is_found_once_and_nothing_else(observe, layout, embryos):
    image, circles = picture_of(replace(DROP, embryos=embryos, layout=layout))
    assert sorted(matches(*observe([image]), circles)) == list(range(embryos))


@pytest.mark.parametrize(
    ("shape", "radius_px"), [((480, 1000), 60), ((1500, 2000), 50), ((400, 400), 34)]
)
def test_embryos_are_found_in_pictures_of_any_shape(observe, shape, radius_px):
    image, circles = picture_of(replace(DROP, embryos=3, shape=shape, radius_px=radius_px))
    assert sorted(matches(*observe([image]), circles)) == [0, 1, 2]


@pytest.mark.parametrize("sources", [MOUSE, HUMAN])
@pytest.mark.parametrize("embryos", [2, 10, 30])
def test_real_embryos_that_touch_are_not_taken_for_one(observe, real_data, sources, embryos):
    for image, circles in CompositedDrop(real_data, 1, embryos, sources, every=140).frames():
        assert sorted(matches(*observe([image]), circles)) == list(range(embryos))


@pytest.mark.parametrize("left", [[], [3]])
def test_a_grid_of_wells_is_seldom_taken_for_a_morula(observe, left):
    drops = [replace(DROP, seed=seed, layout=Layout.MICROWELLS) for seed in range(8)]
    pictures = [next(drop.frames(only=left)) for drop in drops]
    found = [matches(*observe([image]), circles) for image, circles in pictures]
    assert found.count([0] * len(left)) >= 6


def test_the_embryo_nearest_the_middle_comes_first(observe):
    image, _ = picture_of(DROP)
    (content,) = observe([image])
    distances = [dist(each.circle[:2], np.divide(image.shape, 2)) for each in content.detections]
    assert len(distances) == DROP.embryos and distances == sorted(distances)


def test_too_many_embryos_leave_out_those_farthest_from_the_middle(observe):
    image, circles = picture_of(replace(DROP, embryos=MOST_EMBRYOS + 15, radius_px=38))
    found = matches(*observe([image]), circles)
    by_distance = np.argsort([dist(each[:2], np.divide(image.shape, 2)) for each in circles])
    assert len(found) == MOST_EMBRYOS and set(found) <= set(by_distance[:-10])


def test_an_embryo_that_the_edge_cuts_is_only_a_neighbour(observe):
    image, circles = picture_of(DROP)
    x, _, r = max(circles)
    edge = round(x + 0.6 * r)
    whole = [at for at, each in enumerate(circles) if each.x + each.r < edge]
    assert len(whole) > 1 and sorted(matches(*observe([image[:, :edge]]), circles)) == whole


@pytest.mark.parametrize("blurred", range(DROP.embryos))
def test_a_blurred_embryo_does_not_lose_the_others(observe, blurred):
    image, circles = picture_of(DROP)
    x, y, r = map(round, circles[blurred])
    disc = cv2.circle(np.zeros_like(image), (x, y), r, 1, cv2.FILLED)
    (content,) = observe([np.where(disc, cv2.GaussianBlur(image, (0, 0), 0.07 * r), image)])
    assert content.status is Status.COUNTED
    assert sorted([*matches(content, circles), blurred]) == list(range(DROP.embryos))


def test_a_pictures_result_does_not_depend_on_those_beside_it(observe):
    images = [picture_of(replace(DROP, seed=seed, embryos=seed))[0] for seed in (2, 6, 3)]
    for together, image in zip(observe(images), images, strict=True):
        (alone,) = observe([image])
        assert [each.circle for each in together.detections] == [
            each.circle for each in alone.detections
        ]


def test_a_real_picture_of_one_embryo_gives_no_second(observe, real_data):
    """The mouse recordings have neighbours at the edges, and one still is of a hatching embryo."""
    files = [*sorted(real_data.glob("sequences/*/*"))[::20], *real_data.glob("stills/b11?/*")]
    images = [cv2.imread(str(file), cv2.IMREAD_GRAYSCALE) for file in files]
    assert {len(content.detections) for content in observe(images)} == {1}
