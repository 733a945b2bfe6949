import csv
from dataclasses import replace

import cv2
import numpy as np
import pytest

from edgecount.domain.pictures import Circle, Status
from edgecount.domain.reasons import Reason
from edgecount.simulate.geometry import cleaved
from edgecount.simulate.optics import Contrast
from edgecount.simulate.scene import photograph, random_scene


def rendered(count, contrast, empty=False):
    """Wells with a sharp rim, 300 px across."""
    rng, images = np.random.default_rng(9010), []
    while len(images) < count:
        if (scene := random_scene(rng, contrast)).well:
            scene = replace(scene, well=replace(scene.well, softness=0.02), blur=0.005)
            embryo = None if empty else cleaved(rng, int(rng.integers(1, 5)))
            images.append(photograph(scene, embryo, (300, 300), Circle(150, 150, 85), rng))
    return images


@pytest.fixture(scope="module")
def frames():
    return rendered(4, Contrast.HOFFMAN) + rendered(4, Contrast.BRIGHT_FIELD)


@pytest.fixture(scope="module")
def real_frames(real_data):
    files = sorted((real_data / "sequences").glob("*/*"))[::100]
    return [cv2.imread(str(file), cv2.IMREAD_GRAYSCALE) for file in files]


def with_noise(image, sigma):
    noise = np.random.default_rng(0).normal(0, sigma, image.shape)
    return (image + noise).round().clip(0, 255).astype(np.uint8)


def blurred(image, sigma):
    """`sigma` is in pixels of a frame 500 px high."""
    return cv2.GaussianBlur(image, (0, 0), sigma * len(image) / 500)


def statuses(observations):
    return {seen.status for seen in observations}


def verdicts(observations):
    return {(seen.status, seen.reason) for seen in observations}


@pytest.mark.parametrize("noise", [0, 2])
@pytest.mark.parametrize("light", [0, 0.02, 0.08])
def test_a_frame_taken_with_the_lamp_off_is_blank(observe, frames, light, noise):
    seen = observe(with_noise(frame * light, noise) for frame in frames)
    assert verdicts(seen) == {(Status.NO_EMBRYO, Reason.BLANK)}


@pytest.mark.parametrize("noise", [0, 6])
def test_a_flat_frame_is_blank_at_any_level_and_size(observe, noise):
    shapes = (1, 1), (300, 300), (480, 640)
    flats = (with_noise(np.full(shape, level), noise) for level in (40, 255) for shape in shapes)
    assert verdicts(observe(flats)) == {(Status.NO_EMBRYO, Reason.BLANK)}


def test_a_caption_does_not_make_a_black_frame_an_empty_well(observe):
    frame = cv2.putText(np.zeros((500, 500), np.uint8), "26.5h", (440, 490), 0, 0.5, 255)
    assert verdicts(observe([frame])) == {(Status.NO_EMBRYO, Reason.BLANK)}


def test_dim_and_dark_field_frames_are_counted(observe, frames):
    dim = [frame // 3 for frame in frames]
    assert statuses(observe(dim + rendered(8, Contrast.DARK_FIELD))) == {Status.COUNTED}


@pytest.mark.parametrize("contrast", Contrast)
def test_a_sharp_empty_well_is_neither_blank_nor_blurred(observe, contrast):
    seen = observe(rendered(3, contrast, empty=True))
    assert verdicts(seen) == {(Status.NO_EMBRYO, Reason.EMPTY_WELL)}


@pytest.mark.parametrize(("sigma", "noise"), [(11, 0), (14, 2), (25, 0), (25, 2)])
def test_a_blurred_frame_has_a_reason_and_no_count(observe, frames, sigma, noise):
    seen = observe(with_noise(blurred(frame, sigma), noise) for frame in frames)
    assert statuses(seen) == {Status.BLURRED}
    assert all(each.reason and not each.detections for each in seen)


@pytest.mark.parametrize("scale", [0.4, 1, 2.5])
def test_real_frames_are_judged_alike_at_any_size(observe, real_frames, scale):
    resized = [cv2.resize(frame, None, fx=scale, fy=scale) for frame in real_frames]
    assert statuses(observe(blurred(frame, 2) for frame in resized)) == {Status.COUNTED}
    assert statuses(observe(blurred(frame, 8) for frame in resized)) == {Status.BLURRED}


def test_real_empty_wells_are_empty(observe, real_data):
    with (real_data / "stills.csv").open() as table:
        files = [row["file"] for row in csv.DictReader(table) if row["cells"] == "empty"]
    wells = (cv2.imread(str(real_data / "stills" / file), cv2.IMREAD_GRAYSCALE) for file in files)
    assert verdicts(observe(wells)) == {(Status.NO_EMBRYO, Reason.EMPTY_WELL)}
