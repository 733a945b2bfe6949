import struct
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from edgecount.camera.formats.decoded import MAX_MEGABYTES, RejectedPictureError, read_file
from edgecount.camera.formats.still import load
from edgecount.domain.pictures import Status

PICTURE = np.random.default_rng(0).integers(0, 256, (48, 64), np.uint8)
ENDINGS = [".jpg", ".png", ".tif", ".bmp"]


def saved(ending, picture=PICTURE):
    return cv2.imencode(ending, picture)[1].tobytes()


def decode(data):
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(data)
        pixels = load(file.name).pixels
    if isinstance(pixels, RejectedPictureError):
        raise pixels
    return pixels


def rejection(action, argument):
    with pytest.raises(RejectedPictureError) as caught:
        action(argument)
    return caught.value.status


@given(st.sampled_from(ENDINGS), st.floats(0, 0.99))
def test_a_half_written_file_is_unreadable(ending, share):
    data = saved(ending)
    assert rejection(decode, data[: int(len(data) * share)]) is Status.UNREADABLE


@given(st.sampled_from([".jpg", ".png", ".tif"]), st.floats(0, 0.95))
def test_a_zeroed_tail_is_unreadable(ending, share):
    data = saved(ending)
    zeroed = data[: int(len(data) * share)].ljust(len(data), b"\0")
    assert rejection(decode, zeroed) is Status.UNREADABLE


@given(st.sampled_from(ENDINGS), st.lists(st.tuples(st.integers(-200, 200), st.integers(0, 255))))
def test_damage_gives_a_picture_or_a_reason_and_never_a_crash(ending, damage):
    data = bytearray(saved(ending))
    for place, value in damage:
        data[place] = value
    with suppress(RejectedPictureError):
        picture = decode(bytes(data))
        assert (picture.ndim, picture.dtype) == (2, np.uint8)


def test_a_jpeg_that_was_closed_off_early_is_unreadable():
    assert rejection(decode, saved(".jpg")[:1500] + b"\xff\xd9") is Status.UNREADABLE


def test_a_whole_jpeg_may_have_padding_round_its_end():
    data = saved(".jpg")
    for padded in (data + bytes(100), data + b"\xff\xda", data[:-2] + bytes(20) + data[-2:]):
        assert (decode(padded) == decode(data)).all()


@pytest.mark.parametrize("ending", [".png", ".tif"])
@pytest.mark.parametrize("scale", [16, 257], ids=["12 bits", "16 bits"])
def test_deep_and_colour_pictures_keep_their_contrast(ending, scale):
    deep = PICTURE.astype(np.uint16) * scale
    assert (decode(saved(ending, deep)) == PICTURE).all()
    assert np.abs(decode(saved(ending, np.dstack([deep] * 3))) - PICTURE.astype(int)).max() <= 1


def test_a_huge_picture_is_refused_from_its_header():
    data = saved(".png")
    header = b"IHDR" + struct.pack(">II", 30_000, 30_000) + data[24:29]
    huge = data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    assert rejection(decode, huge) is Status.TOO_LARGE


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.tif").open("wb") as file:
        file.truncate(MAX_MEGABYTES * 10**6 + 1)
    assert rejection(read_file, file.name) is Status.TOO_LARGE
