from composited import CompositedDrop


def test_a_composited_embryo_is_the_same_alone_and_divides_when_its_source_does(real_data):
    drop = CompositedDrop(real_data, seed=1, embryos=5, every=100, put_back=(2,))
    for together, alone in zip(drop.frames(), drop.alone(3), strict=True):
        middles = [
            image[int(y) - 25 : int(y) + 25, int(x) - 25 : int(x) + 25]
            for image, (x, y, _) in [
                (together.image, together.circles[3]),
                (alone.image, alone.circles[0]),
            ]
        ]
        assert (middles[0] == middles[1]).all() and middles[0].std() > 3
    assert len(drop) == 3
    assert drop.first_frame_with(3, 2) == drop.first_frame_with(0, 2) == 2
