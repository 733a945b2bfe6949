from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
import pytest

from edgecount.analysis.frames.change import changes
from edgecount.analysis.frames.planes import merge_planes
from edgecount.camera.formats.decoded import Decoded
from edgecount.domain.pictures import SKETCH_PX, Circle, Content, Detection, Picture, Plane, Status
from edgecount.domain.reasons import Reason
from edgecount.model import load_model
from edgecount.simulate.recording import SimulatedRecording
from edgecount.vision.backends.backend import Backend, open_runner
from edgecount.vision.detector import Detector

BELOW, MIDDLE, ABOVE = (Plane(depth, f"F{depth}") for depth in (-15, 0, 15))
HERE, BESIDE = Circle(250, 250, 100), Circle(440, 250, 100)
BLACK = Content(Status.NO_EMBRYO, Reason.BLANK)
EMPTY = Content(Status.NO_EMBRYO, Reason.EMPTY_WELL)
BLURRED = Content(Status.BLURRED, "blurred")
BROKEN = Content(Status.UNREADABLE, "the file is empty")


def pattern(seed):
    return np.random.default_rng(seed).normal(0, 20, SKETCH_PX**2)


def showing(cells, circle=HERE, looks=None, sure=0.92):
    probabilities = np.where(np.arange(1, 6) == cells, sure, (1 - sure) / 4)
    sketch = (128 + (pattern(0) if looks is None else looks)).clip(0, 255).astype(np.uint8)
    scores = np.log(probabilities).astype(np.float32)
    return Content(Status.COUNTED, detections=(Detection(circle, scores, sketch.tobytes()),))


class Merged(NamedTuple):
    frames: list
    detections: list
    shown: list  # the plane that stands for each frame
    flags: list


def merge(frames):
    pictures = [
        {plane: Picture(0, "", plane, 0, x) for plane, x in each.items()} for each in frames
    ]
    merged, flags = merge_planes(pictures)
    return Merged(merged, [x.detection for x in merged], [x.picture.file for x in merged], flags)


def counts(merged):
    return [seen and seen.scores.argmax() + 1 for seen in merged]


def merged_counts(frames):
    return counts(merge(frames).detections)


def merged_changes(frames):
    return changes([seen.sketch for seen in merge(frames).detections])


def are_the_same(merged, contents):
    def plain(status, reason, found):
        return (
            status,
            reason,
            found and (found.circle, found.sketch, found.scores.round(5).tolist()),
        )

    return [plain(*x[1:]) for x in merged] == [
        plain(x.status, x.reason, x.central) for x in contents
    ]


@pytest.fixture(scope="module")
def observe():
    model = load_model()
    with open_runner(model, Backend.CPU) as runner:
        detector = Detector(model, runner)
        yield lambda images: list(detector.detect(map(Decoded, images)))


@pytest.fixture(scope="module")
def stack(observe):
    """An embryo that divides twice in 21 frames, in three planes."""
    planes = BELOW, MIDDLE, ABOVE
    filmed = SimulatedRecording(8, 15, (1.5, 3.5, 30, 40), 5).stacks(
        [plane.depth for plane in planes]
    )
    return [dict(zip(planes, observe(images.values()), strict=True)) for images in filmed]


@pytest.fixture(scope="module")
def other_embryo(observe):
    return observe(SimulatedRecording(4, 15, (1, 20, 30, 40), 5).frames())


def test_filming_more_planes_leaves_the_usual_one_as_it_was():
    recording = SimulatedRecording(8, 15, (0.3, 4, 6, 8), 1)
    for frame, planes in zip(recording.frames(), recording.stacks([-15, 0, 15]), strict=True):
        assert np.array_equal(frame, planes[0]) and not np.array_equal(frame, planes[15])


def test_a_frame_with_one_plane_keeps_its_own_detection():
    seen = [showing(1), BLACK, showing(2)]
    assert are_the_same(merge([{Plane(): each} for each in seen]).frames, seen)
    merged = merge(
        [{plane: each} for plane, each in zip((BELOW, MIDDLE, ABOVE), seen, strict=True)]
    )
    assert are_the_same(merged.frames, seen) and merged.shown == [BELOW, MIDDLE, ABOVE]
    assert merge([]) == ([], [], [], [])


def test_a_copy_of_a_plane_changes_nothing(stack):
    seen = [replace(frame[MIDDLE], digest=str(number)) for number, frame in enumerate(stack)]
    frames = [{MIDDLE: replace(each), Plane(): each} for each in seen]
    frames[5] = {MIDDLE: seen[5], Plane(): BROKEN}
    assert are_the_same(merge(frames).frames, seen)


def test_a_copy_gets_no_second_vote():
    copied = replace(showing(3, sure=0.6), digest="copied")
    assert merged_counts([{BELOW: copied, MIDDLE: showing(2), ABOVE: copied}]) == [2]


def test_a_true_stack_is_counted_alike_in_any_order_of_its_planes(stack):
    merged = merge(stack)
    assert counts(merged.detections) == [1] * 6 + [2] * 8 + [3] * 7
    assert merged.flags == [] and set(merged.shown) == {MIDDLE}
    backwards = merge([dict(reversed(frame.items())) for frame in stack])
    for seen, other in zip(merged.detections, backwards.detections, strict=True):
        assert seen.scores.dtype == np.float32 and np.exp(seen.scores).sum() == pytest.approx(1)
        assert np.array_equal(seen.scores, other.scores) and seen.sketch == other.sketch


