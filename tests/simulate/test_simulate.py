from itertools import islice

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from edgecount.simulate.geometry import cleaved
from edgecount.simulate.outline import ANGLES, cell_outlines
from edgecount.simulate.recording import Recording


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.integers(1, 12))
def test_an_embryo_has_the_cells_asked_for_inside_its_zona(seed, cells):
    embryo = cleaved(np.random.default_rng(seed), cells)
    outlines = cell_outlines(embryo)
    x = embryo.cells.centres[:, :1] + outlines * np.cos(ANGLES)
    y = embryo.cells.centres[:, 1:2] + outlines * np.sin(ANGLES)
    assert len(outlines) == cells
    assert outlines.min() > 0
    assert np.median(np.hypot(x, y)) < 1 and np.hypot(x, y).max() < 1.2


def test_the_picture_changes_most_at_the_frame_called_true():
    recording = Recording(2, 15, (2.1,), hours=4)
    frames = np.array(list(recording.frames()), float)
    changes = np.abs(np.diff(frames, axis=0)).mean((1, 2))
    assert changes.argmax() + 2 == recording.first_frame_with(2) == 10


def test_a_seed_always_gives_the_same_recording():
    first, again, other = (
        np.array(list(islice(Recording.typical(seed, 15, 1).frames(), 2))) for seed in (1, 1, 3)
    )
    assert (first == again).all() and (first != other).any()
