from itertools import combinations
from math import dist

import numpy as np
import pytest

from edgecount.simulate.arrangement import Layout
from edgecount.simulate.drop import SimulatedDrop


def gaps(circles):
    return [dist(a[:2], b[:2]) - a.r - b.r for a, b in combinations(circles, 2)]


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("embryos", [2, 30])
def test_embryos_stay_whole_in_view_and_never_overlap(layout, embryos):
    drop = SimulatedDrop(1, embryos, layout, hours=0.5, put_back=(2, 3), radius_px=20)
    for image, circles in drop.frames():
        assert len(circles) == embryos and min(gaps(circles)) > -0.5
        assert all(r < min(x, y) and max(x, y) + r < len(image) for x, y, r in circles)


def test_loose_embryos_touch_and_move_far_only_when_the_dish_is_put_back():
    frames = list(SimulatedDrop(2, 8, hours=1, put_back=(4,), radius_px=20).frames())
    places = np.array([frame.circles for frame in frames])[..., :2]
    steps = np.linalg.norm(np.diff(places, axis=0), axis=2).mean(1)
    assert min(gaps(frames[0].circles)) < 1
    assert list(steps > 10) == [False, False, True, False]


def test_an_embryo_filmed_alone_has_the_same_pixels():
    drop = SimulatedDrop(3, 4, Layout.MICROWELLS, hours=0.5, put_back=(2,))

    def middle(frame, embryo):
        x, y, _ = map(int, frame.circles[embryo])
        return frame.image[y - 30 : y + 30, x - 30 : x + 30]

    for together, alone in zip(drop.frames(), drop.alone(2), strict=True):
        assert (middle(together, 2) == middle(alone, 0)).all()
        assert (middle(together, 1) != middle(alone, 0)).any()


def test_each_embryo_divides_at_its_own_true_frame():
    drop = SimulatedDrop(4, 2, hours=3, division_hours=((0.9,), (2.1,)))
    for embryo, true in enumerate((5, 10)):
        middles = np.array([each.image[60:120, 60:120] for each in drop.alone(embryo)])
        changes = np.abs(np.diff(middles.astype(float), axis=0)).mean((1, 2))
        assert abs(changes.argmax() + 2 - true) <= 1
        assert drop.first_frame_with(embryo, 2) == true
        assert drop.first_frame_with(embryo, 3) is None