@pytest.mark.parametrize(
    ("depths", "central"),
    [(range(-45, 46, 15), 0), (range(7), 3), ((0, 15, 30), 0), ((1, 2, 3), 2)],
)
def test_the_central_plane_is_shown(depths, central):
    assert merge([{Plane(depth): showing(2) for depth in depths}]).shown == [Plane(central)]


@pytest.mark.parametrize(
    ("others", "best"),
    [
        ((BLACK, BROKEN), showing(2)),
        ((EMPTY, BLURRED), showing(2)),
        ((BLACK, BLURRED), EMPTY),
        ((BLACK, BROKEN), BLURRED),
        ((BROKEN, BROKEN), BLACK),
    ],
)
def test_the_most_telling_plane_speaks_for_a_frame(others, best):
    merged = merge([{BELOW: others[0], MIDDLE: others[1], ABOVE: best}])
    assert are_the_same(merged.frames, [best]) and merged.shown == [ABOVE]


def test_a_frames_probabilities_are_the_mean_of_its_planes():
    (merged,) = merge([{BELOW: showing(3), MIDDLE: showing(3), ABOVE: showing(4)}]).detections
    assert np.exp(merged.scores) == pytest.approx([0.02, 0.02, 0.62, 0.32, 0.02])


@pytest.mark.parametrize("planes", [(MIDDLE, ABOVE), (BELOW, MIDDLE, ABOVE)])
def test_a_neighbour_found_in_one_picture_is_left_out(planes):
    frames = [{plane: showing(2, sure=0.5) for plane in planes} for _ in range(9)]
    frames[4][MIDDLE] = showing(3, BESIDE, pattern(1))
    merged = merge(frames)
    assert merged.detections[4].circle == HERE and merged.flags == []
    assert np.exp(merged.detections[4].scores[1]) == pytest.approx(0.5)


@pytest.mark.parametrize("lost", [[4], range(4, 12), range(4, 20), range(1, 20, 2)])
def test_a_change_of_plane_is_no_change_in_the_embryo(lost):
    usual, defocused = showing(2), showing(2, looks=pattern(0) + pattern(1))
    frames = [{MIDDLE: BLURRED if n in lost else usual, ABOVE: defocused} for n in range(20)]
    assert (
        merged_changes(frames).max()
        < 0.15 * changes([usual.central.sketch, defocused.central.sketch])[0]
    )


def test_a_division_still_shows_at_a_change_of_plane():
    before = {MIDDLE: showing(1), ABOVE: showing(1, looks=pattern(0) + pattern(1) / 2)}
    after = {MIDDLE: BLACK, ABOVE: showing(2, looks=pattern(2) + pattern(1) / 2)}
    assert merged_changes([before] * 3 + [after] * 3).round().tolist() == [0, 0, 1, 0, 0]


@pytest.mark.parametrize("mixed_up", [ABOVE, MIDDLE])
def test_a_plane_of_another_embryo_is_named_and_left_out(stack, other_embryo, mixed_up):
    frames = [{**frame, mixed_up: other} for frame, other in zip(stack, other_embryo, strict=True)]
    merged = merge(frames)
    (doubt,) = merged.flags
    assert doubt.details == {"plane": mixed_up.folder} and mixed_up not in merged.shown
    rest = [{plane: frame[plane] for plane in frame if plane != mixed_up} for frame in stack]
    for seen, alone in zip(merged.detections, merge(rest).detections, strict=True):
        assert np.array_equal(seen.scores, alone.scores)


@pytest.mark.parametrize(("differing", "doubts"), [(40, 1), (18, 0)])
def test_planes_in_one_place_are_two_embryos_only_if_they_differ_as_a_rule(differing, doubts):
    above = [showing(2)] * (40 - differing) + [showing(3, looks=pattern(1))] * differing
    frames = [{MIDDLE: showing(2), ABOVE: seen} for seen in above]
    assert len(merge(frames).flags) == doubts


def test_another_embryo_does_not_stand_in_for_a_missing_picture(stack, other_embryo):
    frames = [{MIDDLE: a[MIDDLE], ABOVE: b} for a, b in zip(stack, other_embryo, strict=True)]
    frames[3][MIDDLE] = BROKEN
    del frames[-1][MIDDLE]
    merged = merge(frames).frames
    assert are_the_same(merged[3:4], [BROKEN])
    assert (merged[-1].detection, merged[-1].reason) == (None, Reason.OTHER_EMBRYO)


def test_a_real_embryo_is_told_from_another_but_not_from_itself_out_of_focus(observe, real_data):
    def images(name):
        files = sorted((real_data / "sequences" / name).iterdir())[:280:14]
        return [cv2.imread(str(file), cv2.IMREAD_GRAYSCALE) for file in files]

    planes = {
        BELOW: observe(cv2.GaussianBlur(image, (0, 0), 4) for image in images("mouse-1")),
        MIDDLE: observe(images("mouse-1")),
        ABOVE: observe(images("mouse-2")),
    }
    frames = [dict(zip(planes, seen, strict=True)) for seen in zip(*planes.values(), strict=True)]
    (doubt,) = merge(frames).flags
    assert " F15 " in str(doubt)
