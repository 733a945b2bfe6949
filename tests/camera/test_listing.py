import os

import pytest

from edgecount.camera.listing import Root


def listed(root):
    folders = Root(root).scan(lambda folder, error: pytest.fail(str(error)))
    return [f"{file.folder}/{file.name}" for listing in folders for file in listing.pictures]


def touch(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()


def test_pictures_come_in_numeric_order_and_the_rest_is_skipped(tmp_path):
    touch(tmp_path, "w10/1.jpg", "w2/RUN10.JPG", "w2/RUN2.tiff", "d/w1/1.png", "1.bmp")
    touch(tmp_path, "w2/._RUN2.jpg", "w2/RUN3.jpg.part", "w2/Thumbs.db", "w2/@eaDir/RUN2.jpg")
    os.mkfifo(tmp_path / "w2/pipe.jpg")
    assert listed(tmp_path) == [
        "./1.bmp",
        "d/w1/1.png",
        "w2/RUN2.tiff",
        "w2/RUN10.JPG",
        "w10/1.jpg",
    ]


def test_links_are_followed_but_not_in_circles(tmp_path):
    touch(tmp_path, "elsewhere/1.jpg", "root/a/1.jpg")
    root = tmp_path / "root"
    (root / "b").symlink_to(tmp_path / "elsewhere")
    (root / "b/back").symlink_to(root)
    (root / "a/up").symlink_to(tmp_path)
    (root / "a/broken.jpg").symlink_to("nowhere")
    (root / "a/loop.jpg").symlink_to("loop.jpg")
    assert listed(root) == ["a/1.jpg", "b/1.jpg"]
