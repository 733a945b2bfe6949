import cv2
import numpy as np

from edgecount.analysis.frames.change import changes
from edgecount.domain.pictures import Circle
from edgecount.simulate.recording import FRAME_PX, SimulatedRecording
from edgecount.vision.crop import Pyramid
from edgecount.vision.thumbnail import sketch

MIDDLE = Circle(FRAME_PX / 2, FRAME_PX / 2, FRAME_PX * 0.33)


def change(*frames):
    return changes([sketch(Pyramid(frame), MIDDLE) for frame in frames])


def test_a_division_is_change_but_dimming_and_a_small_shift_are_not():
    before, after = SimulatedRecording(2, 60, (0.9,), hours=1).frames()
    dimmed, shifted = cv2.convertScaleAbs(before, alpha=0.5), np.roll(before, 6, axis=1)
    assert max(*change(before, dimmed), *change(before, shifted)) < 0.04
    assert change(before, after) > 0.2


def test_blank_pictures_and_a_single_one_do_no_harm():
    blank = np.zeros((FRAME_PX, FRAME_PX), np.uint8)
    assert np.isfinite(change(blank, blank)).all()
    assert len(change(blank)) == 0
